"""Earlier versions of the course's files, as the bytes that were on disk."""

import zlib
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import (
    Column,
    Connection,
    Integer,
    LargeBinary,
    Table,
    delete,
    func,
    insert,
    select,
    update,
)

from studyguide.store.schema import Moment, Words, metadata

RECENT = 50  # versions of one file that are all kept
EARLIER_DAYS = 50  # before those, the last version of each of this many days
MOST_BYTES = 200_000_000  # compressed, over all files

file_versions = Table(
    "file_versions",
    metadata,
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("path", Words, nullable=False, index=True),
    Column("at", Moment, nullable=False),
    Column("event", Words, nullable=False),
    Column("size", Integer, nullable=False),
    Column("compressed", LargeBinary, nullable=False),
)
_row = file_versions.c
_NEWEST_FIRST = select(_row.number, _row.path, _row.at, _row.event).order_by(_row.number.desc())


@dataclass(frozen=True, slots=True)
class Version:
    number: int
    path: str
    at: datetime
    event: str  # saved, found (written by another program) or deleted


def add(connection: Connection, path: str, content: bytes, event: str, now: datetime) -> None:
    """The caller holds the editor's lock, which is what makes the next number safe to take."""
    last = connection.execute(select(func.max(_row.number))).scalar() or 0
    packed = zlib.compress(content, 1)
    row = {"path": path, "at": now, "event": event, "size": len(packed), "compressed": packed}
    connection.execute(insert(file_versions).values(number=last + 1, **row))
    _thin(connection, path)
    _fit(connection)


def of(connection: Connection, path: str) -> list[Version]:
    """Newest first."""
    return [Version(*row) for row in connection.execute(_NEWEST_FIRST.where(_row.path == path))]


def last_of_each(connection: Connection) -> list[Version]:
    last = _row.number.in_(select(func.max(_row.number)).group_by(_row.path))
    return [Version(*row) for row in connection.execute(_NEWEST_FIRST.where(last))]


def content(connection: Connection, version: Version) -> bytes:
    found = select(_row.compressed).where(_row.number == version.number)
    return zlib.decompress(connection.execute(found).scalar_one())


def move(connection: Connection, old: str, new: str) -> None:
    connection.execute(update(file_versions).where(_row.path == old).values(path=new))


def _thin(connection: Connection, path: str) -> None:
    earlier = of(connection, path)[RECENT:]
    last_of_day = {version.at.date(): version.number for version in reversed(earlier)}
    kept = sorted(last_of_day.values())[-EARLIER_DAYS:]
    if dropped := {version.number for version in earlier}.difference(kept):
        connection.execute(delete(file_versions).where(_row.number.in_(dropped)))


def _fit(connection: Connection) -> None:
    so_far = func.sum(_row.size).over(order_by=_row.number.desc()).label("so_far")
    totals = select(_row.number, so_far).subquery()
    too_old = select(totals.c.number).where(totals.c.so_far > MOST_BYTES)
    connection.execute(delete(file_versions).where(_row.number.in_(too_old)))
