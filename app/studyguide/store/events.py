"""The append-only log of what each student did. Scores and schedules derive from it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from sqlalchemy import (
    JSON,
    Column,
    Connection,
    ForeignKey,
    Index,
    Integer,
    Table,
    UniqueConstraint,
    bindparam,
    exists,
    func,
    insert,
    select,
)

from studyguide.store.errors import LimitError
from studyguide.store.schema import Moment, Words, metadata
from studyguide.store.students import students

MAX_EVENTS = 100_000  # for one student: 270 a day for a year


@dataclass(frozen=True, slots=True)
class Event:
    key: str  # chosen by the sender, so that a repeated request is recorded once
    at: datetime
    kind: str  # review, undo, attempt, hint, setting or round
    subject: str  # which flashcard, problem or setting
    outcome: str
    detail: dict[str, Any] = field(default_factory=dict)


events = Table(
    "events",
    metadata,
    Column("student", ForeignKey(students.c.id, ondelete="CASCADE"), primary_key=True),
    # 1, 2, 3… in order of arrival, so the highest is also the student's count.
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("key", Words, nullable=False),
    Column("at", Moment, nullable=False),
    Column("kind", Words, nullable=False),
    Column("subject", Words, nullable=False),
    Column("outcome", Words, nullable=False),
    Column("detail", JSON, nullable=False),
    UniqueConstraint("student", "key"),
    Index(None, "student", "kind", "subject"),
)

_undo = events.alias("undo")
# Reviews that have not been undone, with the columns of `events`.
standing_reviews = (
    select(events)
    .where(
        events.c.kind == "review",
        ~exists().where(
            _undo.c.student == events.c.student,
            _undo.c.kind == "undo",
            _undo.c.subject == events.c.subject,
            _undo.c.outcome == events.c.key,
        ),
    )
    .subquery("standing_reviews")
)

_FIELDS = ("key", "at", "kind", "subject", "outcome", "detail")
_GIVEN = {name: bindparam(name, type_=events.c[name].type) for name in ("student", *_FIELDS)}
_THEIRS = events.c.student == _GIVEN["student"]
_SAME_KEY = events.c.key == _GIVEN["key"]
_SELECT = select(*(events.c[name] for name in _FIELDS)).where(_THEIRS)
_FIND = _SELECT.where(_SAME_KEY)
_COUNT = select(func.coalesce(func.max(events.c.number), 0)).where(_THEIRS)
_APPEND = (
    insert(events)
    .from_select(
        ["number", *_GIVEN],
        select(_COUNT.scalar_subquery() + 1, *_GIVEN.values()).where(
            ~exists().where(_THEIRS, _SAME_KEY)
        ),
    )
    .returning(events.c.number)
)


def append(connection: Connection, student: int, event: Event) -> bool:
    """Record an event of a locked student. False if its key has been seen before."""
    number = connection.execute(_APPEND, _row(student, event)).scalar()
    _check_room(number or 0)
    return number is not None


def extend(connection: Connection, student: int, offered: Iterable[Event]) -> list[Event]:
    """Like `append`, for a whole history. Returns the events that were new."""
    seen = set(connection.scalars(select(events.c.key).where(events.c.student == student)))
    fresh = list({event.key: event for event in offered if event.key not in seen}.values())
    if fresh:
        _check_room(len(seen) + len(fresh))
        numbered = enumerate(fresh, start=count(connection, student) + 1)
        rows = [_row(student, event) | {"number": number} for number, event in numbered]
        connection.execute(insert(events), rows)
    return fresh


def find(connection: Connection, student: int, key: str) -> Event | None:
    row = connection.execute(_FIND, {"student": student, "key": key}).first()
    return None if row is None else Event(*row)


def of(
    connection: Connection,
    student: int,
    kinds: Collection[str] | None = None,
    subject: str | None = None,
) -> list[Event]:
    """A student's events by time and then key: an order that merging and importing preserve."""
    query = _SELECT
    if kinds is not None:
        query = query.where(events.c.kind.in_(kinds))
    if subject is not None:
        query = query.where(events.c.subject == subject)
    found = [Event(*row) for row in connection.execute(query, {"student": student})]
    # Sorted here because the databases collate text differently.
    return sorted(found, key=lambda event: (event.at, event.key))


def count(connection: Connection, student: int) -> int:
    total: int = connection.execute(_COUNT, {"student": student}).scalar_one()
    return total


def _row(student: int, event: Event) -> dict[str, Any]:
    return {"student": student} | {name: getattr(event, name) for name in _FIELDS}


def _check_room(total: int) -> None:
    if total > MAX_EVENTS:
        raise LimitError(
            f"One student's history can hold {MAX_EVENTS:,} entries, and this would go past that. "
            "Everything saved so far is kept. To go on, export your data and then delete it."
        )
