"""Closes the site to browsers that have not given the passcode. Added only when one is set."""

from collections.abc import Awaitable
from contextlib import suppress

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from studyguide.store.errors import StoreError
from studyguide.web import urls
from studyguide.web.errors import refusal, wants_html
from studyguide.web.instructor import is_instructor, login_token
from studyguide.web.pages import wants_fragment
from studyguide.web.passcode import Passcode
from studyguide.web.visitor import address_asked_for, lasting_cookies

# A login link is a stronger proof than the passcode, and its route checks it.
OPEN_PATHS = ("/healthz", "/favicon.ico", urls.passcode.path, urls.login.path)
NEEDED = "This course needs its passcode. Reload the page to enter it."


class PasscodeMiddleware:
    def __init__(self, app: ASGIApp, passcode: Passcode) -> None:
        self.app = app
        self.passcode = passcode

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or _is_open(urls.route_path(scope)):
            return await self.app(scope, receive, send)
        if self.passcode.is_in("; ".join(Headers(scope=scope).getlist("cookie"))):
            return await self.app(scope, receive, _privately(send, []))
        if scope["type"] == "websocket":
            return await send({"type": "websocket.close"})
        request = Request(scope)
        if await _is_instructor(request):
            cookies = lasting_cookies(
                request, self.passcode.cookie_name, self.passcode.cookie_value
            )
            await self.app(scope, receive, _privately(send, cookies))
        else:
            await _ask(request)(scope, receive, send)


def _is_open(path: str) -> bool:
    return path in OPEN_PATHS or path.startswith("/static/")


async def _is_instructor(request: Request) -> bool:
    with suppress(StoreError):
        return bool(login_token(request)) and await run_in_threadpool(is_instructor, request)
    return False


def _privately(send: Send, cookies: list[str]) -> Send:
    """Keep the reply out of shared caches, which would hand it to anyone, and set `cookies`."""

    def send_privately(message: Message) -> Awaitable[None]:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            caching = headers.get("cache-control", "no-cache").removeprefix("public, ")
            headers["cache-control"] = f"private, {caching.removeprefix('private, ')}"
            for cookie in cookies:
                headers.append("set-cookie", cookie)
        return send(message)

    return send_privately


def _ask(request: Request) -> Response:
    """Send a reader to the form, which then returns them here. Anything else is refused."""
    response: Response
    if request.method == "GET" and wants_html(request) and not wants_fragment(request):
        response = RedirectResponse(urls.passcode(next=address_asked_for(request)), 303)
    else:
        response = refusal(request, HTTPException(401, NEEDED))
    response.headers["Cache-Control"] = "no-store"
    return response
