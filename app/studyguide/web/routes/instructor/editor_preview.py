"""The live preview, and the charts and images in it that students cannot reach."""

from anyio import CapacityLimiter, to_thread
from fastapi import HTTPException, Request, Response
from fastapi.responses import JSONResponse

from studyguide.authoring import images, unsaved_charts
from studyguide.authoring.disk import locate
from studyguide.course.outputs import holder_of
from studyguide.web.routes.files import embedded_response, file_response
from studyguide.web.routes.instructor.dependencies import (
    FieldsDep,
    ReaderDep,
    WriterDep,
    editor_router,
)
from studyguide.web.site import SiteDep
from studyguide.web.views import explorer_json
from studyguide.web.views.preview_view import preview_of

# Previews queue among themselves, rather than take the threads that pages and grades need.
_PREVIEWS = CapacityLimiter(1)

router = editor_router()


@router.post("/preview/{path:path}")
async def preview(site: SiteDep, editor: ReaderDep, path: str, form: FieldsDep) -> Response:
    text = form["text"]
    return await to_thread.run_sync(
        lambda: JSONResponse(preview_of(site, editor, path, text)), limiter=_PREVIEWS
    )


@router.get("/chart/{packed}")
async def chart(request: Request, site: SiteDep, packed: str) -> Response:
    explorer = await to_thread.run_sync(unsaved_charts.unpack, packed, site.library)
    return _private(await explorer_json.answer(explorer, request.scope))


@router.get("/files/{path:path}")
def file(site: SiteDep, path: str) -> Response:
    found = locate(site.settings.folder, holder_of(path) or path, allowed=lambda _: True)
    if holder_of(path):
        return _private(embedded_response(site.settings.folder, path))
    if not found.is_file():
        raise HTTPException(404, "The course has no such file.")
    return _private(file_response(found))


@router.post("/images/{path:path}")
async def upload(request: Request, editor: WriterDep, path: str, name: str = "") -> Response:
    content = await request.body()
    link = await to_thread.run_sync(images.add_image, editor, path, name, content)
    return JSONResponse({"link": link})


def _private(response: Response) -> Response:
    """Keep a response out of shared caches, which would hand it on to students."""
    response.headers["Cache-Control"] = "private, no-cache"
    return response
