"""Counts over the whole class, less its instructors. No student's id leaves these queries."""

from typing import NamedTuple

from sqlalchemy import Connection, Index, exists, func, literal_column, select

from studyguide.store.events import events
from studyguide.store.outcomes import CORRECT, INSTRUCTOR, KINDS, MISTAKE, SOLUTION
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
_BY_A_STUDENT = events.c.student.not_in(_INSTRUCTORS)


class Tally(NamedTuple):
    subject: str
    students: int  # who tried it
    stuck: int  # of those, who missed it at least once
    answers: int
    misses: int


def flashcards(connection: Connection) -> list[Tally]:
    """From the schedules, which already leave out undone grades and are far fewer than events."""
    column = schedules.c
    query = (
        select(
            column.flashcard,
            func.count(),
            func.count().filter(column.misses > 0),
            func.sum(column.reviews),
            func.sum(column.misses),
        )
        .where(column.student.not_in(_INSTRUCTORS))
        .group_by(column.flashcard)
    )
    return [Tally(*row) for row in connection.execute(query)]


def problems(connection: Connection) -> list[Tally]:
    """Asking for the solution is being stuck too; a hint alone is not yet a try."""
    attempt, right = events.c.kind == "attempt", events.c.outcome == CORRECT
    each = (
        select(
            events.c.subject,
            func.count().filter(attempt).label("answers"),
            func.count().filter(attempt, ~right).label("misses"),
            func.count().filter(events.c.outcome == SOLUTION).label("solutions"),
        )
        .where(_IS_PRACTICE, _BY_A_STUDENT)
        .group_by(events.c.subject, events.c.student)
        .subquery()
        .c
    )
    query = (
        select(
            each.subject,
            func.count(),
            func.count().filter(each.misses + each.solutions > 0),
            func.sum(each.answers),
            func.sum(each.misses),
        )
        .where(each.answers + each.solutions > 0)
        .group_by(each.subject)
    )
    # PostgreSQL sums counts as decimals.
    return [Tally(subject, *map(int, counts)) for subject, *counts in connection.execute(query)]


def mistakes(connection: Connection) -> dict[tuple[str, str], tuple[int, int]]:
    """By problem and mistake's name: how many students made it, and how many times in all."""
    column = events.c
    query = (
        select(column.subject, column.outcome, func.count(column.student.distinct()), func.count())
        .where(
            _IS_PRACTICE,
            _BY_A_STUDENT,
            column.kind == "attempt",
            column.outcome.startswith(MISTAKE),
        )
        .group_by(column.subject, column.outcome)
    )
    return {
        (problem, outcome.removeprefix(MISTAKE)): (made_by, times)
        for problem, outcome, made_by, times in connection.execute(query)
    }
