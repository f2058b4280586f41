"""Serves the site under the path of `--public-url`, whether or not a proxy strips that path."""

from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from studyguide.web import urls


class RootPathMiddleware:
    def __init__(self, app: ASGIApp, root: str) -> None:
        self.app = app
        self.root = root

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        urls.root.set(self.root)  # each request is a task, with a context of its own
        if scope["type"] != "lifespan" and self.root:
            if scope["path"] == self.root and scope["type"] == "http":
                return await RedirectResponse(urls.home())(scope, receive, send)
            scope["root_path"] = self.root
            if not scope["path"].startswith(f"{self.root}/"):
                scope["path"] = self.root + scope["path"]
        await self.app(scope, receive, send)
