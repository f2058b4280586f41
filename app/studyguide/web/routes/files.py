"""The files that published lectures refer to, and no others."""

from contextlib import suppress

from fastapi import APIRouter, HTTPException
from starlette.responses import FileResponse

from studyguide.course.files import SourceError, inside
from studyguide.web.course_files import file_response
from studyguide.web.site import SiteDep

router = APIRouter()


@router.get("/files/{path:path}", response_class=FileResponse)
def course_file(site: SiteDep, path: str) -> FileResponse:
    course = site.course
    with suppress(SourceError):
        if path in course.files and (file := inside(course.folder, path)).is_file():
            return file_response(file)
    raise HTTPException(404)
