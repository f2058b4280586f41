"""Replies that are the same for every student: made and compressed once for each revision.

Only these are marked as safe for a student's device to keep.
"""

import gzip
from collections.abc import Callable, Hashable, Mapping
from hashlib import blake2b
from typing import Any, NamedTuple, cast

from anyio import to_thread
from starlette.requests import Request
from starlette.responses import Response

from studyguide.web.assets import accepted_encodings
from studyguide.web.frames import is_framed
from studyguide.web.pages import page, theme_of
from studyguide.web.site import site_of

OFFLINE_COPY = {"Offline-Copy": "allowed"}

Context = Callable[[], Mapping[str, Any]]


class SharedCopy(NamedTuple):
    etag: str
    gzipped: bytes

    @classmethod
    def of(cls, content: bytes) -> "SharedCopy":
        etag = f'W/"{blake2b(content, digest_size=8).hexdigest()}"'
        return cls(etag, gzip.compress(content, compresslevel=6, mtime=0))

    def reply(self, request: Request, media_type: str) -> Response:
        headers = {"ETag": self.etag, "Vary": "Accept-Encoding", **OFFLINE_COPY}
        if self.etag.removeprefix("W/") in request.headers.get("if-none-match", ""):
            return Response(None, 304, headers)
        if "gzip" in accepted_encodings(request.headers):
            return Response(self.gzipped, 200, headers | {"Content-Encoding": "gzip"}, media_type)
        return Response(gzip.decompress(self.gzipped), 200, headers, media_type)


async def shared_copy(
    request: Request, name: Hashable, revision: Hashable, make: Callable[[], bytes]
) -> SharedCopy:
    """The cached copy of what `make` returns. Requests that arrive together wait for one call."""
    site = site_of(request)

    def copy() -> SharedCopy:
        return site.cache.get(name, revision, lambda: SharedCopy.of(make()))

    def held() -> SharedCopy | None:
        return cast(SharedCopy | None, site.cache.held(name, revision))

    if found := held():
        return found
    async with site.rendering:
        return held() or await to_thread.run_sync(copy)


def anonymous(request: Request, path: str, theme: str = "") -> Request:
    """A request for `path` with no query and no header but the theme, so nothing of the visitor."""
    headers = [(b"cookie", f"theme={theme}".encode())]
    blank = {"path": path, "query_string": b"", "headers": headers, "state": {}}
    return Request({**request.scope, **blank})


async def page_copy(
    request: Request, address: str, template: str, revision: Hashable, context: Context = dict
) -> SharedCopy:
    """The page at `address`, rendered with the request's theme but no other cookie or query."""
    theme = theme_of(request)

    def make() -> bytes:
        return bytes(page(anonymous(request, address, theme), template, **context()).body)

    return await shared_copy(request, (address, theme), revision, make)


async def shared_page(
    request: Request, template: str, revision: Hashable, context: Context = dict
) -> Response:
    """Replies with the shared copy, except in a frame, where a page holds its visitor's token."""
    if is_framed(request):
        return await to_thread.run_sync(lambda: page(request, template, **context()))
    copy = await page_copy(request, request.scope["path"], template, revision, context)
    return copy.reply(request, "text/html")
