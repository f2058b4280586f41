"""Refuses writes and WebSockets that another site's page asks for (cross-site request forgery).

Browsers say where a request comes from, so forms need no token.
"""

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from studyguide.settings import Settings
from studyguide.web.middleware import SAFE_METHODS


class CSRFMiddleware:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self.app = app
        self.public_origin = settings.public_origin

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_safe = scope["type"] == "lifespan" or scope.get("method") in SAFE_METHODS
        if is_safe or not self._is_cross_site(Headers(scope=scope)):
            await self.app(scope, receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            refusal = PlainTextResponse("Another site may not make changes here.", 403)
            await refusal(scope, receive, send)

    def _is_cross_site(self, headers: Headers) -> bool:
        if site := headers.get("sec-fetch-site"):
            return site not in ("same-origin", "none")
        # Browsers leave that header out over plain http. With no Origin either, it is no browser.
        origin, host = headers.get("origin"), headers["host"]
        return origin not in (None, f"http://{host}", f"https://{host}", self.public_origin)
