"""Everything with a permanent id that the course has ever had, as it was last worded."""

from collections.abc import Mapping, Set
from typing import Literal, NamedTuple

from sqlalchemy import JSON, Boolean, Column, Connection, Table, exists, select

from studyguide.store.schema import UserText, batched, metadata, upsert

Kind = Literal["flashcard", "problem", "part", "reply", "card"]


class Wording(NamedTuple):
    """The text by which something is recognised after an edit."""

    question: str  # or a card's heading, or a reply's answer
    answer: str  # or a card's text, or a reply's explanation
    lecture: str  # its slug; for a part or a reply, its problem's id
    label: str | None = None  # an id that the instructor typed


class Record(NamedTuple):
    wording: Wording
    present: bool = True  # False once it has left the course, to which it may return
    # What it was in a withdrawn lecture, which takes the id back if it is published again.
    withdrawn: Wording | None = None


wordings = Table(
    "wordings",
    metadata,
    Column("kind", UserText, primary_key=True),
    Column("id", UserText, primary_key=True),
    Column("question", UserText, nullable=False),
    Column("answer", UserText, nullable=False),
    Column("lecture", UserText, nullable=False),
    Column("label", UserText),
    Column("present", Boolean, nullable=False),
    Column("withdrawn", JSON(none_as_null=True)),
)


def records(
    connection: Connection, kind: Kind, leaving_out: Set[str] = frozenset()
) -> dict[str, Record]:
    of_kind = wordings.c.kind == kind
    queries = [select(wordings).where(of_kind)]
    if leaving_out:  # which is nearly all of them, so it pays to read the ids first
        wanted = set(connection.scalars(select(wordings.c.id).where(of_kind))) - leaving_out
        queries = [queries[0].where(wordings.c.id.in_(some)) for some in batched(wanted)]
    rows = (row for query in queries for row in connection.execute(query).all())
    return {
        id_: Record(Wording(*wording), present, Wording(*withdrawn) if withdrawn else None)
        for _, id_, *wording, present, withdrawn in rows
    }


def save(connection: Connection, kind: Kind, changed: Mapping[str, Record]) -> None:
    if not changed:
        return
    statement = upsert(connection, wordings)
    updates = {name: statement.excluded[name] for name in (*Wording._fields, *Record._fields[1:])}
    rows = [
        {"kind": kind, "id": id_, "present": present, "withdrawn": withdrawn and list(withdrawn)}
        | wording._asdict()
        for id_, (wording, present, withdrawn) in changed.items()
    ]
    keyed = statement.on_conflict_do_update(index_elements=["kind", "id"], set_=updates)
    connection.execute(keyed, rows)


def has_existed(connection: Connection, kind: Kind, id_: str) -> bool:
    """Whether this id has ever been in the course, even if it has since been removed."""
    found = exists().where(wordings.c.kind == kind, wordings.c.id == id_)
    return bool(connection.scalar(select(found)))
