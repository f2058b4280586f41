"""Limits each visitor's writes in a minute. It counts by cookie: a class may share an address."""

from collections import Counter

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from studyguide.web.errors import refusal
from studyguide.web.middleware import SAFE_METHODS
from studyguide.web.site import Site

MAX_VISITORS_COUNTED = 100_000
TOO_OFTEN = "That is too many changes at once. Wait a minute, then try again."


class RateLimitMiddleware:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self.app = app
        self.site = site
        self.minute = 0
        self.writes: Counter[str] = Counter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] in SAFE_METHODS:
            return await self.app(scope, receive, send)
        request = Request(scope)
        if self._count(getattr(request.state, "token", "")) > self.site.settings.writes_per_minute:
            error = HTTPException(429, TOO_OFTEN, {"Retry-After": "60"})
            await refusal(request, error)(scope, receive, send)
        else:
            await self.app(scope, receive, send)

    def _count(self, token: str) -> int:
        """Count one write, and return how many this visitor has made in the current minute."""
        minute = int(self.site.now().timestamp() // 60)
        if minute != self.minute or len(self.writes) > MAX_VISITORS_COUNTED:
            self.minute, self.writes = minute, Counter()
        self.writes[token] += 1
        return self.writes[token]
