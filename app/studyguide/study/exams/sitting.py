"""Sitting a paper: starting it, saving answers, handing it in, and marking one's own parts."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cached_property
from operator import attrgetter
from random import Random

import orjson
from sqlalchemy import Connection

from studyguide.course.model import Course
from studyguide.course.problems import Mark, Variant, Verdict
from studyguide.course.problems.variants import field_name, typed_in
from studyguide.fingerprints import fingerprint
from studyguide.store import events
from studyguide.store.errors import LimitError
from studyguide.store.events import INSTANT, Event
from studyguide.study.exams import papers, questions, selection
from studyguide.study.exams.papers import ANSWER, PAPER, Answers, Paper, Score, Setup
from studyguide.study.identity.edition import Edition
from studyguide.study.problems import practice
from studyguide.study.problems.attempts import Feedback, record_all
from studyguide.study.problems.marking import mark_parts, queries

GRACE = timedelta(minutes=1)  # for a form sent at the bell to arrive
# Both keep a paper within what an export may bring back.
MAX_SAVES = 5_000
MAX_SAVE_BYTES = 30_000


@dataclass(frozen=True)
class Response:
    """One question of a paper, with what the student has put."""

    variant: Variant | None  # None if it cannot be shown, and so does not count
    answers: Answers

    @property
    def shown(self) -> Answers:
        """What its boxes hold. A slider that is left at its start is no change to be saved."""
        return {**self.variant.prefilled, **self.answers} if self.variant else self.answers

    @cached_property
    def answered(self) -> list[bool]:
        return self.variant.answered(self.answers) if self.variant else []

    @property
    def is_complete(self) -> bool:
        """Whether every part is answered, with something in each blank that carries a mark."""
        return all(self.answered) and all(
            sum(bool(text.strip()) for text in typed_in(self.answers, at).values()) >= part.marks
            for at, part in enumerate(self.variant.problem.parts if self.variant else ())
        )

    @cached_property
    def queries(self) -> list[Mark | None]:
        """What cannot be read in each part. It owes nothing to the right answer."""
        return queries(self.variant, self.answers) if self.variant else []

    @cached_property
    def marks(self) -> list[Mark | None]:
        """An answer that practice would ask about, but that earns its whole mark, is correct."""
        marks = mark_parts(self.variant, self.answers, final=True) if self.variant else []
        return [
            replace(mark, verdict=Verdict.CORRECT, note="")
            if mark and mark.verdict is Verdict.UNCLEAR and mark.share == 1
            else mark
            for mark in marks
        ]

    @property
    def ungraded(self) -> int:
        """The marks that wait for the student's own marking."""
        parts = zip(self.variant.problem.parts if self.variant else (), self.marks, strict=True)
        return sum(part.marks for part, mark in parts if part.is_self_marked and mark is None)


@dataclass(frozen=True)
class Sitting:
    paper: Paper
    responses: Sequence[Response]
    saved: Sequence[Event]  # each change to its answers, oldest first

    @property
    def queried(self) -> list[int]:
        """The positions of the questions with an answer that cannot be read."""
        return [at for at, response in enumerate(self.responses) if any(response.queries)]

    @property
    def unfinished(self) -> list[int]:
        return [at for at, response in enumerate(self.responses) if not response.is_complete]

    def needs_checking(self, now: datetime) -> bool:
        """Whether the student could still mend something before handing it in."""
        return bool(self.queried or (self.unfinished and not self.paper.is_over(now)))


@dataclass(frozen=True, slots=True)
class Change:
    """The fields of one question that a page has changed, and when."""

    question: int
    fields: Answers
    at: datetime


class NoProblemsError(ValueError):
    """The lectures chosen have nothing to set."""


def start(
    connection: Connection,
    student: int,
    course: Course,
    random: Random,
    now: datetime,
    *,
    key: str,
    title: str,
    lectures: Collection[str],
    minutes: int,
    timed: bool,
) -> str:
    """Sets a paper and returns its key, or else the key of the one that is still open."""
    earlier = papers.papers_of(connection, student)
    if unfinished := next((paper for paper in earlier if paper.is_open), None):
        return unfinished.key
    set_before = [question.problem for paper in earlier for question in paper.setup.questions]
    standings = practice.standings(connection, student)
    variants = selection.choose(course, lectures, minutes, random, standings, set_before)
    if not variants:
        raise NoProblemsError
    questions.keep(connection, (variant.problem for variant in variants))
    asked = tuple(questions.question_for(key, variant) for variant in variants)
    setup = Setup(title=title[:300], minutes=minutes, timed=timed, questions=asked)
    detail = setup.model_dump(mode="json")
    events.append(connection, student, Event(key, now, PAPER, key, papers.STARTED, detail))
    return key


