"""A paper: one student's go at a mock exam, as the event log records it.

Students can export their log, so it holds no right answer, and no mark until the hand-in.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import groupby
from operator import attrgetter
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError
from sqlalchemy import Connection

from studyguide.course.folder.config import MAX_MINUTES
from studyguide.store import events
from studyguide.store.events import Event

# Two kinds of event, so that listing papers need not read every saved answer.
PAPER, ANSWER = "paper", "paper-answer"
STARTED, MARKED, DISCARDED = "started", "marked", "discarded"
KEY_PATTERN = r"^[a-z0-9]{8,32}$"
MAX_QUESTIONS = 60

Answers = dict[str, str]  # to one question, by the name of the field
Name = Annotated[str, Field(max_length=300)]
Marks = Annotated[float, Field(ge=0, le=1000)]


class Question(BaseModel, frozen=True):
    problem: Name
    lecture: Name
    version: Name  # under which the store has the problem as it was set
    draw: Annotated[int, Field(ge=0, lt=10**9)]  # the variant's number, masked
    stamp: Name


class Setup(BaseModel, frozen=True):
    title: Name
    minutes: Annotated[int, Field(ge=1, le=MAX_MINUTES)]
    timed: bool
    questions: Annotated[tuple[Question, ...], Field(min_length=1, max_length=MAX_QUESTIONS)]


class Score(BaseModel, frozen=True):
    """How one question was marked."""

    version: Name  # later than the question's, if its answer was corrected before the hand-in
    earned: Marks = 0
    out_of: Marks = 0
    ungraded: Marks = 0  # that wait for the student's own marking
    grades: Answers = {}  # their own marking so far


class _Marking(BaseModel):
    scores: Annotated[tuple[Score, ...], Field(max_length=MAX_QUESTIONS)]


class _Saved(BaseModel):
    question: Annotated[int, Field(ge=0, lt=MAX_QUESTIONS)]
    changes: Answers


@dataclass(frozen=True, slots=True)
class Paper:
    key: str
    started: datetime
    setup: Setup
    ended: datetime | None = None  # when it was handed in or discarded
    scores: tuple[Score, ...] = ()  # one for each question, once it is handed in

    @property
    def is_open(self) -> bool:
        return self.ended is None

    @property
    def deadline(self) -> datetime | None:
        return self.started + timedelta(minutes=self.setup.minutes) if self.setup.timed else None

    def is_over(self, now: datetime) -> bool:
        """Whether its time has run out. It stays open until the student hands it in."""
        return self.deadline is not None and now >= self.deadline

    def total(self, count: str) -> float:
        return float(sum(getattr(score, count) for score in self.scores))


def papers_of(connection: Connection, student: int | None) -> list[Paper]:
    """The newest first, without those that were discarded."""
    logged = [] if student is None else events.of(connection, student, [PAPER])
    by_key = groupby(sorted(logged, key=attrgetter("subject")), attrgetter("subject"))
    found = (_paper(its_own) for _, its_own in by_key)
    kept = (paper for paper in found if paper and (paper.is_open or paper.scores))
    return sorted(kept, key=attrgetter("started"), reverse=True)


def find(connection: Connection, student: int | None, key: str) -> Paper | None:
    return None if student is None else _paper(events.of(connection, student, [PAPER], key))


def being_sat(connection: Connection, student: int | None) -> Mapping[str, Paper]:
    """By id, the problems on any open paper. No page may mark them, or show their solutions."""
    unfinished = (paper for paper in papers_of(connection, student) if paper.is_open)
    return {question.problem: paper for paper in unfinished for question in paper.setup.questions}


def answers_to(paper: Paper, saved: Iterable[Event]) -> list[Answers]:
    """For each question, what was last typed in each field before the paper ended."""
    answers: list[Answers] = [{} for _ in paper.setup.questions]
    for event in saved:
        position = event.detail["question"]
        if position < len(answers) and (paper.ended is None or event.at <= paper.ended):
            answers[position].update(event.detail["changes"])
    return [{name: text for name, text in each.items() if text} for each in answers]


def check_paper(event: Event) -> None:
    """Raises ValueError for a paper's event from outside that could not be read back."""
    if not re.fullmatch(KEY_PATTERN, event.subject):
        raise ValueError("a paper's key must be 8 to 32 small letters and digits")
    try:
        if event.kind == ANSWER:
            _Saved.model_validate(event.detail, strict=True)
        elif event.outcome == STARTED:
            Setup.model_validate(event.detail)
        elif event.outcome == MARKED:
            _Marking.model_validate(event.detail)
        elif event.outcome != DISCARDED:
            raise ValueError(f"a paper must be {STARTED}, {MARKED} or {DISCARDED}")
    except ValidationError:
        raise ValueError("a paper's contents cannot be read") from None


def _paper(logged: Iterable[Event]) -> Paper | None:
    """From one paper's events, oldest first. Each own marking adds a later set of scores."""
    paper = None
    for event in logged:
        if paper is None:
            if event.outcome == STARTED:
                paper = Paper(event.subject, event.at, Setup.model_validate(event.detail))
        elif event.outcome != STARTED:
            scores = _Marking.model_validate(event.detail).scores if event.outcome == MARKED else ()
            if len(scores) != len(paper.setup.questions):
                scores = paper.scores
            paper = Paper(paper.key, paper.started, paper.setup, paper.ended or event.at, scores)
    return paper
