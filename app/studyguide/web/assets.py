"""The files that `backend/build.js` makes for browsers, and the version in their addresses."""

from importlib.resources import files
from pathlib import Path

from studyguide.fingerprints import folder_fingerprint

STATIC = Path(str(files("studyguide.static"))) / "built"
TEMPLATES = Path(str(files("studyguide.templates")))
FOR_GOOD = "public, max-age=31536000, immutable"
VERSION = folder_fingerprint(STATIC, (".js", ".css", ".svg", ".png", ".woff2"))


def download_sizes() -> dict[str, int]:
    """Each static file's name, as `urls.static` takes it, and its size in bytes as sent."""
    names = (file.relative_to(STATIC).as_posix() for file in STATIC.rglob("*") if file.is_file())
    return {
        name: min(file.stat().st_size for file in STATIC.glob(f"{name}*"))
        for name in sorted(names)
        if not name.endswith((".br", ".gz"))
    }
