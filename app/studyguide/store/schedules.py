"""Each student's schedule for each flashcard they have graded. Derived from the log."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from datetime import date, datetime
from typing import Any
from zlib import crc32

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    Double,
    ForeignKey,
    Integer,
    Table,
    and_,
    bindparam,
    case,
    delete,
    func,
    insert,
    select,
    update,
)

from studyguide.store.schema import UserText, UTCDateTime, metadata
from studyguide.store.students import students

MASTERED_DAYS = 7
# Forgotten this often and not yet mastered, a flashcard is weak even if last known.
REPEATED_MISSES = 2


@dataclass(frozen=True, slots=True)
class Schedule:
    flashcard: str
    state: int  # this and the next three are FSRS's own
    step: int | None
    stability: float  # days for the chance of recall to fall to 90%
    difficulty: float
    first_day: date
    last_day: date
    last_at: datetime
    last_grade: int
    due_day: date
    due_at: datetime | None  # set while it comes back in minutes, not days
    reviews: int
    misses: int


@dataclass(frozen=True, slots=True)
class Summary:
    """Flashcard ids, whether or not the course still has them."""

    seen: frozenset[str] = frozenset()
    introduced: frozenset[str] = frozenset()  # first seen today
    due: frozenset[str] = frozenset()  # by FSRS's own dates, whatever the exam
    stepping: frozenset[str] = frozenset()  # those of the due that come back in minutes
    missed: frozenset[str] = frozenset()  # when last graded
    mastered: frozenset[str] = frozenset()
    reviews: int = 0  # of them all


# Days are the student's own, stored as ordinals so that both databases can subtract them.
_DAYS = ("first_day", "last_day", "due_day")

schedules = Table(
    "schedules",
    metadata,
    Column("student", ForeignKey(students.c.id, ondelete="CASCADE"), primary_key=True),
    Column("flashcard", UserText, primary_key=True),
    Column("state", Integer, nullable=False),
    Column("step", Integer),
    Column("stability", Double, nullable=False),
    Column("difficulty", Double, nullable=False),
    Column("first_day", Integer, nullable=False),
    Column("last_day", Integer, nullable=False),
    Column("last_at", UTCDateTime, nullable=False),
    Column("last_grade", Integer, nullable=False),
    Column("due_day", Integer, nullable=False),
    Column("due_at", UTCDateTime),
    Column("lead", Integer, nullable=False),
    Column("reviews", Integer, nullable=False),
    Column("misses", Integer, nullable=False),
    sqlite_with_rowid=False,  # one student's rows lie together
)


def joined(ids: ColumnElement[str], only: ColumnElement[bool] | None = None) -> ColumnElement[str]:
    """Many ids as one value, for `split`. Thousands cost about as much as a few rows."""
    return func.aggregate_strings(ids if only is None else case((only, ids)), "\n")


def split(ids: str | None) -> frozenset[str]:
    return frozenset(ids.split("\n") if ids else ())


_c = schedules.c
_FIELDS = tuple(field.name for field in fields(Schedule))
_DAY_INDEXES = tuple(map(_FIELDS.index, _DAYS))
_THEIRS = _c.student == bindparam("who")
_THIS = _THEIRS & (_c.flashcard == bindparam("which"))
_TODAY = bindparam("today", type_=Integer)
_DUE = _c.due_day <= _TODAY
_MISSED = _c.last_grade == 1
# Recall just after a review proves nothing, so mastery takes more than one day.
_MASTERED = and_(
    ~_MISSED, _c.stability >= MASTERED_DAYS, _c.due_day >= _TODAY, _c.last_day > _c.first_day
)
_ALL = select(*(_c[name] for name in _FIELDS)).where(_THEIRS)
_SOME = _ALL.where(_c.flashcard.in_(bindparam("ids", expanding=True)))
_ALL_DUE = _ALL.where(_DUE)
_INSERT = insert(schedules)
_UPDATE = update(schedules).where(_THIS)
_SUMMARY = select(
    joined(_c.flashcard),
    joined(_c.flashcard, _c.first_day >= _TODAY),
    joined(_c.flashcard, _DUE),
    joined(_c.flashcard, _DUE & _c.due_at.is_not(None)),
    joined(_c.flashcard, _MISSED),
    joined(_c.flashcard, _MASTERED),
    func.sum(_c.reviews),
).where(_THEIRS)
_BY_DAY = select(_c.due_day, joined(_c.flashcard)).where(_THEIRS, _DUE).group_by(_c.due_day)
_WEAK = select(_c.flashcard, _c.misses).where(
    _THEIRS, _MISSED | (~_MASTERED & (_c.misses >= REPEATED_MISSES))
)
# Recall falls with elapsed days over stability. Tomorrow's is used, as today's may all be 100%.
_WEAKEST = (
    select(_c.flashcard)
    .where(_THEIRS)
    .order_by(_c.last_grade != 1, (_c.last_day - _TODAY - 1) / _c.stability, _c.last_at)
)
_WEAKEST_DUE = _WEAKEST.where(_DUE, _c.due_at.is_(None))
_RIPE = select(_c.flashcard).where(_THEIRS, _c.due_at <= bindparam("now"))
_UNRIPE = select(_c.flashcard).where(_THEIRS, _c.due_at > bindparam("now"))
_STEPPING = {
    True: _RIPE.order_by(_c.last_grade != 1, _c.due_at),
    False: _UNRIPE.order_by(_c.due_at),
}


def of(
    connection: Connection, student: int, ids: Collection[str] | None = None
) -> dict[str, Schedule]:
    query = _ALL if ids is None else _SOME
    rows = connection.execute(query, {"who": student, "ids": list(ids or ())})
    return {schedule.flashcard: schedule for schedule in map(_schedule, rows.all())}


def due_by(connection: Connection, student: int, day: date) -> list[Schedule]:
    return [_schedule(row) for row in connection.execute(_ALL_DUE, _when(student, day)).all()]


def summary(connection: Connection, student: int, today: date) -> Summary:
    *ids, reviews = connection.execute(_SUMMARY, _when(student, today)).one()
    seen, introduced, due, stepping, missed, mastered = map(split, ids)
    return Summary(seen, introduced, due, stepping, missed, mastered, reviews or 0)


def by_due_day(connection: Connection, student: int, last: date) -> dict[date, frozenset[str]]:
    """The flashcards that FSRS puts on each day, up to the `last`."""
    rows = connection.execute(_BY_DAY, _when(student, last)).all()
    return {date.fromordinal(day): split(ids) for day, ids in rows}


def weak(connection: Connection, student: int, today: date) -> dict[str, int]:
    """How often each weak flashcard has been missed."""
    return dict(connection.execute(_WEAK, _when(student, today)).all())


def weakest(connection: Connection, student: int, today: date) -> Iterator[str]:
    """Those last missed, then the rest by rising chance of recall. Rows are read on demand."""
    with connection.execute(_WEAKEST, _when(student, today)) as rows:
        yield from rows.scalars()


def weakest_due(connection: Connection, student: int, today: date) -> Iterator[str]:
    """Like `weakest`, of those that are due and are not stepping."""
    with connection.execute(_WEAKEST_DUE, _when(student, today)) as rows:
        yield from rows.scalars()


def stepping(connection: Connection, student: int, now: datetime, ripe: bool) -> Iterator[str]:
    """Of those that come back in minutes, the ones whose time has come, or else the others."""
    with connection.execute(_STEPPING[ripe], {"who": student, "now": now}) as rows:
        yield from rows.scalars()


def add(connection: Connection, student: int, added: Iterable[Schedule]) -> None:
    if rows := [_row(schedule) | {"student": student} for schedule in added]:
        connection.execute(_INSERT, rows)


def change(connection: Connection, student: int, schedule: Schedule) -> None:
    connection.execute(_UPDATE, _row(schedule) | {"who": student, "which": schedule.flashcard})


def clear(connection: Connection, student: int, ids: Collection[str] | None = None) -> None:
    query = delete(schedules).where(_c.student == student)
    connection.execute(query if ids is None else query.where(_c.flashcard.in_(ids)))


def _when(student: int, today: date) -> dict[str, int]:
    return {"who": student, "today": today.toordinal()}


def _row(schedule: Schedule) -> dict[str, Any]:
    row = {name: getattr(schedule, name) for name in _FIELDS}
    # Nothing reads this column, but a replay must give back exactly the rows that were stored.
    row["lead"] = 1 + crc32(schedule.flashcard.encode()) % 3
    return row | {name: row[name].toordinal() for name in _DAYS}


def _schedule(row: Sequence[Any]) -> Schedule:
    values = list(row)
    for index in _DAY_INDEXES:
        values[index] = date.fromordinal(values[index])
    return Schedule(*values)
