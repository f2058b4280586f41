"""Links that let a second device join a student. A student has at most one at a time."""

from datetime import datetime

from sqlalchemy import Column, Connection, ForeignKey, String, Table, delete, insert, select

from studyguide.store.schema import Moment, digest, metadata
from studyguide.store.students import students

pairings = Table(
    "pairings",
    metadata,
    Column("student", ForeignKey(students.c.id, ondelete="CASCADE"), primary_key=True),
    Column("secret_hash", String(64), nullable=False, unique=True),
    Column("expires_at", Moment, nullable=False),
)


def offer(connection: Connection, student: int, secret: str, expires_at: datetime) -> None:
    withdraw(connection, student)
    link = {"student": student, "secret_hash": digest(secret), "expires_at": expires_at}
    connection.execute(insert(pairings), link)


def owner(connection: Connection, secret: str, now: datetime) -> int | None:
    """The student who offered this link, while it is still good."""
    is_good = (pairings.c.secret_hash == digest(secret)) & (pairings.c.expires_at > now)
    return connection.execute(select(pairings.c.student).where(is_good)).scalar()


def withdraw(connection: Connection, student: int) -> None:
    connection.execute(delete(pairings).where(pairings.c.student == student))
