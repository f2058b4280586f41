"""Offers a new tab in place of any page that does not belong in another site's frame.

A frame has cookies of its own, so flashcards or progress there would not be the student's.
"""

from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from studyguide.web import urls
from studyguide.web.frames import is_framed
from studyguide.web.pages import page
from studyguide.web.site import Site

WORK_IN_A_FRAME = (
    *(address.path.format("") for address in (urls.lecture, urls.explorer, urls.problem)),
    urls.passcode.path,
)


class FramedPagesMiddleware:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self.app = app
        self.site = site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if (
            scope["type"] == "http"
            and self.site.course.embedded_by
            and not urls.route_path(scope).startswith(WORK_IN_A_FRAME)
            and is_framed(request := Request(scope))
        ):
            response = page(request, "own_tab.html")
            response.headers["Cache-Control"] = "no-store"
            await response(scope, receive, send)
        else:
            await self.app(scope, receive, send)
