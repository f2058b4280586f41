"""Mock exams: the list of papers, sitting one, and its marks."""

from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from typing import Annotated

from fastapi import APIRouter, Form, HTTPException, Request
from pydantic import Field, TypeAdapter, ValidationError
from sqlalchemy import Connection
from starlette.responses import JSONResponse, RedirectResponse, Response

from studyguide.store import students
from studyguide.store.errors import StoreError
from studyguide.study.exams import papers, sitting
from studyguide.study.exams.papers import KEY_PATTERN, Answers
from studyguide.study.exams.sitting import Change, NoProblemsError, Sitting
from studyguide.study.problems.marking import answers_in, grades_in
from studyguide.study.schedule import days
from studyguide.web import urls
from studyguide.web.errors import wants_html
from studyguide.web.forms import AnswerFormDep
from studyguide.web.site import Site, SiteDep
from studyguide.web.views import exam_view
from studyguide.web.views.exam_view import PaperChoice, suffix
from studyguide.web.views.study_view import NotingInstructor, study_page
from studyguide.web.visitor import TokenDep

router = APIRouter(include_in_schema=False, dependencies=[NotingInstructor])

_ANSWERS = TypeAdapter(Answers)


class Start(PaperChoice):
    key: Annotated[str, Field(pattern=KEY_PATTERN)]
    timed: bool = False
    zone: str = ""


@router.get("/exams")
def list_papers(request: Request, site: SiteDep, token: TokenDep) -> Response:
    course = site.course
    with site.database.read() as connection:
        student = students.find(connection, token)
        calendar = days.calendar_of(connection, student, course, site.now())
        own = papers.papers_of(connection, student)
    context = {"course": course, "calendar": calendar, "offers": exam_view.offers(course)}
    return study_page(request, "exams/list.html", papers=own, **context)


@router.post("/exams")
def start(site: SiteDep, token: TokenDep, form: Annotated[Start, Form()]) -> Response:
    course, now = site.course, site.now()
    title, lectures, minutes = form.resolved(course)
    with site.database.write() as connection:
        student = students.enrol(connection, token, now)
        days.note_zone(connection, student, form.zone, now)
        try:
            key = sitting.start(
                *(connection, student, course, site.random, now),
                key=form.key,
                title=title,
                lectures=lectures,
                minutes=minutes,
                timed=form.timed,
            )
        except NoProblemsError:
            raise HTTPException(422, exam_view.NO_PROBLEMS) from None
    return RedirectResponse(urls.paper(key), 303)


@router.get("/exams/{key}")
def show(
    request: Request,
    site: SiteDep,
    token: TokenDep,
    key: str,
    checking: bool = False,
    late: bool = False,
) -> Response:
    with site.database.read() as connection:
        student = students.find(connection, token)
        found = _load(connection, student, site, key)
        locked = papers.being_sat(connection, student) if found.paper.scores else {}
    if found.paper.is_open:
        return exam_view.paper_page(request, found, checking=checking, late=late)
    if not found.paper.scores:
        return RedirectResponse(urls.exams(), 303)
    return exam_view.results_page(request, found, locked, late=late)


@router.post("/exams/{key}")
def submit(
    request: Request, site: SiteDep, token: TokenDep, key: str, form: AnswerFormDep
) -> Response:
    """Saves what the form has changed, and then does what its button asks."""
    try:
        found, in_time = _submit(site, token, key, form)
    except StoreError as error:
        if not wants_html(request):
            raise
        return _unsaved(request, site, token, key, form, str(error))
    if not wants_html(request):
        return JSONResponse(exam_view.state(found, site.now()) | {"late": not in_time})
    action, _, question = form.get("do", "").partition(" ")
    checking = action == "hand-in" and found.paper.is_open
    query = {"checking": checking or None, "late": None if in_time else True}
    anchor = f"q{question}" if question.isdecimal() and in_time else ""
    return RedirectResponse(urls.paper(key, _anchor=anchor, **query), 303)


@router.post("/exams/{key}/own-marks")
def mark_own_work(site: SiteDep, token: TokenDep, key: str, form: AnswerFormDep) -> Response:
    now = site.now()
    with site.database.write() as connection:
        student = students.enrol(connection, token, now)
        found = _load(connection, student, site, key)
        positions = range(len(found.paper.scores))
        given = {at: grades for at in positions if (grades := grades_in(form, suffix(at)))}
        sitting.grade(connection, student, found, given, now)
    return RedirectResponse(urls.paper(key, _anchor=f"q{min(given) + 1}" if given else ""), 303)


def _submit(site: Site, token: str, key: str, form: Mapping[str, str]) -> tuple[Sitting, bool]:
    """The paper as it then stands, and whether every change was in time."""
    action, now = form.get("do"), site.now()
    with site.database.write() as connection:
        student = students.enrol(connection, token, now)
        found = _load(connection, student, site, key)
        found, in_time = sitting.save(connection, student, found, list(_changes(form, found, now)))
        if action == "hand-in-anyway" or (action == "hand-in" and not found.needs_checking(now)):
            sitting.hand_in(connection, student, found, now)
        elif action == "discard":
            sitting.discard(connection, student, found.paper, now)
        else:
            return found, in_time
        return _load(connection, student, site, key), in_time


def _load(connection: Connection, student: int | None, site: Site, key: str) -> Sitting:
    if (found := sitting.load(connection, student, site.edition, key)) is None:
        raise HTTPException(404, "This browser has no such paper. It may be on another device.")
    return found


def _changes(form: Mapping[str, str], found: Sitting, now: datetime) -> Iterator[Change]:
    """Only what differs from what the page last had, so that a stale tab undoes nothing.

    The page's script says when each was typed, since a lost connection may hold it past the bell.
    """
    for at in range(len(found.responses)):
        if (shown := form.get(f"was{suffix(at)}")) is None:
            continue
        try:
            was, given = _ANSWERS.validate_json(shown), answers_in(form, suffix(at))
            seconds = float(form.get(f"typed{suffix(at)}", now.timestamp()))
            typed = datetime.fromtimestamp(min(seconds, now.timestamp()), UTC)
        except (ValidationError, ValueError, OverflowError, OSError):
            raise HTTPException(422, "This form cannot be read. Reload the page.") from None
        cleared = {name: "" for name in was if name in found.responses[at].answers}
        fields = {n: text for n, text in (cleared | given).items() if text != was.get(n, "")}
        yield Change(at, fields, max(typed, found.paper.started))


def _unsaved(
    request: Request, site: Site, token: str, key: str, form: Mapping[str, str], reason: str
) -> Response:
    """The paper with what was typed still in it, which an error page would lose."""
    with site.database.read() as connection:
        found = _load(connection, students.find(connection, token), site, key)
    changes = list(_changes(form, found, site.now()))
    response = exam_view.paper_page(request, found, unsaved=changes, refusal=reason)
    response.status_code = 503
    return response
