"""Students, who have no name or account: only the devices whose cookies point to them."""

from datetime import datetime

from sqlalchemy import (
    Column,
    Connection,
    ForeignKey,
    Integer,
    String,
    Table,
    bindparam,
    delete,
    func,
    insert,
    select,
    update,
)

from studyguide.fingerprints import digest
from studyguide.store import capacity
from studyguide.store.errors import LimitError
from studyguide.store.locks import hold
from studyguide.store.schema import UTCDateTime, metadata

students = Table(
    "students",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("created_at", UTCDateTime, nullable=False),
    sqlite_autoincrement=True,  # a deleted student's number is never given to another
)

devices = Table(
    "devices",
    metadata,
    Column("token_hash", String(64), primary_key=True),
    Column("student", ForeignKey(students.c.id, ondelete="CASCADE"), nullable=False, index=True),
)

_FIND = select(devices.c.student).where(devices.c.token_hash == bindparam("hash"))
_LOCK = select(students.c.id).where(students.c.id == _FIND.scalar_subquery()).with_for_update()
_COUNT = select(func.count()).select_from(students)
_ENROL = insert(students).returning(students.c.id)
_ADD_DEVICE = insert(devices)


def find(connection: Connection, token: str) -> int | None:
    """The student whose cookie this is, if they have ever saved anything."""
    return connection.execute(_FIND, {"hash": digest(token)}).scalar()


def lock(connection: Connection, token: str) -> int | None:
    """Like `find`, but the student's other writes wait until this one ends."""
    student: int | None = connection.execute(_LOCK, {"hash": digest(token)}).scalar()
    if student is None:
        # Another write may be enrolling this token, or merging its student into another.
        hold_register(connection)
        student = connection.execute(_LOCK, {"hash": digest(token)}).scalar()
    return student


def enrol(connection: Connection, token: str, now: datetime) -> int:
    """Like `lock`, but a new visitor becomes a student, if the course has room."""
    student = lock(connection, token)
    if student is None:
        if count(connection) >= capacity.of(connection).students or capacity.is_crowded(connection):
            raise LimitError(
                "This course has no room to save progress for new students. You can still read "
                "everything. Ask your instructor to raise the limit."
            )
        student = connection.execute(_ENROL, {"created_at": now}).scalar_one()
        add_device(connection, student, token)
    return student


def lock_number(connection: Connection, student: int) -> bool:
    """False if the student has gone."""
    theirs = select(students.c.id).where(students.c.id == student).with_for_update()
    return connection.scalar(theirs) is not None


def hold_register(connection: Connection) -> None:
    """Keep others from enrolling or merging students. Call it before locking any student."""
    hold(connection, "students")


def count(connection: Connection) -> int:
    return connection.execute(_COUNT).scalar_one()


def remove(connection: Connection, student: int) -> None:
    """Delete a student and, by cascade, everything stored about them."""
    connection.execute(delete(students).where(students.c.id == student))


def add_device(connection: Connection, student: int, token: str) -> None:
    connection.execute(_ADD_DEVICE, {"token_hash": digest(token), "student": student})


def count_devices(connection: Connection, student: int) -> int:
    return connection.execute(select(func.count()).where(devices.c.student == student)).scalar_one()


def device_hashes(connection: Connection, student: int) -> list[str]:
    theirs = select(devices.c.token_hash).where(devices.c.student == student)
    return sorted(connection.scalars(theirs))


def move_devices(connection: Connection, source: int, target: int) -> None:
    connection.execute(update(devices).where(devices.c.student == source).values(student=target))


def remove_device(connection: Connection, token: str) -> None:
    connection.execute(delete(devices).where(devices.c.token_hash == digest(token)))


def remove_other_devices(connection: Connection, student: int, token: str) -> None:
    others = (devices.c.student == student) & (devices.c.token_hash != digest(token))
    connection.execute(delete(devices).where(others))
