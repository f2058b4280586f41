"""A mock exam as pages: choosing one, the paper, and its marks."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Annotated, Any

from fastapi import HTTPException
from pydantic import BaseModel, Field
from starlette.requests import Request
from starlette.responses import HTMLResponse

from studyguide.course.folder.config import MAX_MINUTES
from studyguide.course.model import Course, Exam
from studyguide.study.exams.papers import Paper
from studyguide.study.exams.selection import USUAL_MINUTES
from studyguide.study.exams.sitting import Change, Response, Sitting
from studyguide.web.pages import render
from studyguide.web.site import site_of
from studyguide.web.views import explorer_view, problem_view, question_view
from studyguide.web.views.part_view import PartView
from studyguide.web.views.study_view import study_page

NO_PROBLEMS = "Tick at least one lecture that has problems."
BEING_SAT = (
    "This problem is on the mock exam that you are sitting. "
    "To practise it, first hand that in or discard it, under Exams."
)


class PaperChoice(BaseModel):
    """One of the course's exams, or else some lectures and a length."""

    exam: str = ""
    lectures: list[str] = []
    minutes: Annotated[int, Field(ge=1, le=MAX_MINUTES)] = USUAL_MINUTES

    def resolved(self, course: Course) -> tuple[str, Collection[str], int]:
        """The paper's title, lectures and minutes."""
        if not self.exam:
            return "Mock exam", set(self.lectures), self.minutes
        if (exam := next((one for one in course.exams if one.id == self.exam), None)) is None:
            raise HTTPException(404, "The course no longer has that exam. Reload the page.")
        return exam.title, exam.lectures, exam.minutes or USUAL_MINUTES


@dataclass(frozen=True, slots=True)
class Offer:
    """What a paper can be set on."""

    exams: Sequence[Exam]
    lectures: Sequence[str]  # the slugs of those that have problems
    usual_minutes: int = USUAL_MINUTES
    max_minutes: int = MAX_MINUTES


@dataclass(slots=True)
class LectureMarks:
    earned: float = 0
    out_of: float = 0


def offers(course: Course) -> Offer:
    slugs = [lecture.slug for lecture in course.lectures if lecture.problems]
    return Offer([exam for exam in course.exams if set(exam.lectures) & set(slugs)], slugs)


def suffix(position: int) -> str:
    """What ends the names of a question's fields."""
    return f".q{position + 1}"


def state(sitting: Sitting, now: datetime) -> dict[str, Any]:
    """What the page's script is told after each save."""
    return {
        "open": sitting.paper.is_open,
        "now": now.timestamp(),
        "answers": [response.shown for response in sitting.responses],
        "progress": list(map(_progress, sitting.responses)),
        "queries": [_queries_html(one, suffix(at)) for at, one in enumerate(sitting.responses)],
        "findings": render("exams/findings.html", sitting=sitting, over=sitting.paper.is_over(now)),
    }


def paper_page(
    request: Request,
    sitting: Sitting,
    *,
    checking: bool = False,
    late: bool = False,
    unsaved: Sequence[Change] = (),
    refusal: str = "",
) -> HTMLResponse:
    site = site_of(request)
    now = site.now()
    return study_page(
        request,
        "exams/paper.html",
        sitting=sitting,
        paper=sitting.paper,
        now=now,
        over=sitting.paper.is_over(now),
        checking=checking,
        late=late,
        unsaved={change.question: change.fields for change in unsaved},
        refusal=refusal,
        suffix=suffix,
        progress=_progress,
        inputs=partial(question_view.inputs_html, site.course),
    )


def results_page(
    request: Request, sitting: Sitting, locked: Mapping[str, Paper], *, late: bool
) -> HTMLResponse:
    """`locked` are the problems on a paper that is still being sat."""
    edition = site_of(request).edition
    embed = partial(explorer_view.embed, edition.course)
    return study_page(
        request,
        "exams/results.html",
        course=edition.course,
        sitting=sitting,
        paper=sitting.paper,
        by_lecture=_by_lecture(sitting.paper, edition.course),
        current=edition.problem,
        locked=locked,
        late=late,
        suffix=suffix,
        inputs=partial(problem_view.inputs_html, embed=embed),
        marked=partial(question_view.marked_html, edition.course),
    )


def _progress(response: Response) -> str:
    if any(response.queries):
        return "unclear"
    if response.is_complete:
        return "answered"
    return "begun" if any(response.answered) else "blank"


def _queries_html(response: Response, suffix: str) -> list[str]:
    """For each part, the question that its answer raises, or else nothing."""
    if (variant := response.variant) is None:
        return []
    return [
        render("exams/query.html", p=PartView(variant, at, response.answers, None, suffix, query))
        if query
        else ""
        for at, query in enumerate(response.queries)
    ]


def _by_lecture(paper: Paper, course: Course) -> dict[str, LectureMarks]:
    """By slug as the course now has it, with those that have left the course under ""."""
    marks: dict[str, LectureMarks] = {}
    for question, score in zip(paper.setup.questions, paper.scores, strict=True):
        problem = course.problems.get(question.problem)
        former = course.redirects.get(question.lecture, question.lecture)
        slug = problem.place.lecture if problem else former
        if score.out_of > score.ungraded:
            its_own = marks.setdefault(slug if slug in course.by_slug else "", LectureMarks())
            its_own.earned += score.earned
            its_own.out_of += score.out_of - score.ungraded
    return marks
