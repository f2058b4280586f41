"""Students' notes about errors in the course. They are not linked to anyone's progress."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Boolean, Column, Connection, String, Table, delete, func, select, update

from studyguide.fingerprints import digest
from studyguide.store.errors import LimitError
from studyguide.store.locks import hold
from studyguide.store.schema import UserText, UTCDateTime, metadata, upsert

MAX_REPORTS = 2_000
MAX_OPEN_FROM_ONE = 30


@dataclass(frozen=True, slots=True)
class Note:
    id: str
    sender: str  # tells one sender from another, and nothing else
    at: datetime
    lecture: str
    card: str
    about: str
    note: str
    dealt_with: bool


reports = Table(
    "reports",
    metadata,
    Column("id", UserText, primary_key=True),
    Column("sender", String(64), nullable=False),
    Column("at", UTCDateTime, nullable=False),
    Column("lecture", UserText, nullable=False),
    Column("card", UserText, nullable=False),
    Column("about", UserText, nullable=False),
    Column("note", UserText, nullable=False),
    Column("dealt_with", Boolean, nullable=False),
)


def add(
    connection: Connection,
    token: str,
    now: datetime,
    *,
    lecture: str,
    card: str,
    about: str,
    note: str,
) -> None:
    """The same note from the same visitor is kept once; sending it again reopens it."""
    hold(connection, "reports")
    sender = digest(f"report {token}")
    id_ = digest(ascii((sender, lecture, card, about, note)))
    row = {"id": id_, "sender": sender, "at": now, "lecture": lecture, "card": card}
    connection.execute(
        upsert(connection, reports)
        .values(**row, about=about, note=note, dealt_with=False)
        .on_conflict_do_update(index_elements=["id"], set_={"dealt_with": False})
    )
    still_open = select(func.count()).where(reports.c.sender == sender, ~reports.c.dealt_with)
    if connection.execute(still_open).scalar_one() > MAX_OPEN_FROM_ONE:
        raise LimitError(
            f"You have {MAX_OPEN_FROM_ONE} notes waiting already. "
            "Send this one when your instructor has dealt with some."
        )
    if connection.execute(select(func.count()).select_from(reports)).scalar_one() > MAX_REPORTS:
        _forget_oldest_dealt_with(connection)


def everything(connection: Connection) -> list[Note]:
    """Newest first."""
    rows = connection.execute(select(reports).order_by(reports.c.at.desc(), reports.c.id))
    return [Note(*row) for row in rows]


def set_dealt_with(connection: Connection, ids: list[str], dealt_with: bool) -> None:
    connection.execute(update(reports).where(reports.c.id.in_(ids)).values(dealt_with=dealt_with))


def _forget_oldest_dealt_with(connection: Connection) -> None:
    oldest = select(reports.c.id).where(reports.c.dealt_with).order_by(reports.c.at).limit(1)
    if not connection.execute(delete(reports).where(reports.c.id.in_(oldest))).rowcount:
        raise LimitError("The instructor's list of notes is full. Please tell them another way.")
