"""Refuses a Host header that is not one of this server's names.

That stops DNS rebinding, in which a stranger's name is pointed at this server.
"""

import re
import socket
from functools import cached_property, lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from studyguide.settings import Settings, is_loopback

UNKNOWN_HOST = (
    "This site does not answer to that name. To serve it under the name, "
    "start studyguide with --public-url."
)


class AllowedHostsMiddleware:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self.app = app
        self.settings = settings
        self.machine = socket.gethostname().lower()
        self.is_allowed = lru_cache(maxsize=64)(self._is_allowed)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or self.is_allowed(Headers(scope=scope).get("host", "")):
            await self.app(scope, receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await PlainTextResponse(UNKNOWN_HOST, 400)(scope, receive, send)

    def _is_allowed(self, header: str) -> bool:
        name = re.sub(r"\.?(:\d+)?$", "", header.lower()).removeprefix("[").removesuffix("]")
        public = self.settings.public_url
        if is_loopback(name) or (public and name == urlsplit(public).hostname):
            return True
        if is_loopback(self.settings.host):
            return False
        return name == self.settings.host.lower() or _is_ip(name) or self._is_this_machine(name)

    def _is_this_machine(self, name: str) -> bool:
        """A machine may call itself `lab7`, `lab7.local` or `lab7.stats.example`."""
        short = self.machine.partition(".")[0]
        if name in (self.machine, short, f"{short}.local"):
            return True
        return name.startswith(f"{short}.") and name == self._name_in_dns

    @cached_property
    def _name_in_dns(self) -> str:
        """Looked up only when it is needed, since that can take seconds on a laptop."""
        return socket.getfqdn().lower()


def _is_ip(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True
