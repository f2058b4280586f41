"""The files that published lectures refer to, and no others."""

import mimetypes
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from anyio import to_thread
from fastapi import APIRouter, HTTPException, Request
from starlette.responses import FileResponse, Response

from studyguide.course.folder.files import SourceError, inside, is_notebook
from studyguide.course.notebooks.download import notebook_download
from studyguide.course.outputs import holder_of
from studyguide.course.results.images import embedded_image
from studyguide.web.site import SiteDep

_SANDBOX = "sandbox; default-src 'none'; style-src 'unsafe-inline'"
_SMALL_BYTES = 500_000

router = APIRouter()


@router.get("/files/{path:path}", response_class=FileResponse)
async def course_file(request: Request, site: SiteDep, path: str) -> Response:
    course = site.course
    if path in course.files and holder_of(path):
        return await to_thread.run_sync(embedded_response, course.folder, path)
    with suppress(SourceError, OSError):
        if path in course.files and (file := inside(course.folder, path)).is_file():
            if is_notebook(path):
                return await to_thread.run_sync(_notebook_response, file)
            return _cheapest_response(request, file)
    raise HTTPException(404)


def _cheapest_response(request: Request, path: Path) -> Response:
    """Nothing if the browser has the file, a small file from memory, and any other in chunks."""
    response = file_response(path)
    etag = response.headers["etag"]
    if etag in request.headers.get("if-none-match", ""):
        del response.headers["content-length"]
        return Response(None, 304, response.headers)
    if int(response.headers["content-length"]) > _SMALL_BYTES or "range" in request.headers:
        return response
    del response.headers["content-length"]  # the file may have changed since it was measured
    return Response(_content(path, etag), 200, response.headers)


@lru_cache(maxsize=32)
def _content(path: Path, _etag: str) -> bytes:
    return path.read_bytes()


def _notebook_response(path: Path) -> Response:
    content = _notebook(path, file_response(path).headers["etag"])
    headers = {"Cache-Control": "no-cache", "Content-Security-Policy": _SANDBOX}
    return Response(content, headers=headers, media_type="application/x-ipynb+json")


@lru_cache(maxsize=2)
def _notebook(path: Path, _etag: str) -> bytes:
    return notebook_download(path)


def file_response(path: Path) -> FileResponse:
    headers = {"Cache-Control": "no-cache"}
    if path.suffix.lower() != ".pdf":  # browsers will not show a sandboxed PDF
        headers["Content-Security-Policy"] = _SANDBOX
    return FileResponse(path, headers=headers, stat_result=path.stat())


def embedded_response(folder: Path, path: str) -> Response:
    """An image from within a notebook, cached for good since its name changes with its content."""
    if (content := embedded_image(folder, path)) is None:
        raise HTTPException(404)
    headers = {
        "Cache-Control": "private, max-age=31536000, immutable",
        "Content-Security-Policy": _SANDBOX,
    }
    return Response(content, headers=headers, media_type=mimetypes.guess_type(path)[0])
