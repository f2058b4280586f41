"""The list of problems, each problem's own page, and marking."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Request
from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError, field_validator
from sqlalchemy import Connection
from starlette.responses import HTMLResponse, RedirectResponse, Response

from studyguide.course.model import Course
from studyguide.course.problems import Problem, variant_of
from studyguide.store import students
from studyguide.store.errors import StoreError
from studyguide.study.exams.papers import being_sat
from studyguide.study.flashcards.rounds import KEY_PATTERN
from studyguide.study.problems import practice, submissions
from studyguide.study.problems.attempts import Feedback, Status
from studyguide.study.problems.submissions import ProblemView, Submission
from studyguide.study.schedule.days import calendar_of
from studyguide.web import urls
from studyguide.web.errors import BlockedError
from studyguide.web.forms import AnswerFormDep
from studyguide.web.pages import page, wants_fragment
from studyguide.web.site import Site, SiteDep
from studyguide.web.views import exam_view, explorer_view
from studyguide.web.views.part_view import reading_html
from studyguide.web.views.problem_view import problem_html, view_url
from studyguide.web.views.study_view import NotingInstructor, study_page
from studyguide.web.visitor import TokenDep

router = APIRouter(include_in_schema=False, dependencies=[NotingInstructor])

LONGEST_ADDRESS = 4_000  # proxies refuse a request line of about twice this
LOCAL_PATH = re.compile(r"/(?!/)[^\s\\\x00-\x1f]{0,500}")


class Visit(Submission):
    """A submission, and the page that it is taken on."""

    in_lesson: bool = False
    next: str = ""

    @field_validator("next")
    @classmethod
    def _stay_on_this_site(cls, path: str) -> str:
        return path if LOCAL_PATH.fullmatch(path) else ""


def _find(site: Site, problem_id: str) -> tuple[Course, Problem]:
    """The problem with its course, of one edition even if the folder is edited meanwhile."""
    edition = site.edition
    if (problem := edition.problem(problem_id)) is None:
        raise HTTPException(404, "This problem is no longer in the course, or has been rewritten.")
    return edition.course, problem


@contextmanager
def _practising(
    site: Site, token: str, problem: Problem, writes: bool = False
) -> Iterator[tuple[Connection, int | None]]:
    """A transaction and its student, who is refused a problem that is on their open paper."""
    with site.database.write() if writes else site.database.read() as connection:
        if writes:
            student: int | None = students.enrol(connection, token, site.now())
        else:
            student = students.find(connection, token)
        if problem.id in being_sat(connection, student):
            raise BlockedError(exam_view.BEING_SAT, "Go to your exam", urls.exams())
        yield connection, student


@router.get("/practice")
def problems(request: Request, site: SiteDep, token: TokenDep) -> Response:
    course = site.course
    with site.database.read() as connection:
        student = students.find(connection, token)
        calendar = calendar_of(connection, student, course, site.now())
        standings = practice.standings(connection, student)
    results = {id_: standing.result for id_, standing in standings.items()}

    def row(problem: Problem) -> tuple[str, str, Status | None]:
        return problem.id, course.problem_name(problem), results.get(problem.id)

    return study_page(
        request,
        "practice/list.html",
        course=course,
        calendar=calendar,
        standings=standings,
        solved={id_ for id_, standing in standings.items() if standing.solved},
        sets=[(each, tuple(map(row, each.problems))) for each in course.lectures if each.problems],
    )


@router.get("/next-problem")
def next_problem(
    site: SiteDep,
    token: TokenDep,
    lecture: str = "",
    after: str = "",
    skip: bool = False,
) -> Response:
    """The weakest problem other than `after`; or, to skip it, simply the one that follows."""
    course = site.course
    with site.database.read() as connection:
        student = students.find(connection, token)
        calendar = calendar_of(connection, student, course, site.now())
        standings = {} if skip else practice.standings(connection, student)
        locked = being_sat(connection, student)
    chosen = lecture if lecture in course.by_slug else ""
    free = [problem for problem in calendar.problems(course, chosen) if problem.id not in locked]
    candidates = practice.following(after, free)
    if (problem := practice.weakest(candidates, standings, calendar.now)) is None:
        return RedirectResponse(urls.practice(), 303)
    onward = urls.next_problem(lecture=lecture, after=problem.id)
    return RedirectResponse(urls.problem(problem.id, next=onward if chosen else None), 303)


@router.get("/read-answer")
def reading(
    request: Request,
    field: str = "answer",
    variables: Annotated[str | None, Query(max_length=300)] = None,
    solve: Annotated[str, Query(max_length=40)] = "",
) -> Response:
    """How the text in `field` would be read, to show while it is typed. It knows no problem."""
    typed = request.query_params.get(field, "")
    return HTMLResponse(
        reading_html(typed, None if variables is None else tuple(variables.split()), solve)
    )


@router.get("/practice/{problem_id}")
def show_problem(
    request: Request,
    site: SiteDep,
    token: TokenDep,
    problem_id: str,
    visit: Annotated[Visit, Query()],
) -> Response:
    course, problem = _find(site, problem_id)
    if visit.variant is None:
        return RedirectResponse(view_url(_new_numbers(site, token, problem), visit.next), 303)
    view = submissions.asked_for(problem, visit)
    with _practising(site, token, problem) as (connection, student):
        view = submissions.recall(connection, student, view, site.now())
    return _shown(request, course, view, visit)


@router.post("/practice/{problem_id}")
def submit(
    request: Request, site: SiteDep, token: TokenDep, problem_id: str, form: AnswerFormDep
) -> Response:
    visit = _posted(form)
    course, problem = _find(site, problem_id)
    if visit.do == "new":
        view = _new_numbers(site, token, problem, variant_of(problem, visit.variant or 0).numbers)
    else:
        try:
            view = _recorded(site, token, problem, visit)
        except StoreError as error:
            if wants_fragment(request):
                raise
            # An error page in its place would lose what was typed.
            unsaved = Feedback(variant_of(problem, visit.variant or 0))
            view = ProblemView(unsaved, visit.answers, trouble=str(error))
            return _shown(request, course, view, visit, 503)
    if not wants_fragment(request) and view.can_be_recalled:
        address = view_url(view, visit.next)
        if len(address) <= LONGEST_ADDRESS:
            return RedirectResponse(address, 303)
    return _shown(request, course, view, visit)


def _posted(form: Mapping[str, str]) -> Visit:
    """With no button, a form is a check. With no stamp, it cannot say which numbers it showed."""
    try:
        return Visit.model_validate({"stamp": "", **form, "do": form.get("do") or "check"})
    except ValidationError as error:
        raise RequestValidationError(error.errors()) from error


def _recorded(site: Site, token: str, problem: Problem, submission: Submission) -> ProblemView:
    view = submissions.asked_for(problem, submission)  # marked before other writers must wait
    with _practising(site, token, problem, bool(view.feedback.entries)) as (connection, student):
        return submissions.record(connection, student, view, submission.do == "check", site.now())


def _new_numbers(site: Site, token: str, problem: Problem, *on_screen: str) -> ProblemView:
    with _practising(site, token, problem) as (connection, student):
        standing = practice.standings(connection, student).get(problem.id)
    seen = (*(standing.numbers_seen if standing else ()), *on_screen)
    return ProblemView(
        Feedback(variant_of(problem, practice.fresh_number(problem, seen, site.random)))
    )


def _shown(
    request: Request, course: Course, view: ProblemView, visit: Visit, status: int = 200
) -> Response:
    embed = partial(explorer_view.embed, course)
    html = problem_html(view, embed, in_lesson=visit.in_lesson, onward=visit.next)
    if wants_fragment(request):
        return HTMLResponse(html)
    problem = view.feedback.variant.problem
    name = course.problem_name(problem)
    context = {"problem": problem, "name": name, "problem_html": html, "onward": visit.next}
    key = visit.next.removeprefix(urls.flashcard_round(""))
    in_round = key if re.fullmatch(KEY_PATTERN, key) else None
    return page(request, "practice/page.html", status, course=course, in_round=in_round, **context)
