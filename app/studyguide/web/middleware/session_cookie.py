"""Gives each visitor a random token in a cookie, and finds it again in later requests.

Browsers sometimes leave a cookie out, and such a request looks like a new visitor's. So a cookie
is never overwritten: each token has a cookie name of its own. When a request brings several, the
one that has progress wins, and any progress under the others is merged into it.

Cookies ignore ports, so a browser also sends those of other servers on the same host. A cookie's
name says which store issued it, and only that store removes it. Any store accepts a token that it
holds progress for, which is how students follow their data when it is moved or restored.

Another site's frame is sent none of these cookies, and cannot set one. It has a token of its own,
in a partitioned cookie, which is used only by requests that bring no other.
"""

import re
from dataclasses import dataclass, field

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from studyguide.fingerprints import fingerprint
from studyguide.store.errors import LimitError, StoreError
from studyguide.study.data import pairing
from studyguide.web import urls
from studyguide.web.frames import is_framed
from studyguide.web.middleware import SAFE_METHODS
from studyguide.web.site import Site
from studyguide.web.visitor import cookie, cookie_prefix, frame_cookie, new_token

# The store's fingerprint, then the token's. The first release's cookies have only one part.
NAME = re.compile(r"studyguide(-[0-9a-f]{12}){1,2}")
TOKEN = re.compile(r"[\w-]{43}", re.ASCII)
MAX_KEPT = 4  # of this store's cookies, while none of them has progress
MAX_LOOKED_UP = 200  # more than a browser keeps for one host


@dataclass(frozen=True, slots=True)
class Session:
    token: str | None  # None for a new visitor
    spent: list[str] = field(default_factory=list)  # tokens whose cookies can be removed


class SessionCookieMiddleware:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self.app = app
        self.site = site
        self.prefix = cookie_prefix(site)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        request = HTTPConnection(scope)
        session = await self._session(request)
        request.state.token = session.token or self._frame_token(request) or new_token()
        needs_frame_token = is_framed(request) and not session.token
        if needs_frame_token:
            request.state.frame_token = request.state.token
        # Back shows a `no-cache` page without asking the server, even after logging out.
        is_instructors = urls.route_path(scope).startswith(urls.editor.path)
        caching = "no-store" if is_instructors else "private, no-cache"

        async def send_with_cookies(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.setdefault("Cache-Control", caching)
                headers.add_vary_header("HX-Request-Type")
                # A framed page differs. Elsewhere this header would only make the service worker
                # download a page that the browser already has.
                if self.site.course.embedded_by:
                    headers.add_vary_header("Sec-Fetch-Dest")
                if needs_frame_token:
                    headers.append("Set-Cookie", frame_cookie(self.prefix, request.state.token))
                if session.token or _starts_a_visit(request, message["status"]):
                    for value in self._cookies(request, session):
                        headers.append("Set-Cookie", value)
            await send(message)

        await self.app(scope, receive, send_with_cookies)

    async def _session(self, request: HTTPConnection) -> Session:
        brought = {
            name: token
            for name, token in request.cookies.items()
            if NAME.fullmatch(name) and TOKEN.fullmatch(token)
        }
        # Sorted, so that two tabs with the same cookies choose the same one.
        ours = sorted(token for name, token in brought.items() if name == self._name(token))
        tokens = list(dict.fromkeys([*ours, *brought.values()]))[:MAX_LOOKED_UP]
        if tokens == ours[:1]:  # the usual case, which needs no database
            return Session(ours[0] if ours else None)
        try:
            winner = await run_in_threadpool(pairing.reunite, self.site.database, tokens)
        except (StoreError, LimitError):
            return Session(ours[0] if ours else None)  # all are kept, for a later request to settle
        if winner:
            return Session(winner, [token for token in ours if token != winner])
        # A request in flight may be saving the first progress under any of them.
        return Session(ours[0] if ours else None, ours[MAX_KEPT:])

    def _frame_token(self, request: HTTPConnection) -> str | None:
        """From its cookie or, for browsers that allow a frame none, from the page's header."""
        token = request.cookies.get(f"{self.prefix}-frame", request.headers.get("frame-token", ""))
        return token if TOKEN.fullmatch(token) else None

    def _cookies(self, request: HTTPConnection, session: Session) -> list[str]:
        """The Set-Cookie values that renew the current token and remove the spent ones."""
        token, spent = request.state.token, session.spent
        if session.token and session.token != token:  # the route has called `start_afresh`
            spent = [*spent, session.token]
        return [
            *(cookie(request, self._name(old), "", seconds=0) for old in spent),
            cookie(request, self._name(token), token),
        ]

    def _name(self, token: str) -> str:
        return f"{self.prefix}-{fingerprint(token)}"


def _starts_a_visit(request: HTTPConnection, status: int) -> bool:
    """Whether a request with no cookie should be given one: a write, or a page that was found.

    A page gets one before anything is saved, so that a double click is never two students.
    """
    if request.scope["method"] not in SAFE_METHODS:
        return True
    return status < 400 and request.headers.get("sec-fetch-dest", "document") == "document"
