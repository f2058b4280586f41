"""Logging the instructor in and out."""

from typing import Annotated

from fastapi import APIRouter, Depends, Form, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from studyguide.authoring import login
from studyguide.web import instructor, urls
from studyguide.web.pages import page
from studyguide.web.site import SiteDep
from studyguide.web.visitor import is_https

router = APIRouter(
    prefix="/instructor",
    include_in_schema=False,
    dependencies=[Depends(instructor.require_secure)],
)

# The link's address must stay out of caches and of Referer. With no-referrer, Origin would be null.
DISCREET = {"Cache-Control": "no-store", "Referrer-Policy": "strict-origin"}
SPENT = "This link has been used or has expired. Run “studyguide login” for a fresh one."


@router.get("/login")
def open_link(request: Request, site: SiteDep, token: str = "") -> Response:
    """Show a form that submits itself, so that a chat's link preview cannot use the link up."""
    response: Response
    if login.link_works(site.database, token, site.now()):
        response = page(request, "instructor/login.html", token=token)
    elif instructor.is_instructor(request):
        response = RedirectResponse(urls.editor(), 303)
    else:
        raise HTTPException(401, SPENT if token else instructor.LOG_IN, DISCREET)
    response.headers.update(DISCREET)
    return response


@router.post("/login")
def log_in(request: Request, site: SiteDep, token: Annotated[str, Form()] = "") -> Response:
    login_token = login.log_in(site.database, token, site.now())
    if login_token is None:
        raise HTTPException(401, SPENT)
    response = RedirectResponse(urls.editor(), 303, DISCREET)
    response.set_cookie(
        instructor.cookie_name(request),
        login_token,
        max_age=int(login.LOGIN_LIFETIME.total_seconds()),
        path=urls.home(),
        httponly=True,
        secure=is_https(request, site.settings),
    )
    return response


@router.post("/logout", dependencies=[Depends(instructor.require_instructor)])
def log_out(request: Request, site: SiteDep) -> Response:
    login.log_out(site.database, instructor.login_token(request), site.now())
    response = RedirectResponse(urls.home(), 303)
    response.delete_cookie(instructor.cookie_name(request), urls.home())
    return response
