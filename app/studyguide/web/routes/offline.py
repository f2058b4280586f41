"""Reading without a signal: the service worker, what it may keep, and the page that it shows."""

import json
import time
from collections.abc import Awaitable, Callable

from anyio import CapacityLimiter, to_thread
from fastapi import APIRouter, HTTPException, Request
from starlette.responses import JSONResponse, Response

from studyguide.course.folder.files import is_image
from studyguide.web import urls
from studyguide.web.assets import STATIC
from studyguide.web.routes import explorers, queue, reference
from studyguide.web.shared_replies import SharedCopy, anonymous, shared_copy, shared_page
from studyguide.web.site import Site, SiteDep
from studyguide.web.views import offline_view

router = APIRouter(include_in_schema=False)

# The addresses of these replies change when they do.
FOR_A_DAY = {"Cache-Control": "private, max-age=86400"}
# Replacing an image leaves the course's revision alone, so the index is remade this often.
INDEX_SECONDS = 5
# When a hall asks for the course's size at once, one measures it and the rest find it measured.
_MEASURING = CapacityLimiter(1)


@router.get("/worker.js")
async def worker(request: Request, site: SiteDep) -> Response:
    """Not under /static/, since a worker controls only the addresses below its own."""

    def make() -> bytes:
        settings = f"self.site = {json.dumps(offline_view.worker_settings(site))};\n"
        return settings.encode() + (STATIC / "worker.js").read_bytes()

    response = (await shared_copy(request, "worker", "", make)).reply(request, "text/javascript")
    response.headers.update(FOR_A_DAY)
    return response


@router.get("/offline")
async def offline_page(request: Request, site: SiteDep, explorer: str = "") -> Response:
    """What is shown with no signal: the list of what is saved, or else that explorer's page."""
    course = site.course
    if explorer:
        return await _explorer_page(request, site, explorer)
    return await shared_page(
        request, "offline/page.html", course.revision, lambda: {"course": course}
    )


async def _explorer_page(request: Request, site: Site, name: str) -> Response:
    """At its defaults, since the page that a student opens has their own settings in it."""
    course = site.course
    if name not in offline_view.explorers_of(course):
        raise HTTPException(404, "There is no explorer of that name.")
    anyones = anonymous(request, urls.explorer(name))

    def make() -> bytes:
        return bytes(explorers.explorer_page(anyones, site, name).body)

    copy = await shared_copy(request, ("offline explorer", name), course.revision, make)
    return copy.reply(request, "text/html")


# The pages that every device saves, opened or not, with their routes.
ESSENTIALS: dict[urls.Address, Callable[[Request, Site], Awaitable[Response]]] = {
    urls.offline: offline_page,
    urls.offline_rounds: queue.offline_rounds,
    urls.glossary: reference.glossary,
    urls.formulas: reference.formulas,
}


@router.get("/offline/essentials")
async def essentials(request: Request, site: SiteDep) -> Response:
    """Those pages by their addresses, and the index: in one reply, for a first visit needs all."""
    course, pages = site.course, {}
    held: SharedCopy | None = site.cache.held("essentials", course.revision)
    if held:
        return held.reply(request, "application/json")
    for address, route in ESSENTIALS.items():
        response = await route(anonymous(request, address()), site)
        pages[address()] = bytes(response.body).decode()

    def make() -> bytes:
        listed = offline_view.index_of(site, course, ESSENTIALS)
        return json.dumps({"index": listed, "pages": pages}).encode()

    copy = await shared_copy(request, "essentials", course.revision, make)
    return copy.reply(request, "application/json")


@router.get("/offline/index")
async def index(request: Request, site: SiteDep) -> Response:
    course = site.course
    has_images = any(map(is_image, course.files))
    revision = (course.revision, has_images and time.monotonic() // INDEX_SECONDS)

    def make() -> bytes:
        return json.dumps(offline_view.index_of(site, course, ESSENTIALS)).encode()

    copy = await shared_copy(request, "offline index", revision, make)
    return copy.reply(request, "application/json")


@router.get("/offline/size")
async def size(request: Request, site: SiteDep) -> Response:
    """About how large the whole course is. Apart from the index, since it renders lectures."""
    course = site.course
    total = site.cache.held("size", course.revision) or await to_thread.run_sync(
        offline_view.course_size, request, course, limiter=_MEASURING
    )
    return JSONResponse(total._asdict(), headers=FOR_A_DAY)