def load(connection: Connection, student: int | None, edition: Edition, key: str) -> Sitting | None:
    paper = papers.find(connection, student, key)
    if student is None or paper is None:
        return None
    saved = events.of(connection, student, [ANSWER], key)
    answers = papers.answers_to(paper, saved)
    for own, score in zip(answers, paper.scores, strict=False):
        own.update(score.grades)
    variants = questions.variants_of(connection, edition, paper)
    return Sitting(paper, list(map(Response, variants, answers)), saved)


def save(
    connection: Connection, student: int, sitting: Sitting, changes: Sequence[Change]
) -> tuple[Sitting, bool]:
    """Logs the changes that were made in time.

    Returns the paper with those changes, and whether every change was in time.
    After the bell, a part that could not be read may still be put more clearly.
    """
    paper, in_time, added = sitting.paper, True, list[Event]()
    logged = events.count(connection, student)
    for change in changes:
        response = sitting.responses[change.question]
        fields = {
            n: text for n, text in change.fields.items() if text != response.answers.get(n, "")
        }
        allowed = fields if paper.is_open else {}
        if paper.is_over(change.at - GRACE):
            parts = {field_name(at) for at, query in enumerate(response.queries) if query}
            allowed = {n: text for n, text in allowed.items() if n.partition("-")[0] in parts}
        in_time &= allowed == fields
        if allowed and len(sitting.saved) >= MAX_SAVES:
            raise LimitError("This paper has been changed too many times. Reload, and hand it in.")
        if allowed:
            added.append(_answer_event(paper, replace(change, fields=allowed), logged + len(added)))
            events.append(connection, student, added[-1])
    if not added:
        return sitting, in_time
    saved = sorted([*sitting.saved, *added], key=attrgetter("at", "key"))
    variants = (response.variant for response in sitting.responses)
    responses = list(map(Response, variants, papers.answers_to(paper, saved)))
    return Sitting(paper, responses, saved), in_time


def discard(connection: Connection, student: int, paper: Paper, now: datetime) -> None:
    if paper.is_open:
        _log(connection, student, paper, papers.DISCARDED, {}, now)


def hand_in(connection: Connection, student: int, sitting: Sitting, now: datetime) -> None:
    if sitting.paper.is_open:
        _log_scores(connection, student, sitting, [{} for _ in sitting.responses], now)


def grade(
    connection: Connection,
    student: int,
    sitting: Sitting,
    given: Mapping[int, Answers],
    now: datetime,
) -> None:
    """Adds the student's own marking, by question, to a paper that is handed in."""
    grades = [score.grades | given.get(at, {}) for at, score in enumerate(sitting.paper.scores)]
    if grades != [score.grades for score in sitting.paper.scores]:
        _log_scores(connection, student, sitting, grades, now)


def _log_scores(
    connection: Connection, student: int, sitting: Sitting, grades: list[Answers], now: datetime
) -> None:
    """Logs the scores, and each newly marked question as an attempt, so that misses come again."""
    paper, scores, attempts = sitting.paper, [], []
    for at, response in enumerate(sitting.responses):
        if (variant := response.variant) is None:
            unmarked = Score(version=paper.setup.questions[at].version)
            scores.append(paper.scores[at] if paper.scores else unmarked)
            continue
        graded = Response(variant, response.answers | grades[at])
        score = Score(
            version=questions.version_of(variant.problem),
            earned=variant.score(graded.marks),
            out_of=variant.problem.marks,
            ungraded=graded.ungraded,
            grades=grades[at],
        )
        scores.append(score)
        if not paper.scores or grades[at] != paper.scores[at].grades:
            attempts.append(Feedback.handed_in(variant, graded.marks))
    questions.keep(connection, (one.variant.problem for one in sitting.responses if one.variant))
    detail = {"scores": [score.model_dump(exclude_defaults=True) for score in scores]}
    _log(connection, student, paper, papers.MARKED, detail, now)
    record_all(connection, student, attempts, now)


def _answer_event(paper: Paper, change: Change, logged: int) -> Event:
    """`logged` is how many events the student has, which orders changes made at one moment."""
    detail = {"question": change.question, "changes": change.fields}
    if len(orjson.dumps(detail)) > MAX_SAVE_BYTES:
        raise LimitError(f"The answer to question {change.question + 1} is too long to save.")
    key = f"{paper.key}.{logged:06}.{fingerprint(detail, change.at)}"
    return Event(key, change.at, ANSWER, paper.key, "", detail)


def _log(
    connection: Connection,
    student: int,
    paper: Paper,
    outcome: str,
    detail: Mapping[str, object],
    now: datetime,
) -> None:
    """After all else on the paper, even if a clock has gone back."""
    last = events.of(connection, student, [PAPER, ANSWER], paper.key)[-1]
    at = max(now, last.at + INSTANT)
    key = f"{paper.key}.{outcome}.{at:%Y%m%d%H%M%S%f}"
    events.append(connection, student, Event(key, at, PAPER, paper.key, outcome, dict(detail)))
