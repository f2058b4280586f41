"""The instructor's one-time links and logins. Only a hash of each secret is stored."""

from datetime import datetime

from sqlalchemy import Column, Connection, String, Table, delete, insert, select

from studyguide.fingerprints import digest
from studyguide.store.schema import UTCDateTime, metadata

login_links = Table(
    "login_links",
    metadata,
    Column("token_hash", String(64), primary_key=True),
    Column("expires_at", UTCDateTime, nullable=False),
)

logins = Table(
    "logins",
    metadata,
    Column("token_hash", String(64), primary_key=True),
    Column("expires_at", UTCDateTime, nullable=False),
)


def add(connection: Connection, table: Table, token: str, now: datetime, until: datetime) -> None:
    """Add a link or a login, and clear away the expired ones."""
    connection.execute(delete(table).where(table.c.expires_at <= now))
    connection.execute(insert(table).values(token_hash=digest(token), expires_at=until))


def is_live(connection: Connection, table: Table, token: str, now: datetime) -> bool:
    live = select(table).where(table.c.token_hash == digest(token), table.c.expires_at > now)
    return connection.execute(live).first() is not None


def take(connection: Connection, table: Table, token: str, now: datetime) -> bool:
    """Remove a live link or login. Of several who try at once, exactly one is told True."""
    live = delete(table).where(table.c.token_hash == digest(token), table.c.expires_at > now)
    return connection.execute(live).rowcount == 1
