"""The form that asks for the passcode, and then goes on to the page that was asked for."""

import asyncio
import re
from typing import Annotated

from fastapi import APIRouter, Form, Request
from starlette.responses import RedirectResponse, Response

from studyguide.web import urls
from studyguide.web.frames import is_framed
from studyguide.web.pages import page
from studyguide.web.site import SiteDep
from studyguide.web.visitor import TokenDep, lasting_cookies

router = APIRouter(include_in_schema=False)

LOCAL_ADDRESS = re.compile(r"/(?!/)[!-\[\]-~]*")  # no backslash, which browsers read as a slash
WRONG = "That is not the passcode. Check it and try again."
TOO_MANY = "That is too many tries. Wait a minute, then try again."


@router.get("/passcode")
async def ask(request: Request, site: SiteDep, given: bool = False) -> Response:
    if site.passcode is None or site.passcode.is_in(request.headers.get("cookie", "")):
        return RedirectResponse(_onward(request), 303)
    return _form(request, cookie_refused=given)


@router.post("/passcode")
async def enter(
    request: Request,
    site: SiteDep,
    token: TokenDep,
    passcode: Annotated[str, Form(max_length=1000)] = "",
) -> Response:
    if site.passcode is None:
        return RedirectResponse(_onward(request), 303)
    guesses = site.passcode.guesses
    if guesses.is_refused(token, site.now()):
        refused = _form(request, 429, TOO_MANY, passcode)
        refused.headers["Retry-After"] = "60"
        return refused
    is_right, delay = site.passcode.matches(passcode), guesses.delay_seconds()
    if not is_right:
        guesses.add(token)
    await asyncio.sleep(delay)  # when right too, or a guesser need not wait to know
    if not is_right:
        return _form(request, 401, WRONG, passcode)
    # A frame may not be allowed its cookie, so it goes by way of `ask`, which can then say so.
    onward = _onward(request)
    response = RedirectResponse(
        urls.passcode(next=onward, given="true") if is_framed(request) else onward, 303
    )
    for cookie in lasting_cookies(request, site.passcode.cookie_name, site.passcode.cookie_value):
        response.headers.append("Set-Cookie", cookie)
    return response


def _onward(request: Request) -> str:
    asked = request.query_params.get("next", "")
    return (
        asked if LOCAL_ADDRESS.fullmatch(asked) and asked.startswith(urls.home()) else urls.home()
    )


def _form(
    request: Request,
    status: int = 200,
    refusal: str = "",
    typed: str = "",
    cookie_refused: bool = False,
) -> Response:
    response = page(
        request,
        "passcode.html",
        status,
        refusal=refusal,
        typed=typed,
        cookie_refused=cookie_refused,
        onward=_onward(request),
    )
    response.headers["Cache-Control"] = "no-store"  # the address may hold a join link's secret
    return response
