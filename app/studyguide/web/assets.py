"""Static files, at addresses that change when they do, so that they can be cached for good."""

from functools import cache
from importlib.resources import files
from pathlib import Path

from servestatic import ServeStaticASGI
from starlette.types import ASGIApp

from studyguide.fingerprints import folder_fingerprint

STATIC = Path(str(files("studyguide.static")))
TEMPLATES = Path(str(files("studyguide.templates")))
FOR_GOOD = "public, max-age=31536000, immutable"
PREFIX = f"/static/{folder_fingerprint(STATIC, ('.js', '.css', '.svg'))}/"


def static(path: str) -> str:
    return PREFIX + path


@cache
def stylesheets() -> dict[str, bytes]:
    """Each folder under `css/` joined into one sheet: small sources, but one round trip."""
    return {
        folder.name: b"\n".join(file.read_bytes() for file in sorted(folder.glob("*.css")))
        for folder in (STATIC / "css").iterdir()
        if folder.is_dir()
    }


def serve_static(app: ASGIApp) -> ASGIApp:
    served: ASGIApp = ServeStaticASGI(
        app, STATIC, PREFIX, allow_all_origins=False, immutable_file_test="."
    )
    return served
