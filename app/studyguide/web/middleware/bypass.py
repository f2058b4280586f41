"""Lets reads of some paths go round middleware that has nothing to do for them."""

from starlette.middleware import Middleware
from starlette.types import ASGIApp, Receive, Scope, Send

from studyguide.web import urls
from studyguide.web.middleware import SAFE_METHODS


class BypassMiddleware:
    """Applies `middleware`, outermost first, to every request but a read under one of `paths`."""

    def __init__(self, app: ASGIApp, paths: tuple[str, ...], *middleware: Middleware) -> None:
        self.paths = paths
        self.app = self.wrapped = app
        for factory, arguments, options in reversed(middleware):
            self.wrapped = factory(self.wrapped, *arguments, **options)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_read = scope.get("method") in SAFE_METHODS
        goes_round = is_read and urls.route_path(scope).startswith(self.paths)
        await (self.app if goes_round else self.wrapped)(scope, receive, send)
