"""Checks that a request is the instructor's: logged in, and over https or on this machine."""

from urllib.parse import urlsplit

from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection, Request

from studyguide.authoring.login import is_logged_in
from studyguide.settings import is_loopback
from studyguide.web import visitor
from studyguide.web.frames import is_framed
from studyguide.web.site import site_of

FORWARDING = ("forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-real-ip")
LOG_IN = (
    "This page is for the instructor. Run “studyguide login” on the server, with the same course "
    "and data as “studyguide serve”, and open the link it prints."
)
NOT_SECURE = (
    "Over plain http, anyone on the network could copy the instructor's login. Use localhost on "
    "the server's own machine, or serve the course over https with --public-url."
)


def cookie_name(request: HTTPConnection) -> str:
    return f"{visitor.cookie_prefix(site_of(request))}-instructor"


def login_token(request: HTTPConnection) -> str:
    """The token in the instructor's cookie, if any.

    It is ignored in a frame, where a site on the same domain as ours would still send the cookie.
    """
    return "" if is_framed(request) else request.cookies.get(cookie_name(request), "")


def is_secure(request: HTTPConnection) -> bool:
    """Whether the whole way from the browser is https, or stays on this machine."""
    headers = request.headers
    origin = headers.get("origin", "")
    if origin.startswith("http://") and not _names_loopback(origin.removeprefix("http://")):
        return False
    if visitor.is_https(request, site_of(request).settings):
        # Believed from any proxy, since it can only take access away.
        return headers.get("x-forwarded-proto") != "http"
    # A proxy on this machine connects from loopback too, but on behalf of someone elsewhere.
    return (
        request.client is not None
        and is_loopback(request.client.host)
        and _names_loopback(headers["host"])
        and not any(name in headers for name in (*FORWARDING, "x-forwarded-proto"))
    )


def _names_loopback(host_and_port: str) -> bool:
    try:
        return is_loopback(urlsplit(f"//{host_and_port}").hostname or "")
    except ValueError:
        return False


def is_instructor(request: HTTPConnection) -> bool:
    site, token = site_of(request), login_token(request)
    return bool(token) and is_secure(request) and is_logged_in(site.database, token, site.now())


def require_secure(request: Request) -> None:
    if not is_secure(request):
        raise HTTPException(401, NOT_SECURE)


def require_instructor(request: Request) -> None:
    require_secure(request)
    if not is_instructor(request):
        raise HTTPException(401, LOG_IN)
