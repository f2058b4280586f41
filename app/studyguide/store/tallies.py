"""Counts over the whole class, less its instructors. No student's id leaves this module."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Index, exists, func, literal_column, select

from studyguide.store.events import events, standing_reviews
from studyguide.store.outcomes import CORRECT, INSTRUCTOR, KINDS, MISTAKE, PART, SOLUTION
from studyguide.store.schedules import schedules
from studyguide.store.students import students

# Written out rather than bound, or neither database could tell that the index applies.
_IS_PRACTICE = events.c.kind.in_([literal_column(f"'{kind}'") for kind in KINDS])

# Partial, so that grading a flashcard pays nothing for it.
Index(
    "ix_events_practice",
    events.c.subject,
    events.c.student,
    events.c.outcome,
    events.c.kind,
    sqlite_where=_IS_PRACTICE,
    postgresql_where=_IS_PRACTICE,
)
_marks = events.alias("marks")
_INSTRUCTORS = select(students.c.id).where(
    exists().where(
        _marks.c.student == students.c.id,
        _marks.c.kind == "setting",
        _marks.c.subject == INSTRUCTOR,
    )
)


class Tally(NamedTuple):
    subject: str
    students: int  # who tried it
    stuck: int  # of those, who missed it at least once
    answers: int
    misses: int


Period = tuple[datetime, datetime] | None  # None for all time


def flashcards(connection: Connection, period: Period = None) -> list[Tally]:
    """Over all time this reads the schedules, which are far fewer than the events."""
    if period is None:
        each = select(schedules).subquery().c
    else:
        review = standing_reviews.c
        misses = func.count().filter(review.outcome == "1").label("misses")
        each = (
            select(review.subject.label("flashcard"), review.student, misses)
            .add_columns(func.count().label("reviews"))
            .where(review.at >= period[0], review.at < period[1])
            .group_by(review.subject, review.student)
            .subquery()
            .c
        )
    counts = (func.count(), func.count().filter(each.misses > 0))
    query = select(each.flashcard, *counts, func.sum(each.reviews), func.sum(each.misses))
    query = query.where(each.student.not_in(_INSTRUCTORS)).group_by(each.flashcard)
    return _tallies(connection.execute(query))


def problems(connection: Connection, period: Period = None) -> list[Tally]:
    """Asking for the solution is being stuck too; a hint alone is not yet a try."""
    attempt, right = events.c.kind == "attempt", events.c.outcome == CORRECT
    each = (
        select(
            events.c.subject,
            func.count().filter(attempt).label("answers"),
            func.count().filter(attempt, ~right).label("misses"),
            func.count().filter(events.c.outcome == SOLUTION).label("solutions"),
        )
        .where(*_practice_in(period), ~events.c.outcome.startswith(PART))
        .group_by(events.c.subject, events.c.student)
        .subquery()
        .c
    )
    counts = (func.count(), func.count().filter(each.misses + each.solutions > 0))
    query = select(each.subject, *counts, func.sum(each.answers), func.sum(each.misses))
    query = query.where(each.answers + each.solutions > 0).group_by(each.subject)
    return _tallies(connection.execute(query))


def parts(connection: Connection, period: Period = None) -> dict[tuple[str, str], Tally]:
    """By problem and part's name, for the problems that have several parts."""
    tried: dict[tuple[str, str], Counter[int]] = defaultdict(Counter)
    missed: dict[tuple[str, str], Counter[int]] = defaultdict(Counter)
    for problem, outcome, student, times in _answers(connection, period, f"{PART}%"):
        _, name, verdict = outcome.split(":", 2) if outcome.count(":") > 1 else ("", "", CORRECT)
        tried[problem, name][student] += times
        if verdict != CORRECT:
            missed[problem, name][student] += times
    return {
        key: Tally(key[0], len(by), len(missed[key]), by.total(), missed[key].total())
        for key, by in tried.items()
    }


def mistakes(
    connection: Connection, period: Period = None
) -> dict[tuple[str, str], tuple[int, int]]:
    """By problem and mistake's name: how many students made it, and how many times in all."""
    made: dict[tuple[str, str], Counter[int]] = defaultdict(Counter)
    for problem, outcome, student, times in _answers(connection, period, f"%{MISTAKE}%"):
        made[problem, outcome.rpartition(MISTAKE)[2]][student] += times
    return {key: (len(by), by.total()) for key, by in made.items()}


def first_activity(connection: Connection) -> datetime | None:
    return connection.execute(select(func.min(students.c.created_at))).scalar()


def _answers(connection: Connection, period: Period, like: str) -> Iterable[Any]:
    """Each problem, outcome and student, with how often."""
    grouped = (events.c.subject, events.c.outcome, events.c.student)
    query = select(*grouped, func.count()).group_by(*grouped)
    return connection.execute(query.where(*_practice_in(period), events.c.outcome.like(like)))


def _practice_in(period: Period) -> list[ColumnElement[bool]]:
    during = [events.c.at >= period[0], events.c.at < period[1]] if period else []
    return [_IS_PRACTICE, events.c.student.not_in(_INSTRUCTORS), *during]


def _tallies(rows: Iterable[Any]) -> list[Tally]:
    """PostgreSQL sums counts as decimals."""
    return [Tally(subject, *map(int, counts)) for subject, *counts in rows]
