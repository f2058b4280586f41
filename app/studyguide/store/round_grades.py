"""The grades that stand in each round of flashcards. Derived from the log.

A round itself is one event, so this table holds nothing for flashcards not yet graded.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import (
    Column,
    Connection,
    ForeignKey,
    Integer,
    Table,
    bindparam,
    delete,
    func,
    insert,
    select,
)

from studyguide.store.events import events
from studyguide.store.schedules import joined, split
from studyguide.store.schema import UserText, UTCDateTime, metadata
from studyguide.store.students import students


@dataclass(frozen=True)
class RoundGrade:
    round: str
    at: datetime
    key: str  # of the review
    flashcard: str
    grade: int


@dataclass(frozen=True, slots=True)
class RoundScore:
    right: int
    wrong: int
    graded: frozenset[str]
    missed: frozenset[str]


round_grades = Table(
    "round_grades",
    metadata,
    Column("student", ForeignKey(students.c.id, ondelete="CASCADE"), primary_key=True),
    Column("round", UserText, primary_key=True),
    Column("at", UTCDateTime, primary_key=True),
    Column("key", UserText, primary_key=True),
    Column("flashcard", UserText, nullable=False),
    Column("grade", Integer, nullable=False),
    sqlite_with_rowid=False,
)

_c = round_grades.c
_IN_ROUND = (_c.student == bindparam("student")) & (_c.round == bindparam("round"))
_TALLY = select(
    func.count().filter(_c.grade > 1),
    func.count().filter(_c.grade == 1),
    joined(_c.flashcard),
    joined(_c.flashcard, _c.grade == 1),
).where(_IN_ROUND)
_ALL = select(_c.round, _c.at, _c.key, _c.flashcard, _c.grade).where(_IN_ROUND)
_IN_ORDER = _ALL.order_by(_c.at)
_LAST = _ALL.order_by(_c.at.desc()).limit(1)
_HAS = select(_c.key).where(_IN_ROUND, _c.flashcard == bindparam("flashcard")).limit(1)
_THEIR_EVENTS = events.c.student == bindparam("student")
_TIMES_SEEN = (
    select(events.c.subject, func.count())
    .where(
        _THEIR_EVENTS,
        events.c.kind == "review",
        events.c.subject.in_(bindparam("ids", expanding=True)),
    )
    .group_by(events.c.subject)
)
_LATEST = (
    select(events.c.subject)
    .where(
        _THEIR_EVENTS,
        events.c.kind == "round",
        events.c.outcome.in_(bindparam("modes", expanding=True)),
    )
    .order_by(events.c.at.desc(), events.c.number.desc())
    .limit(1)
)
_GRADED_LATELY = (
    select(_c.round)
    .where(_c.student == bindparam("student"))
    .group_by(_c.round)
    .order_by(func.max(_c.at).desc())
    .limit(bindparam("most"))
)
_INSERT = insert(round_grades)


def of(connection: Connection, student: int, round_key: str) -> list[RoundGrade]:
    rows = connection.execute(_IN_ORDER, {"student": student, "round": round_key})
    return [RoundGrade(*row) for row in rows]


def tally(connection: Connection, student: int, round_key: str) -> RoundScore:
    found = connection.execute(_TALLY, {"student": student, "round": round_key})
    right, wrong, graded, missed = found.one()
    return RoundScore(right, wrong, split(graded), split(missed))


def last_grade(connection: Connection, student: int, round_key: str) -> RoundGrade | None:
    row = connection.execute(_LAST, {"student": student, "round": round_key}).first()
    return None if row is None else RoundGrade(*row)


def has_graded(connection: Connection, student: int, round_key: str, flashcard: str) -> bool:
    given = {"student": student, "round": round_key, "flashcard": flashcard}
    return connection.execute(_HAS, given).first() is not None


def times_seen(connection: Connection, student: int, ids: Collection[str]) -> dict[str, int]:
    """How many reviews of each flashcard the log holds. Undoing one does not lower this."""
    rows = connection.execute(_TIMES_SEEN, {"student": student, "ids": list(ids)})
    return dict.fromkeys(ids, 0) | {row[0]: row[1] for row in rows}


def latest(connection: Connection, student: int, modes: Collection[str]) -> str | None:
    """The key of the round that was started last, among those of the given modes."""
    return connection.execute(_LATEST, {"student": student, "modes": list(modes)}).scalar()


def graded_lately(connection: Connection, student: int, most: int) -> list[str]:
    """The keys of rounds that have a grade, from the one graded last."""
    return list(connection.scalars(_GRADED_LATELY, {"student": student, "most": most}))


def add(connection: Connection, student: int, grades: Iterable[RoundGrade]) -> None:
    if rows := [vars(grade) | {"student": student} for grade in grades]:
        connection.execute(_INSERT, rows)


def clear(connection: Connection, student: int, ids: Collection[str] | None = None) -> None:
    query = delete(round_grades).where(_c.student == student)
    connection.execute(query if ids is None else query.where(_c.flashcard.in_(ids)))
