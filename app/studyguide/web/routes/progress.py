"""A student's progress, their exam, and today's ten minutes."""

from datetime import date, timedelta
from typing import Annotated, Literal

from fastapi import APIRouter, Form, HTTPException, Request
from pydantic import BaseModel
from starlette.responses import HTMLResponse, RedirectResponse, Response

from studyguide.store import students
from studyguide.study.progress import overview, weak_spots
from studyguide.study.schedule import days
from studyguide.web import urls
from studyguide.web.pages import wants_fragment
from studyguide.web.site import Site, SiteDep
from studyguide.web.views.study_view import overview_of, study_page
from studyguide.web.visitor import TokenDep

router = APIRouter(default_response_class=HTMLResponse)

FURTHEST_EXAM = timedelta(days=5 * 365)


class ExamChoice(BaseModel):
    day: date | Literal[""] = ""
    lectures: list[str] = []
    zone: str = ""
    clear: bool = False


@router.get("/today")
def today(request: Request, site: SiteDep, token: TokenDep) -> Response:
    seen = overview_of(site, token)
    if seen.today and seen.today.left:
        return RedirectResponse(urls.flashcard_round(seen.today.round.key))
    return study_page(request, "progress/today_page.html", overview=seen)


@router.get("/progress")
def progress(request: Request, site: SiteDep, token: TokenDep) -> Response:
    return _progress_page(request, site, token, "progress/page.html", zones=sorted(days.zones()))


@router.post("/progress/exam")
def choose_exam(
    request: Request, site: SiteDep, token: TokenDep, form: Annotated[ExamChoice, Form()]
) -> Response:
    course, now = site.course, site.now()
    day = None if form.clear else form.day or None
    left_out = set() if form.clear else course.by_slug.keys() - set(form.lectures)
    if left_out and len(left_out) == len(course.lectures):
        raise HTTPException(422, "Tick at least one lecture for the exam to cover.")
    with site.database.write() as connection:
        student = students.enrol(connection, token, now)
        days.note_zone(connection, student, form.zone, now)
        today = days.calendar_of(connection, student, course, now).wall_date
        if day and not today <= day <= today + FURTHEST_EXAM:
            raise HTTPException(422, "The exam's date must be between today and five years on.")
        # Keeping the course's own date means following it, should the instructor move it.
        is_own = all(day != exam.day for exam in course.exams)
        days.set_exam(connection, student, day if is_own else None, left_out, now)
    if wants_fragment(request):
        return _progress_page(request, site, token, "progress/exam_saved.html")
    return RedirectResponse(urls.progress(_anchor="coming"), 303)


def _progress_page(
    request: Request, site: Site, token: str, template: str, **context: object
) -> Response:
    deck, course = site.deck, site.course
    seen = overview(site.database, deck, course, token, site.now())
    spots = weak_spots(seen, deck, course)
    return study_page(request, template, course=course, overview=seen, spots=spots, **context)
