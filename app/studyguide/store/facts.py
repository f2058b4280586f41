"""Named facts about the store itself, such as which course folder it belongs to."""

from sqlalchemy import Column, Connection, Table, select

from studyguide.store.schema import UserText, metadata, upsert

facts = Table(
    "facts",
    metadata,
    Column("name", UserText, primary_key=True),
    Column("value", UserText, nullable=False),
)


def get(connection: Connection, name: str) -> str | None:
    return connection.execute(select(facts.c.value).where(facts.c.name == name)).scalar()


def put(connection: Connection, name: str, value: str) -> None:
    statement = upsert(connection, facts).values(name=name, value=value)
    connection.execute(
        statement.on_conflict_do_update(index_elements=["name"], set_={"value": value})
    )
