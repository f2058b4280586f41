"""Holds requests back while a start with an empty cache renders the course.

Sliders, static files and the built-in explorers' pages need no lecture, and do not wait.
"""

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
        if not self.watcher.site.is_open and _needs_lectures(scope):
            await self.watcher.until_open()
        await self.app(scope, receive, send)


def _needs_lectures(scope: Scope) -> bool:
    if scope["type"] == "lifespan":
        return False
    return not (scope["path"] in _EXPLORERS or scope["path"].startswith(PREFIX))
