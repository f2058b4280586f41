"""A student's own data: export, import and delete."""

from functools import partial
from typing import Annotated, Any

from anyio import CapacityLimiter, to_thread
from fastapi import APIRouter, Query, Request, UploadFile
from starlette.responses import RedirectResponse, Response

from studyguide.study.data import anki, transfer
from studyguide.study.data.document import UnusableFile
from studyguide.web import urls
from studyguide.web.clearing import clear_device
from studyguide.web.site import Site, SiteDep
from studyguide.web.views.study_view import study_page
from studyguide.web.visitor import TokenDep, origin

# A large file takes seconds. Imports queue, rather than take the threads that pages need.
_IMPORTS = CapacityLimiter(1)

router = APIRouter(prefix="/progress", include_in_schema=False)


@router.get("/data")
@router.get("/import")  # where a refused file leaves the browser
def data(
    request: Request,
    site: SiteDep,
    token: TokenDep,
    imported: Annotated[int | None, Query(ge=0)] = None,
    deleted: bool = False,
) -> Response:
    return _data_page(request, site, token, imported=imported, deleted=deleted)


@router.get("/export")
def export(site: SiteDep, token: TokenDep) -> Response:
    now = site.now()
    content = transfer.export(site.database, site.edition, token, now)
    return _download(content, f"studyguide-progress-{now:%Y-%m-%d}.json", "application/json")


@router.get("/anki.txt")
def for_anki(request: Request, site: SiteDep) -> Response:
    notes = anki.export(
        site.course, site.deck, partial(urls.resolve, origin=origin(request, site.settings))
    )
    return _download(notes, "flashcards-for-anki.txt", "text/plain")


@router.post("/import")
async def import_(request: Request, site: SiteDep, token: TokenDep, file: UploadFile) -> Response:
    return await to_thread.run_sync(_import, request, site, token, file, limiter=_IMPORTS)


def _import(request: Request, site: Site, token: str, file: UploadFile) -> Response:
    try:
        added = transfer.import_(site.database, site.edition, token, file.file.read(), site.now())
    except UnusableFile as error:
        return _data_page(request, site, token, 422, refusal=str(error))
    return RedirectResponse(urls.data(imported=added), 303)


@router.post("/delete")
def delete(request: Request, site: SiteDep, token: TokenDep) -> Response:
    transfer.delete(site.database, token)
    return clear_device(request, urls.data(deleted="true"))


def _data_page(
    request: Request, site: Site, token: str, status: int = 200, **news: Any
) -> Response:
    held = transfer.holdings(site.database, token)
    news = {"imported": None, "deleted": False, "refusal": None} | news
    return study_page(request, "data/data.html", status=status, held=held, deck=site.deck, **news)


def _download(content: bytes | str, name: str, media_type: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"', "Cache-Control": "no-store"}
    return Response(content, media_type=media_type, headers=headers)
