"""The visitor as routes see them: their token, their cookies and the address that they used."""

import secrets
from typing import Annotated
from urllib.parse import quote

from fastapi import Depends, Request
from starlette.requests import HTTPConnection

from studyguide.fingerprints import fingerprint
from studyguide.settings import Settings
from studyguide.web import urls
from studyguide.web.frames import is_framed
from studyguide.web.site import Site, site_of

YEAR = 365 * 24 * 60 * 60


def cookie_prefix(site: Site) -> str:
    """The start of this store's cookie names. Cookies ignore ports, so each store needs its own."""
    return f"studyguide-{fingerprint(site.database.location)}"


def is_https(request: HTTPConnection, settings: Settings) -> bool:
    host = request.headers.get("host")
    return (
        request.scope["scheme"] in ("https", "wss") or settings.public_origin == f"https://{host}"
    )


def origin(request: HTTPConnection, settings: Settings) -> str:
    """The site's scheme and host, for links that are followed from outside it."""
    return settings.public_origin or f"{request.url.scheme}://{request.url.netloc}"


def address_asked_for(request: HTTPConnection) -> str:
    path = "/" + quote(request.scope["path"]).lstrip("/")  # two slashes would name another host
    query = quote(request.scope["query_string"], safe="%&=+,")
    return f"{path}?{query}" if query else path


def cookie(request: HTTPConnection, name: str, value: str, seconds: int = YEAR) -> str:
    """A Set-Cookie value, which browsers neither accept nor send inside another site's frame."""
    secure = "; Secure" if is_https(request, site_of(request).settings) else ""
    return f"{name}={value}; Max-Age={seconds}; Path={urls.home()}; HttpOnly; SameSite=Lax{secure}"


def frame_cookie(name: str, value: str) -> str:
    """A Set-Cookie value for a frame: partitioned, as browsers block other third-party cookies."""
    flags = "HttpOnly; SameSite=None; Secure; Partitioned"
    return f"{name}-frame={value}; Max-Age={YEAR}; Path={urls.home()}; {flags}"


def lasting_cookies(request: HTTPConnection, name: str, value: str) -> list[str]:
    """The Set-Cookie values that leave this cookie in the browser, in a frame or not."""
    in_frame = [frame_cookie(name, value)] if is_framed(request) else []
    return [cookie(request, name, value), *in_frame]


def new_token() -> str:
    return secrets.token_urlsafe(32)


def start_afresh(request: HTTPConnection) -> None:
    """Make this browser a new visitor from the reply onwards."""
    request.state.token = new_token()


async def _token(request: Request) -> str:
    token: str = request.state.token
    return token


TokenDep = Annotated[str, Depends(_token)]
