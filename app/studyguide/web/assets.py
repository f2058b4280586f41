"""Static files, at addresses that change when they do, so that they can be cached for good."""

from functools import cache
from importlib.resources import files
from pathlib import Path

from studyguide.fingerprints import folder_fingerprint

STATIC = Path(str(files("studyguide.static")))
TEMPLATES = Path(str(files("studyguide.templates")))
FOR_GOOD = "public, max-age=31536000, immutable"
VERSION = folder_fingerprint(STATIC, (".js", ".css", ".svg"))


@cache
def stylesheets() -> dict[str, bytes]:
    """Each folder under `css/` joined into one sheet: small sources, but one round trip."""
    return {
        folder.name: b"\n".join(file.read_bytes() for file in sorted(folder.glob("*.css")))
        for folder in (STATIC / "css").iterdir()
        if folder.is_dir()
    }
