"""The visitor's token, as routes see it. `middleware.session_cookie` keeps it in a cookie."""

import secrets
from typing import Annotated

from fastapi import Depends, Request
from starlette.requests import HTTPConnection

from studyguide.fingerprints import fingerprint
from studyguide.settings import Settings
from studyguide.web.site import Site


def cookie_prefix(site: Site) -> str:
    """How this store's cookie names begin. Cookies ignore ports, so each store needs its own."""
    return f"studyguide-{fingerprint(site.database.location)}"


def is_https(request: HTTPConnection, settings: Settings) -> bool:
    host = request.headers.get("host")
    return request.url.scheme == "https" or settings.public_origin == f"https://{host}"


def origin(request: HTTPConnection, settings: Settings) -> str:
    """What makes an address a full one, for links that are followed from outside the site."""
    return settings.public_origin or f"{request.url.scheme}://{request.url.netloc}"


def new_token() -> str:
    return secrets.token_urlsafe(32)


def start_afresh(request: HTTPConnection) -> None:
    """Make this browser a new visitor from the reply onwards."""
    request.state.token = new_token()


async def _token(request: Request) -> str:
    token: str = request.state.token
    return token


TokenDep = Annotated[str, Depends(_token)]
