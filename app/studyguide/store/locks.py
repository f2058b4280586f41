"""Named locks, for writes that have no row to lock."""

from sqlalchemy import Connection, text

_HOLD = text("SELECT pg_advisory_xact_lock(hashtext(current_setting('search_path') || :name))")


def hold(connection: Connection, name: str) -> None:
    """Until this write ends, keep other writes to this course that hold `name` waiting."""
    if connection.dialect.name == "postgresql":  # SQLite has one writer at a time in any case
        connection.execute(_HOLD, {"name": name})
