"""Links that let another device join a student. A student has at most one at a time."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import (
    Boolean,
    Column,
    Connection,
    ForeignKey,
    String,
    Table,
    delete,
    insert,
    select,
)

from studyguide.fingerprints import digest
from studyguide.store.schema import UTCDateTime, metadata
from studyguide.store.students import students


class Pairing(NamedTuple):
    student: int
    expires_at: datetime
    used: bool  # kept after use, so that a second click on Join is not told that it failed


pairings = Table(
    "pairings",
    metadata,
    Column("student", ForeignKey(students.c.id, ondelete="CASCADE"), primary_key=True),
    Column("secret_hash", String(64), nullable=False, unique=True),
    Column("expires_at", UTCDateTime, nullable=False),
    Column("used", Boolean, nullable=False),
)


def replace(connection: Connection, secret: str, pairing: Pairing) -> None:
    withdraw(connection, pairing.student)
    connection.execute(insert(pairings), {"secret_hash": digest(secret), **pairing._asdict()})


def find(connection: Connection, secret: str, now: datetime) -> Pairing | None:
    """The link with this secret, used or not, until it expires."""
    found = select(*(pairings.c[name] for name in Pairing._fields)).where(
        pairings.c.secret_hash == digest(secret), pairings.c.expires_at > now
    )
    row = connection.execute(found).first()
    return None if row is None else Pairing(*row)


def withdraw(connection: Connection, student: int) -> None:
    connection.execute(delete(pairings).where(pairings.c.student == student))
