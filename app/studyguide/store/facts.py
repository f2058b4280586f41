"""Named facts about the store itself, such as which course folder it belongs to."""

from collections.abc import Mapping
from datetime import datetime

from sqlalchemy import Column, Connection, Table, bindparam, delete, select

from studyguide.fingerprints import digest
from studyguide.store.schema import UserText, metadata, upsert

facts = Table(
    "facts",
    metadata,
    Column("name", UserText, primary_key=True),
    Column("value", UserText, nullable=False),
)

PROBLEM = "problem "  # begins the name of a problem as a mock exam set it
_TICKET = "ticket "  # begins the name of a used ticket, whose value is when it expires

_VALUE = select(facts.c.value).where(facts.c.name == bindparam("name"))
_HELD = select(facts.c.name).where(facts.c.name.in_(bindparam("names", expanding=True)))


def get(connection: Connection, name: str) -> str | None:
    return connection.execute(_VALUE, {"name": name}).scalar()


def put(connection: Connection, name: str, value: str) -> None:
    statement = upsert(connection, facts).values(name=name, value=value)
    connection.execute(
        statement.on_conflict_do_update(index_elements=["name"], set_={"value": value})
    )


def put_missing(connection: Connection, values: Mapping[str, str]) -> None:
    """For facts that never change, so that those already held cost no write."""
    held = connection.scalars(_HELD, {"names": list(values)})
    # In order, or two writers could each wait for a row that the other has added.
    for name in sorted(values.keys() - set(held)):
        put(connection, name, values[name])


def use_ticket(connection: Connection, ticket: str, expires: int, now: datetime) -> bool:
    """Records a ticket as used, or returns False if it already was. Expired ones are forgotten."""
    has_expired = facts.c.value <= f"{int(now.timestamp()):012}"
    connection.execute(delete(facts).where(facts.c.name.startswith(_TICKET), has_expired))
    name = _TICKET + digest(ticket)
    if get(connection, name):
        return False
    put(connection, name, f"{expires:012}")
    return True


def forget_problems(connection: Connection) -> None:
    connection.execute(delete(facts).where(facts.c.name.startswith(PROBLEM)))
