"""What the study pages share: the overview, uncached pages, and noting the instructor's browser."""

from contextlib import suppress
from typing import Any

from anyio import to_thread
from fastapi import Depends
from starlette.requests import Request
from starlette.responses import HTMLResponse

from studyguide.store import students
from studyguide.store.errors import StoreError
from studyguide.study.progress import Overview, overview
from studyguide.study.schedule.days import mark_as_instructor
from studyguide.web.instructor import is_instructor, login_token
from studyguide.web.pages import page
from studyguide.web.site import Site, site_of


def overview_of(site: Site, token: str) -> Overview:
    edition = site.edition
    with site.database.read() as connection:
        student = students.find(connection, token)
        return overview(connection, student, edition.deck, edition.course, site.now())


def study_page(request: Request, template: str, /, **context: Any) -> HTMLResponse:
    response = page(request, template, **context)
    response.headers["Cache-Control"] = "no-store"  # or Back would show an old score
    return response


async def _note_instructor(request: Request) -> None:
    """Mark a student who is logged in as the instructor, for the class view to leave out."""
    site, token = site_of(request), request.state.token

    def note() -> None:
        with suppress(StoreError):  # the route meets the same fault, and knows how to say so
            if is_instructor(request):
                with site.database.write() as connection:
                    now = site.now()
                    mark_as_instructor(connection, students.enrol(connection, token, now), now)

    if request.method == "POST" and login_token(request):
        await to_thread.run_sync(note)


NotingInstructor = Depends(_note_instructor)
