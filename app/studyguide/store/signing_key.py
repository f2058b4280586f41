"""A random key that every server on one store shares, for signing cookies."""

import secrets

from studyguide.store import facts
from studyguide.store.database import Database
from studyguide.store.locks import hold

FACT = "signing key"


def signing_key(database: Database) -> str:
    """The store's key, which is made the first time that it is asked for."""
    with database.read() as connection:
        if key := facts.get(connection, FACT):
            return key
    with database.write() as connection:
        hold(connection, FACT)
        key = facts.get(connection, FACT) or secrets.token_hex(32)  # another server may be first
        facts.put(connection, FACT, key)
    return key
