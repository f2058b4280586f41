"""The files that published lectures refer to, and no others."""

from contextlib import suppress
from pathlib import Path

from fastapi import APIRouter, HTTPException
from starlette.responses import FileResponse

from studyguide.course.folder.files import SourceError, inside
from studyguide.web.site import SiteDep

router = APIRouter()


@router.get("/files/{path:path}", response_class=FileResponse)
def course_file(site: SiteDep, path: str) -> FileResponse:
    course = site.course
    with suppress(SourceError):
        if path in course.files and (file := inside(course.folder, path)).is_file():
            return file_response(file)
    raise HTTPException(404)


def file_response(path: Path) -> FileResponse:
    headers = {"Cache-Control": "no-cache"}
    if path.suffix.lower() != ".pdf":  # browsers will not show a sandboxed PDF
        headers["Content-Security-Policy"] = (
            "sandbox; default-src 'none'; style-src 'unsafe-inline'"
        )
    return FileResponse(path, headers=headers)
