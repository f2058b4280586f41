"""Static files, at addresses that change with every release so that they can be cached for good."""

import hashlib
from functools import cache
from importlib.resources import files
from pathlib import Path

from servestatic import ServeStaticASGI
from starlette.types import ASGIApp

STATIC = Path(str(files("studyguide.static")))
TEMPLATES = Path(str(files("studyguide.templates")))
FOR_GOOD = "public, max-age=31536000, immutable"


def _fingerprint() -> str:
    digest = hashlib.sha256()
    for folder in (Path(__file__).parents[1], STATIC, TEMPLATES):
        for file in sorted(folder.rglob("*")):
            if file.suffix in (".py", ".js", ".css", ".html", ".svg"):
                digest.update(file.read_bytes())
    return digest.hexdigest()[:12]


VERSION = _fingerprint()
PREFIX = f"/static/{VERSION}/"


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
