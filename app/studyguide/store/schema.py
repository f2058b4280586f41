"""The registry of tables, and the column types that behave alike on SQLite and PostgreSQL.

Each table is declared in the module that queries it. A change to one needs a migration.
"""

from collections.abc import Iterable
from datetime import UTC, datetime

from sqlalchemy import Connection, DateTime, Dialect, MetaData, Table, Text, TypeDecorator
from sqlalchemy.dialects import postgresql, sqlite

# Named constraints, because a migration can only alter what it can name.
metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)


class UTCDateTime(TypeDecorator[datetime]):
    """An aware datetime, stored and returned in UTC. SQLite by itself would drop the zone."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        if value is None:
            return None
        return value.astimezone(UTC) if value.tzinfo else value.replace(tzinfo=UTC)


class UserText(TypeDecorator[str]):
    """Text from outside. PostgreSQL refuses the NUL character, so neither database is sent it."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and value.replace("\0", "\ufffd")


def upsert(connection: Connection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that has `on_conflict_do_update` and `on_conflict_do_nothing`."""
    if connection.dialect.name == "sqlite":
        return sqlite.insert(table)
    return postgresql.insert(table)


def batched(values: Iterable[str]) -> list[list[str]]:
    """For `IN (…)`: both databases limit how many values a statement may carry."""
    listed = list(values)
    return [listed[start : start + 5_000] for start in range(0, len(listed), 5_000)]
