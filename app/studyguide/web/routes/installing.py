"""Installing the site on a home screen, with the student's progress.

Android's apps share the browser's cookies. Apple's have their own, into which only some versions
and browsers copy them. So there the app starts at an address that holds a short-lived ticket.
"""

from contextlib import suppress
from typing import Annotated, Any

from anyio import to_thread
from fastapi import APIRouter, Form, Request
from starlette.responses import JSONResponse, Response

from studyguide.course.model import Course
from studyguide.store.errors import StoreError
from studyguide.study.data import app_tickets
from studyguide.web import urls
from studyguide.web.site import SiteDep
from studyguide.web.visitor import TokenDep

router = APIRouter(include_in_schema=False)

MEDIA_TYPE = "application/manifest+json"
PAPER = "#faf8f4"  # --paper in tokens.css
ICONS = (("192", 192, "any"), ("512", 512, "any"), ("maskable", 512, "maskable"))


@router.get("/manifest.webmanifest")
async def manifest(request: Request, site: SiteDep, token: TokenDep) -> Response:
    start, caching = urls.home(), "private, max-age=3600"
    if _is_apples(request):
        caching = "no-store"
        with suppress(StoreError):
            ticket = await to_thread.run_sync(app_tickets.issue, site.database, token, site.now())
            # In the fragment, which is sent to no server and so reaches no log.
            start = urls.home(_anchor=f"app={ticket}" if ticket else "")
    headers = {"Cache-Control": caching}
    return JSONResponse(_manifest(site.course, start), headers=headers, media_type=MEDIA_TYPE)


@router.post("/progress/devices/app")
def join_app(
    site: SiteDep, token: TokenDep, ticket: Annotated[str, Form(max_length=100)] = ""
) -> dict[str, bool]:
    return {"joined": app_tickets.redeem(site.database, ticket, token, site.now())}


def _is_apples(request: Request) -> bool:
    """Safari, or any browser on an iPhone: those based on Chromium elsewhere all name Chrome."""
    browser = request.headers.get("user-agent", "")
    return "AppleWebKit" in browser and "Chrome/" not in browser


def _manifest(course: Course, start: str) -> dict[str, Any]:
    return {
        "id": urls.home(),
        "name": course.title,
        "short_name": course.title,
        "description": course.summary,
        "lang": course.language,
        "start_url": start,
        "scope": urls.home(),
        "display": "standalone",
        "background_color": PAPER,
        "theme_color": PAPER,
        "icons": [
            {
                "src": urls.static(f"icons/{name}.png"),
                "sizes": f"{side}x{side}",
                "type": "image/png",
                "purpose": purpose,
            }
            for name, side, purpose in ICONS
        ],
    }
