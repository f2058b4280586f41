"""Continuing on another device."""

import math
from typing import Annotated, Any
from urllib.parse import urlsplit

import segno
from fastapi import APIRouter, Form, Request
from starlette.responses import RedirectResponse, Response

from studyguide.settings import is_loopback
from studyguide.study.data import pairing, transfer
from studyguide.web import urls
from studyguide.web.clearing import clear_device
from studyguide.web.pages import page
from studyguide.web.site import SiteDep
from studyguide.web.views.study_view import study_page
from studyguide.web.visitor import TokenDep, origin

router = APIRouter(include_in_schema=False)

SECRET_PAGE = {"Cache-Control": "no-store", "X-Robots-Tag": "noindex"}


@router.get("/progress/devices")
def devices(request: Request, site: SiteDep, token: TokenDep, done: str = "") -> Response:
    held = transfer.holdings(site.database, token)
    minutes = pairing.LIFETIME.seconds // 60
    return study_page(request, "data/devices.html", held=held, done=done, minutes=minutes)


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
    return clear_device(request, urls.devices(done="left"))


@router.get("/join")
def ask_for_code(request: Request) -> Response:
    return page(request, "data/code.html", typed="", is_wrong=False)


@router.post("/join")
def enter_code(
    request: Request,
    site: SiteDep,
    token: TokenDep,
    code: Annotated[str, Form(max_length=1000)] = "",
) -> Response:
    """The way in for a browser that a scanned link does not open in, such as an installed app."""
    secret = pairing.as_code(code)
    if pairing.look_at(site.database, secret, token, site.now()) is None:
        return page(request, "data/code.html", 422, typed=code, is_wrong=True)
    return RedirectResponse(urls.join(secret, typed="true"), 303)


@router.get("/join/{secret}")
def invitation(
    request: Request, site: SiteDep, token: TokenDep, secret: str, typed: bool = False
) -> Response:
    """The device that made the link is shown it to pass on; any other is asked whether to join."""
    now = site.now()
    found = pairing.look_at(site.database, secret, token, now)
    if found is None:
        return _gone(request)
    if found.used:
        return RedirectResponse(urls.devices(done="joined"), 303)
    code: dict[str, Any] = {
        "code": secret,
        "code_address": origin(request, site.settings) + urls.enter_code(),
    }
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
            **code,
        )
    else:
        held = transfer.holdings(site.database, token)
        response = page(request, "data/join.html", held=held, is_typed=typed, **code)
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
