"""A student's progress, their exam, and today's ten minutes."""

from datetime import date, timedelta
from typing import Annotated, Literal

from fastapi import APIRouter, Form, HTTPException, Request
from pydantic import BaseModel
from starlette.responses import HTMLResponse, RedirectResponse, Response

from studyguide.course.model import Course, Exam
from studyguide.store import students
from studyguide.study.progress import coming_days, overview, weak_spots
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
    exam: str = ""  # one of the course's, in place of the day and the lectures
    zone: str = ""
    clear: bool = False


@router.get("/today")
def today(request: Request, site: SiteDep, token: TokenDep) -> Response:
    seen = overview_of(site, token)
    if seen.today and seen.today.left:
        return RedirectResponse(urls.flashcard_round(seen.today.round.key))
    return study_page(request, "progress/today_page.html", overview=seen)


@router.get("/progress")
def progress(request: Request, site: SiteDep, token: TokenDep, zones: bool = False) -> Response:
    """With `zones`, the exam's form lists the time zones, for a browser that runs no scripts."""
    listed = sorted(days.zones()) if zones else []
    return _progress_page(request, site, token, "progress/page.html", zones=listed)


@router.post("/progress/exam")
def choose_exam(
    request: Request, site: SiteDep, token: TokenDep, form: Annotated[ExamChoice, Form()]
) -> Response:
    course, now = site.course, site.now()
    with site.database.write() as connection:
        student = students.enrol(connection, token, now)
        days.note_zone(connection, student, form.zone, now)
        if form.clear or form.exam:
            picked = next((exam for exam in course.exams if exam.id == form.exam), None)
            days.set_exam(connection, student, now, picked)
        else:
            calendar = days.calendar_of(connection, student, course, now)
            days.set_exam(connection, student, now, *_own_choice(form, calendar, course))
    if wants_fragment(request):
        return _progress_page(request, site, token, "progress/exam_saved.html")
    return RedirectResponse(urls.progress(_anchor="exam" if form.exam else "coming"), 303)


def _own_choice(
    form: ExamChoice, calendar: days.Calendar, course: Course
) -> tuple[Exam | None, date | None, set[str] | None]:
    """The course's exam that the form starts from, and the day and scope where they differ.

    Whatever is kept as the course has it goes on following the course, should that change.
    """
    day, left_out = form.day or None, course.by_slug.keys() - set(form.lectures)
    if left_out and len(left_out) == len(course.lectures):
        raise HTTPException(422, "Tick at least one lecture for the exam to cover.")
    if day and not calendar.wall_date <= day <= calendar.wall_date + FURTHEST_EXAM:
        raise HTTPException(422, "The exam's date must be between today and five years on.")
    candidates = [exam for exam in (calendar.course_exam, *course.exams) if exam]
    exam = next((exam for exam in candidates if day and exam.day == day), calendar.course_exam)
    has_own_day = day and not (exam and exam.day == day)
    if left_out == days.left_out_of(exam, course):
        return exam, day if has_own_day else None, None
    return (None, day, left_out) if has_own_day else (exam, None, left_out)


def _progress_page(
    request: Request, site: Site, token: str, template: str, **context: object
) -> Response:
    edition = site.edition
    with site.database.read() as connection:
        student = students.find(connection, token)
        seen = overview(connection, student, edition.deck, edition.course, site.now())
        coming = coming_days(connection, student, seen)
        spots = weak_spots(connection, student, seen)
    return study_page(
        request, template, course=seen.course, overview=seen, coming=coming, spots=spots, **context
    )
