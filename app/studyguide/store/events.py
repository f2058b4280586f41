"""The append-only log of what each student did. Scores and schedules derive from it."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cache
from typing import Any

import orjson
from sqlalchemy import (
    JSON,
    Column,
    Connection,
    Executable,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
    UniqueConstraint,
    bindparam,
    cast,
    exists,
    func,
    insert,
    literal,
    select,
)

from studyguide.store import capacity
from studyguide.store.errors import LimitError
from studyguide.store.schema import UserText, UTCDateTime, batched, metadata
from studyguide.store.students import students

# For one student: 200 a day for a year, and few enough that their export can be imported.
MAX_EVENTS = 75_000
MAX_DETAIL_BYTES = 10_000_000
MAX_ON_ONE_SUBJECT = 10_000  # they are replayed together, while other writers wait
INSTANT = timedelta(microseconds=1)  # enough to put one event after another
MEASURE_EVERY = 100  # of a student's events: too costly to weigh the database at each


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
    Column("key", UserText, nullable=False),
    Column("at", UTCDateTime, nullable=False),
    Column("kind", UserText, nullable=False),
    Column("subject", UserText, nullable=False),
    Column("outcome", UserText, nullable=False),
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
_HAS = select(events.c.number).where(_THEIRS, _SAME_KEY)
_FIRST_KEY = select(events.c.key).where(_THEIRS, events.c.number == 1)
_COUNT = select(func.coalesce(func.max(events.c.number), 0)).where(_THEIRS)
_SIZE = func.length(cast(events.c.detail, Text))
_DETAIL_BYTES = select(func.coalesce(func.sum(_SIZE), 0)).where(_THEIRS)
_BY_SUBJECT = select(events.c.subject, func.count()).where(_THEIRS).group_by(events.c.subject)
_SEEN = select(events.c.key).where(_THEIRS, events.c.key.in_(bindparam("keys", expanding=True)))
_INSERT = insert(events)
_APPEND = _INSERT.from_select(
    ["number", *_GIVEN],
    select(_COUNT.scalar_subquery() + 1, *_GIVEN.values()).where(
        ~exists().where(_THEIRS, _SAME_KEY)
    ),
).returning(events.c.number)


def append(connection: Connection, student: int, event: Event) -> bool:
    """Record an event of a locked student. False if its key has been seen before."""
    number = connection.execute(_APPEND, _row(student, event)).scalar()
    _check_count(number or 0)
    if number and number % MEASURE_EVERY == 0:
        capacity.require_room(connection)
    return number is not None


def extend(connection: Connection, student: int, offered: Collection[Event]) -> list[Event]:
    """Like `append`, for some thousands at once. Returns the events that were new."""
    fresh = _unseen(connection, student, offered)
    last = count(connection, student)
    _check_count(last + len(fresh))
    if rows := [_row(student, event) | {"number": n} for n, event in enumerate(fresh, last + 1)]:
        connection.execute(_INSERT, rows)
    return fresh


def admit(connection: Connection, student: int | None, offered: Collection[Event]) -> list[Event]:
    """What is new in a history from outside, unless it would make the student's too large."""
    fresh, size = list(offered), 0
    held: Counter[str] = Counter()
    if student is not None:
        fresh = _unseen(connection, student, offered)
        held.update(
            {row[0]: row[1] for row in connection.execute(_BY_SUBJECT, {"student": student})}
        )
        size = connection.execute(_DETAIL_BYTES, {"student": student}).scalar_one()
    if not fresh:
        return []
    capacity.require_room(connection, capacity.OPEN_TO_ALL)
    _check_count(held.total() + len(fresh))
    added = Counter(event.subject for event in fresh)
    if any(held[subject] + added[subject] > MAX_ON_ONE_SUBJECT for subject in added):
        raise LimitError(
            f"A history can bring up to {MAX_ON_ONE_SUBJECT:,} entries on one flashcard or problem."
        )
    if size + sum(len(orjson.dumps(event.detail)) for event in fresh) > MAX_DETAIL_BYTES:
        raise LimitError("That is more detail than one student's history can hold.")
    return fresh


def find(connection: Connection, student: int, key: str) -> Event | None:
    row = connection.execute(_FIND, {"student": student, "key": key}).first()
    return None if row is None else Event(*row)


def has(connection: Connection, student: int, key: str) -> bool:
    return connection.execute(_HAS, {"student": student, "key": key}).first() is not None


def first_key(connection: Connection, student: int) -> str:
    """The key of the event that arrived first, or "" if there is none."""
    return connection.execute(_FIRST_KEY, {"student": student}).scalar() or ""


def of(
    connection: Connection,
    student: int,
    kinds: Collection[str] | None = None,
    subject: str | None = None,
) -> list[Event]:
    """A student's events by time and then key: an order that merging and importing preserve."""
    query = _selection(None if kinds is None else tuple(kinds), subject is not None)
    rows = connection.execute(query, {"student": student, "subject": subject})
    found = [Event(*row) for row in rows]
    # Sorted here because the databases collate text differently.
    return sorted(found, key=lambda event: (event.at, event.key))


@cache
def _selection(kinds: tuple[str, ...] | None, on_one_subject: bool) -> Executable:
    """Built once, since building a query takes longer than running it."""
    query = _SELECT if kinds is None else _SELECT.where(events.c.kind.in_(map(literal, kinds)))
    return query.where(events.c.subject == bindparam("subject")) if on_one_subject else query


def revisions(connection: Connection, student: int, kinds: tuple[str, ...]) -> dict[str, Hashable]:
    """For each subject, a value that changes with its events of these kinds."""
    rows = connection.execute(_revisions(kinds), {"student": student}).all()
    return {subject: (number, key) for subject, number, key in rows}


@cache
def _revisions(kinds: tuple[str, ...]) -> Executable:
    # The key tells apart two logs of one length, as before and after a restore.
    summary = select(events.c.subject, func.count(), func.max(events.c.key))
    theirs = summary.where(_THEIRS, events.c.kind.in_(map(literal, kinds)))
    return theirs.group_by(events.c.subject)


def count(connection: Connection, student: int) -> int:
    total: int = connection.execute(_COUNT, {"student": student}).scalar_one()
    return total


def count_of_kind(connection: Connection, student: int, kind: str) -> int:
    theirs = select(func.count()).where(events.c.student == student, events.c.kind == kind)
    return connection.execute(theirs).scalar_one()


def standing_keys(connection: Connection, student: int) -> set[str]:
    """The keys of a student's reviews that have not been undone."""
    theirs = select(standing_reviews.c.key).where(standing_reviews.c.student == student)
    return set(connection.scalars(theirs))


def subjects(connection: Connection) -> set[str]:
    """The ids of all that anyone has worked on. This reads the whole log, so ask rarely."""
    return set(connection.scalars(select(events.c.subject).distinct()))


def _unseen(connection: Connection, student: int, offered: Iterable[Event]) -> list[Event]:
    by_key = {event.key: event for event in offered}
    for keys in batched(by_key):
        for key in connection.scalars(_SEEN, {"student": student, "keys": keys}):
            del by_key[key]
    return list(by_key.values())


def _row(student: int, event: Event) -> dict[str, Any]:
    return {"student": student} | {name: getattr(event, name) for name in _FIELDS}


def _check_count(total: int) -> None:
    if total > MAX_EVENTS:
        raise LimitError(
            f"One student's history can hold {MAX_EVENTS:,} entries, and this would go past that. "
            "Everything saved so far is kept. To go on, export your data and then delete it."
        )
