"""The files that published lectures refer to, and no others."""

import mimetypes
from contextlib import suppress
from pathlib import Path

from fastapi import APIRouter, HTTPException
from starlette.responses import FileResponse, Response

from studyguide.course.folder.files import SourceError, inside
from studyguide.course.outputs import holder_of
from studyguide.course.results.images import embedded_image
from studyguide.web.site import SiteDep

_SANDBOX = "sandbox; default-src 'none'; style-src 'unsafe-inline'"

router = APIRouter()


@router.get("/files/{path:path}", response_class=FileResponse)
def course_file(site: SiteDep, path: str) -> Response:
    course = site.course
    if path in course.files and holder_of(path):
        return embedded_response(course.folder, path)
    with suppress(SourceError):
        if path in course.files and (file := inside(course.folder, path)).is_file():
            return file_response(file)
    raise HTTPException(404)


def file_response(path: Path) -> FileResponse:
    headers = {"Cache-Control": "no-cache"}
    if path.suffix.lower() != ".pdf":  # browsers will not show a sandboxed PDF
        headers["Content-Security-Policy"] = _SANDBOX
    return FileResponse(path, headers=headers)


def embedded_response(folder: Path, path: str) -> Response:
    """An image from within a notebook, cached for good since its name changes with its content."""
    if (content := embedded_image(folder, path)) is None:
        raise HTTPException(404)
    headers = {
        "Cache-Control": "private, max-age=31536000, immutable",
        "Content-Security-Policy": _SANDBOX,
    }
    return Response(content, headers=headers, media_type=mimetypes.guess_type(path)[0])
