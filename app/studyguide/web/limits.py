"""How much one visitor may send, and how often."""

from collections import Counter

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from studyguide.web.errors import refusal
from studyguide.web.guards import READS
from studyguide.web.site import Site

MEGABYTE = 1_000_000
UPLOADS = ("/progress/import", "/instructor")
MOST_COUNTED = 100_000


class WriteLimits:
    """Counts by cookie, never by address: a whole class may share one."""

    def __init__(self, app: ASGIApp, site: Site) -> None:
        self.app = app
        self.site = site
        self.minute = 0
        self.writes: Counter[str] = Counter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] in READS:
            return await self.app(scope, receive, send)
        request = Request(scope)
        megabytes = 20 if scope["path"].startswith(UPLOADS) else 1
        too_large = HTTPException(413, f"That is larger than the limit of {megabytes} MB.")
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > megabytes * MEGABYTE:
                raise too_large
            return message

        if int(request.headers.get("content-length", 0)) > megabytes * MEGABYTE:
            await refusal(request, too_large)(scope, receive, send)
        elif self._too_often(getattr(request.state, "token", "")):
            slow_down = "That is too many changes at once. Wait a minute, then try again."
            error = HTTPException(429, slow_down, {"Retry-After": "60"})
            await refusal(request, error)(scope, receive, send)
        else:
            await self.app(scope, receive_within_limit, send)

    def _too_often(self, token: str) -> bool:
        minute = int(self.site.now().timestamp() // 60)
        if minute != self.minute or len(self.writes) > MOST_COUNTED:
            self.minute, self.writes = minute, Counter()
        self.writes[token] += 1
        return self.writes[token] > self.site.settings.writes_per_minute
