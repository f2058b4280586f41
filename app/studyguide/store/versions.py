"""The editor's history: earlier versions of the course's files, and the log of renames.

Both are rows of one table, numbered in one sequence, so it is known which renames came after a
version.
"""

import zlib
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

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

from studyguide.store.schema import UserText, UTCDateTime, metadata

RECENT = 50  # versions of one file that are all kept
EARLIER_DAYS = 50  # before those, the last version of each of this many days
MOST_BYTES = 200_000_000  # compressed, over all files

# These stand in for a path, on rows that are no file's. No file in the editor starts with a dot.
RENAMES = ".renames"
FORMER_SLUGS = ".former-slugs"

Event = Literal[
    "saved",
    "found",  # written by another program
    "deleted",
    "deleted unpublished",  # while the project's settings withheld it
    "restored",  # a deletion that has been undone
    "renaming",  # in the log: begun, and not yet finished
    "renamed",
]
DELETIONS = ("deleted", "deleted unpublished")

file_versions = Table(
    "file_versions",
    metadata,
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("path", UserText, nullable=False, index=True),
    Column("at", UTCDateTime, nullable=False),
    Column("event", UserText, nullable=False),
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
    event: Event


def add(connection: Connection, path: str, content: bytes, event: Event, now: datetime) -> Version:
    """Add a version. The caller must hold the editor's lock, so that numbers cannot clash."""
    last = connection.execute(select(func.max(_row.number))).scalar() or 0
    packed = zlib.compress(content, 1)
    row = {"path": path, "at": now, "event": event, "size": len(packed), "compressed": packed}
    connection.execute(insert(file_versions).values(number=last + 1, **row))
    _thin(connection, path)
    _fit(connection)
    return Version(last + 1, path, now, event)


def amend(connection: Connection, version: Version, event: Event, content: bytes) -> None:
    """Change a version's event and content, keeping its place in the sequence."""
    packed = zlib.compress(content, 1)
    row = {"event": event, "size": len(packed), "compressed": packed}
    connection.execute(update(file_versions).where(_row.number == version.number).values(row))


def remove(connection: Connection, version: Version) -> None:
    connection.execute(delete(file_versions).where(_row.number == version.number))


def of(connection: Connection, path: str) -> list[Version]:
    """The versions of one file, newest first."""
    return [Version(*row) for row in connection.execute(_NEWEST_FIRST.where(_row.path == path))]


def last_of_each(connection: Connection) -> list[Version]:
    last = _row.number.in_(select(func.max(_row.number)).group_by(_row.path))
    return [Version(*row) for row in connection.execute(_NEWEST_FIRST.where(last))]


def first_of_each(connection: Connection) -> dict[str, Version]:
    first = _row.number.in_(select(func.min(_row.number)).group_by(_row.path))
    return {row.path: Version(*row) for row in connection.execute(_NEWEST_FIRST.where(first))}


def deletions(connection: Connection) -> list[Version]:
    found = _NEWEST_FIRST.where(_row.event.in_(DELETIONS))
    return [Version(*row) for row in connection.execute(found)]


def content(connection: Connection, version: Version) -> bytes:
    found = select(_row.compressed).where(_row.number == version.number)
    return zlib.decompress(connection.execute(found).scalar_one())


def move(connection: Connection, old: str, new: str) -> None:
    """Move a file's history, but not that of a deleted file which had the name before it."""
    deleted = [version.number for version in of(connection, old) if version.event in DELETIONS]
    own = (_row.path == old) & (_row.number > max(deleted, default=0))
    connection.execute(update(file_versions).where(own).values(path=new))


def _thin(connection: Connection, path: str) -> None:
    """Of the edits before the most recent, keep only the last of each day."""
    earlier = [each for each in of(connection, path)[RECENT:] if each.event in ("saved", "found")]
    last_of_day = {version.at.date(): version.number for version in reversed(earlier)}
    kept = sorted(last_of_day.values())[-EARLIER_DAYS:]
    if dropped := {version.number for version in earlier}.difference(kept):
        connection.execute(delete(file_versions).where(_row.number.in_(dropped)))


def _fit(connection: Connection) -> None:
    """Drop the oldest versions, of any file, until the rest fit in `MOST_BYTES`."""
    so_far = func.sum(_row.size).over(order_by=_row.number.desc()).label("so_far")
    totals = select(_row.number, so_far).subquery()
    too_old = select(totals.c.number).where(totals.c.so_far > MOST_BYTES)
    connection.execute(delete(file_versions).where(_row.number.in_(too_old)))
