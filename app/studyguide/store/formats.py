"""Which format a database is in, and bringing it up to this release's."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import Column, Connection, MetaData, String, Table, insert, inspect, select

from studyguide.store.errors import StoreError
from studyguide.store.schema import metadata
from studyguide.store.tables import TABLES

MIGRATIONS = Path(__file__).with_name("migrations")
FORMATS = ("0001", "0002")  # oldest first

_stamp = Table("alembic_version", MetaData(), Column("version_num", String(32), primary_key=True))


def stored(connection: Connection) -> str | None:
    """None for an empty database. One that this release cannot use is refused."""
    tables = inspect(connection).get_table_names()
    if not tables:
        return None
    found = connection.scalar(select(_stamp)) if _stamp.name in tables else None
    if found is None:
        raise StoreError("It holds something other than studyguide's data, and was left as it is.")
    if found not in FORMATS:
        raise StoreError(
            f"It was written by a newer release of studyguide (format {found}; this one knows up "
            f"to {FORMATS[-1]}), and was left as it is. Upgrade studyguide to use it."
        )
    return str(found)


def is_current(found: str | None) -> bool:
    return found == FORMATS[-1]


def bring_up_to_date(connection: Connection) -> bool:
    """Within the caller's transaction, so a failure changes nothing. True if it was empty."""
    found = stored(connection)
    if found is None:
        metadata.create_all(connection, TABLES)
        _stamp.create(connection)
        connection.execute(insert(_stamp).values(version_num=FORMATS[-1]))
    elif not is_current(found):
        migrate(connection)
    return found is None


def migrate(connection: Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
