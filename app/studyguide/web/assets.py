"""The files that `backend/build.js` makes for browsers: their version, types and encodings."""

from functools import lru_cache
from importlib.resources import files
from pathlib import Path

from starlette.datastructures import Headers

from studyguide.fingerprints import folder_fingerprint

STATIC = Path(str(files("studyguide.static"))) / "built"
TEMPLATES = Path(str(files("studyguide.templates")))
FOR_GOOD = "public, max-age=31536000, immutable"
# Not the system's table, which on Windows may call a script plain text.
MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".woff2": "font/woff2",
}
# What the name of a file's copy in each encoding ends with, the smallest first.
ENCODINGS = {"br": ".br", "gzip": ".gz", "identity": ""}
VERSION = folder_fingerprint(STATIC, MEDIA_TYPES)


def names() -> list[str]:
    """Each static file's name, as `urls.static` takes it."""
    built = (file for file in STATIC.rglob("*") if file.suffix in MEDIA_TYPES)
    return sorted(file.relative_to(STATIC).as_posix() for file in built)


def download_sizes() -> dict[str, int]:
    """Each static file's size in bytes, when it is sent compressed."""
    return {name: min(copy.stat().st_size for copy in STATIC.glob(f"{name}*")) for name in names()}


def accepted_encodings(headers: Headers) -> frozenset[str]:
    """The encodings that a request's Accept-Encoding names, but for those it refuses with q=0."""
    return _encodings_in(headers.get("accept-encoding", ""))


@lru_cache(maxsize=16)
def _encodings_in(header: str) -> frozenset[str]:
    offers = (offer.partition(";q=") for offer in header.lower().replace(" ", "").split(","))
    return frozenset(name for name, _, weight in offers if not weight or weight.strip("0."))
