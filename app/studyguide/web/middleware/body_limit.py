"""Limits the size of a request's body, with more room for the routes that take files."""

from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from studyguide.web import urls
from studyguide.web.errors import refusal
from studyguide.web.middleware import SAFE_METHODS

MEGABYTE = 1_000_000
UPLOAD_PATHS = ("/progress/import", "/instructor")


class BodyLimitMiddleware:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] in SAFE_METHODS:
            return await self.app(scope, receive, send)
        request = Request(scope)
        megabytes = 20 if urls.route_path(scope).startswith(UPLOAD_PATHS) else 1
        # Browsers announce the size. Starlette's refusal would not tell the sender our limit.
        if int(request.headers.get("content-length", 0)) > megabytes * MEGABYTE:
            error = HTTPException(413, f"That is larger than the limit of {megabytes} MB.")
            await refusal(request, error)(scope, receive, send)
        else:
            await RequestBodyLimitMiddleware(self.app, megabytes * MEGABYTE)(scope, receive, send)
