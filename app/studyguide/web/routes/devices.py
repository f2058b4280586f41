"""Continuing on another device."""

import math
from urllib.parse import urlsplit

import segno
from fastapi import APIRouter, Request
from starlette.responses import RedirectResponse, Response

from studyguide.settings import is_loopback
from studyguide.study.data import pairing, transfer
from studyguide.web import urls
from studyguide.web.pages import page
from studyguide.web.site import SiteDep
from studyguide.web.visitor import TokenDep, origin, start_afresh

router = APIRouter(include_in_schema=False)

SECRET_PAGE = {"Cache-Control": "no-store", "X-Robots-Tag": "noindex"}


@router.get("/progress/devices")
def devices(request: Request, site: SiteDep, token: TokenDep, done: str = "") -> Response:
    held = transfer.holdings(site.database, token)
    minutes = pairing.LIFETIME.seconds // 60
    return page(request, "data/devices.html", held=held, done=done, minutes=minutes)


@router.post("/progress/devices")
def invite(site: SiteDep, token: TokenDep) -> Response:
    return RedirectResponse(urls.join(pairing.invite(site.database, token, site.now())), 303)


@router.post("/progress/devices/disconnect-others")
def disconnect_others(site: SiteDep, token: TokenDep) -> Response:
    pairing.disconnect_others(site.database, token)
    return RedirectResponse(urls.devices(done="disconnected"), 303)


@router.post("/progress/devices/leave")
def leave(request: Request, site: SiteDep, token: TokenDep) -> Response:
    if not pairing.leave(site.database, token):
        return RedirectResponse(urls.devices(), 303)
    start_afresh(request)
    return RedirectResponse(urls.devices(done="left"), 303)


@router.get("/join/{secret}")
def invitation(request: Request, site: SiteDep, token: TokenDep, secret: str) -> Response:
    """The device that made the link is shown it to pass on; any other is asked whether to join."""
    now = site.now()
    found = pairing.look_at(site.database, secret, token, now)
    if found is None:
        return _gone(request)
    if found.used:
        return RedirectResponse(urls.devices(done="joined"), 303)
    if found.is_own:
        link = origin(request, site.settings) + urls.join(secret)
        response = page(
            request,
            "data/link.html",
            link=link,
            qr_code=_qr_code(link),
            minutes=math.ceil((found.expires_at - now).total_seconds() / 60),
            is_loopback=is_loopback(urlsplit(link).hostname or ""),
            local_only=site.settings.local_only,
        )
    else:
        response = page(request, "data/join.html", held=transfer.holdings(site.database, token))
    response.headers.update(SECRET_PAGE)
    return response


@router.post("/join/{secret}")
def join(request: Request, site: SiteDep, token: TokenDep, secret: str) -> Response:
    if not pairing.join(site.database, secret, token, site.now()):
        return _gone(request)
    return RedirectResponse(urls.devices(done="joined"), 303)


def _gone(request: Request) -> Response:
    return page(request, "data/gone.html", 410)


def _qr_code(link: str) -> str:
    # Black on white in both themes: not every camera reads an inverted code.
    return segno.make_qr(link, error="m").svg_data_uri(light="white", omitsize=True)
