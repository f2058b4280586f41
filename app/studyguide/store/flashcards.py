"""Every flashcard the course has had, under its permanent id, as it was last worded."""

from collections.abc import Mapping, Set
from typing import NamedTuple

from sqlalchemy import Boolean, Column, Connection, String, Table, exists, select

from studyguide.store.events import events
from studyguide.store.schema import Words, in_handfuls, metadata, upsert


class Wording(NamedTuple):
    question: str
    answer: str
    lecture: str
    label: str | None = None  # the instructor's `Id:` line


class Record(NamedTuple):
    wording: Wording
    present: bool = True  # False once it has left the course, to which it may return


flashcards = Table(
    "flashcards",
    metadata,
    Column("id", String(64), primary_key=True),
    Column("question", Words, nullable=False),
    Column("answer", Words, nullable=False),
    Column("lecture", Words, nullable=False),
    Column("label", Words),
    Column("present", Boolean, nullable=False),
)


def records(connection: Connection, leaving_out: Set[str] = frozenset()) -> dict[str, Record]:
    queries = [select(flashcards)]
    if leaving_out:  # which is nearly all of them, so it pays to read the ids first
        wanted = set(connection.scalars(select(flashcards.c.id)).all()) - leaving_out
        queries = [queries[0].where(flashcards.c.id.in_(some)) for some in in_handfuls(wanted)]
    rows = (row for query in queries for row in connection.execute(query).all())
    return {
        flashcard_id: Record(Wording(question, answer, lecture, label), present)
        for flashcard_id, question, answer, lecture, label, present in rows
    }


def save(connection: Connection, changed: Mapping[str, Record]) -> None:
    if not changed:
        return
    statement = upsert(connection, flashcards)
    updates = {name: statement.excluded[name] for name in (*Wording._fields, "present")}
    rows = [
        {"id": flashcard_id, "present": record.present, **record.wording._asdict()}
        for flashcard_id, record in changed.items()
    ]
    connection.execute(statement.on_conflict_do_update(index_elements=["id"], set_=updates), rows)


def has_existed(connection: Connection, flashcard_id: str) -> bool:
    """Whether this id has ever been in the course, even if it has since been removed."""
    return bool(connection.scalar(select(exists().where(flashcards.c.id == flashcard_id))))


def reviewed(connection: Connection) -> set[str]:
    """The ids that anyone has reviewed. Reads the whole log, so ask rarely."""
    subjects = select(events.c.subject).where(events.c.kind == "review").distinct()
    return set(connection.scalars(subjects))
