"""Who may ask at all: the Host allow-list, the cross-site check and the browser's own rules."""

import re
import socket
from collections.abc import Awaitable
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from studyguide.settings import Settings, is_loopback

READS = ("GET", "HEAD", "OPTIONS")
# KaTeX and Plotly position things with style attributes. Lessons may show images from elsewhere.
POLICY = (
    b"default-src 'self'; style-src-attr 'unsafe-inline'; img-src 'self' data: https:; "
    b"object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
BROWSER_RULES = [
    (b"content-security-policy", POLICY),
    (b"x-content-type-options", b"nosniff"),
    # Not no-referrer, which would make Origin null on our own forms.
    (b"referrer-policy", b"same-origin"),
]


class Guards:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self.app = app
        self.settings = settings
        self.knows_host = lru_cache(maxsize=64)(self._knows_host)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)

        def send_with_rules(message: Message) -> Awaitable[None]:
            if message["type"] == "http.response.start":
                # Ours come first: a route's stricter Referrer-Policy wins, and policies add up.
                message["headers"] = [*BROWSER_RULES, *message["headers"]]
            return send(message)

        refusal = self._refusal(scope)
        if refusal and scope["type"] == "websocket":
            return await send({"type": "websocket.close"})
        await (refusal or self.app)(scope, receive, send_with_rules)

    def _refusal(self, scope: Scope) -> ASGIApp | None:
        if not self.knows_host(header(scope, b"host")):
            return PlainTextResponse(
                "This site does not answer to that name. To serve it under the name, "
                "start studyguide with --public-url.",
                400,
            )
        if scope.get("method") not in READS and self._is_cross_site(Headers(scope=scope)):
            return PlainTextResponse("Another site may not make changes here.", 403)
        return None

    def _knows_host(self, header: str) -> bool:
        """Stops DNS rebinding, in which a stranger's name is pointed at this server."""
        name = re.sub(r":\d+$", "", header.lower()).removeprefix("[").removesuffix("]")
        public = self.settings.public_url
        if is_loopback(name) or (public and name == urlsplit(public).hostname):
            return True
        if is_loopback(self.settings.host):
            return False
        machine = socket.gethostname().lower()
        return name in (self.settings.host.lower(), machine, f"{machine}.local") or _is_ip(name)

    def _is_cross_site(self, headers: Headers) -> bool:
        if site := headers.get("sec-fetch-site"):
            return site not in ("same-origin", "none")
        # Browsers leave that header out over plain http. With no Origin either, it is no browser.
        origin, host = headers.get("origin"), headers["host"]
        return origin not in (None, f"http://{host}", f"https://{host}", self.settings.public_url)


def header(scope: Scope, name: bytes) -> str:
    """The first of that name, or "". Starlette's `Headers` is too slow for a slider."""
    for key, value in scope["headers"]:
        if key == name:
            return str(value, "latin-1")
    return ""


def _is_ip(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True
