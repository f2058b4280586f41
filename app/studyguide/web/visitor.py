"""The visitor's cookie: a long random token, and nothing else."""

import re
import secrets
from typing import Annotated

from fastapi import Depends, Request
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from studyguide.fingerprints import digest
from studyguide.settings import Settings

YEAR = 365 * 24 * 60 * 60
TOKEN = re.compile(r"[\w-]{43}", re.ASCII)
# Replies under these paths are the same for everyone.
IMPERSONAL = ("/api/", "/static/", "/files/", "/healthz", "/openapi.json", "/favicon.ico")


def cookie_name(settings: Settings) -> str:
    """Cookies ignore ports, so each course on a machine needs a name of its own."""
    return f"studyguide-{digest(settings.course_id)[:12]}"


def is_https(request: HTTPConnection, settings: Settings) -> bool:
    public = settings.public_url or ""
    return request.url.scheme == "https" or public == f"https://{request.headers.get('host')}"


def start_afresh(request: HTTPConnection) -> str:
    token = request.state.token = secrets.token_urlsafe(32)
    return token


class VisitorCookie:
    """Issues the token with the first page, so that a double click is never two students."""

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self.app = app
        self.settings = settings
        self.name = cookie_name(settings)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"].startswith(IMPERSONAL):
            return await self.app(scope, receive, send)
        request = HTTPConnection(scope)
        brought = request.state.token = request.cookies.get(self.name, "")
        if not TOKEN.fullmatch(brought):
            start_afresh(request)

        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.setdefault("Cache-Control", "private, no-cache")
                headers.add_vary_header("HX-Request-Type")
                if scope["method"] == "GET" or request.state.token != brought:
                    headers.append("Set-Cookie", self._cookie(request))
            await send(message)

        await self.app(scope, receive, send_with_cookie)

    def _cookie(self, request: HTTPConnection) -> str:
        cookie = (
            f"{self.name}={request.state.token}; Max-Age={YEAR}; Path=/; HttpOnly; SameSite=Lax"
        )
        return cookie + "; Secure" * is_https(request, self.settings)


async def _token(request: Request) -> str:
    token: str = request.state.token
    return token


TokenDep = Annotated[str, Depends(_token)]
