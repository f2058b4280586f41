"""The instructor has no password: whoever can run `studyguide login` gets a one-time link."""

import secrets
from datetime import datetime, timedelta

from studyguide.store import logins
from studyguide.store.database import Database

LINK_LIFETIME = timedelta(minutes=15)
LOGIN_LIFETIME = timedelta(days=7)


def issue_link(database: Database, now: datetime) -> str:
    """The secret of a new one-time link."""
    token = secrets.token_urlsafe(32)
    with database.write() as connection:
        logins.add(connection, logins.login_links, token, now, now + LINK_LIFETIME)
    return token


def link_works(database: Database, link_token: str, now: datetime) -> bool:
    with database.read() as connection:
        return logins.is_live(connection, logins.login_links, link_token, now)


def log_in(database: Database, link_token: str, now: datetime) -> str | None:
    """Use up a link, and return the new login's token."""
    if not link_works(database, link_token, now):  # guesses never queue for the write lock
        return None
    token = secrets.token_urlsafe(32)
    with database.write() as connection:
        if not logins.take(connection, logins.login_links, link_token, now):
            return None
        logins.add(connection, logins.logins, token, now, now + LOGIN_LIFETIME)
    return token


def is_logged_in(database: Database, token: str, now: datetime) -> bool:
    with database.read() as connection:
        return logins.is_live(connection, logins.logins, token, now)


def log_out(database: Database, token: str, now: datetime) -> None:
    with database.write() as connection:
        logins.take(connection, logins.logins, token, now)
