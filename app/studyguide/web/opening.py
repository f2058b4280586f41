"""Holds requests back while a start with an empty cache renders the course.

Sliders, static files and the built-in explorers' pages need no lecture, and do not wait.
"""

from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from studyguide.explorers.catalogue import BUILT_IN
from studyguide.web.assets import PREFIX
from studyguide.web.watching import Watcher

_EXPLORERS = frozenset(f"/explore/{name}" for name in BUILT_IN)


class Opening:
    def __init__(self, app: ASGIApp, watcher: Watcher) -> None:
        self.app = app
        self.watcher = watcher

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self.watcher.site.is_open or not _needs_lectures(scope) or await self.watcher.opened():
            await self.app(scope, receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            sentence = "The course is not ready. Try again in a moment."
            await PlainTextResponse(sentence, 503, {"Retry-After": "5"})(scope, receive, send)


def _needs_lectures(scope: Scope) -> bool:
    if scope["type"] == "lifespan":
        return False
    return not (scope["path"] in _EXPLORERS or scope["path"].startswith(PREFIX))
