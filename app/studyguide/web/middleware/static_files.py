"""Serves the built static files from memory, already compressed, and with no thread."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from studyguide.web import urls
from studyguide.web.assets import (
    ENCODINGS,
    FOR_GOOD,
    MEDIA_TYPES,
    STATIC,
    VERSION,
    accepted_encodings,
    names,
)

PREFIX = "/static/"


class StaticFilesMiddleware:
    """Answers /static/<version>/<name>.

    A page that was opened before an upgrade asks for its own version. It gets the present file,
    which the browser may not keep under that address without asking again.
    """

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.files = _read_files()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_ours = scope["type"] == "http" and urls.route_path(scope).startswith(PREFIX)
        await (self._reply(scope) if is_ours else self.app)(scope, receive, send)

    def _reply(self, scope: Scope) -> Response:
        version, _, name = urls.route_path(scope).removeprefix(PREFIX).partition("/")
        if name not in self.files:
            return PlainTextResponse("There is no such file.", 404)
        if scope["method"] not in ("GET", "HEAD"):
            return PlainTextResponse("This file can only be read.", 405, {"Allow": "GET, HEAD"})
        asked, bodies = Headers(scope=scope), self.files[name]
        accepted = accepted_encodings(asked)
        encoding = next((each for each in bodies if each in accepted), "identity")
        headers = {
            "Cache-Control": FOR_GOOD if version == VERSION else "no-cache",
            "ETag": f'W/"{VERSION}"',
            "Vary": "Accept-Encoding",
        }
        if f'"{VERSION}"' in asked.get("if-none-match", ""):
            return Response(None, 304, headers)
        if encoding != "identity":
            headers["Content-Encoding"] = encoding
        return Response(bodies[encoding], 200, headers, MEDIA_TYPES[name[name.rindex(".") :]])


@cache
def _read_files() -> dict[str, dict[str, bytes]]:
    """Each file's content by its encoding, the smallest first."""
    if not STATIC.is_dir():
        raise RuntimeError(f"{STATIC} is missing. `make run` or `pip install -e .` builds it.")
    return {name: dict(_encodings(STATIC / name)) for name in names()}


def _encodings(file: Path) -> Iterator[tuple[str, bytes]]:
    for encoding, suffix in ENCODINGS.items():
        if (copy := file.with_name(file.name + suffix)).exists():
            yield encoding, copy.read_bytes()
