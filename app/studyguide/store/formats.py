"""The version of the stored format."""

import importlib
import pkgutil

from sqlalchemy import Connection, inspect

from studyguide import store
from studyguide.store.schema import metadata


def stored(connection: Connection) -> str | None:
    return "0001" if inspect(connection).has_table("students") else None


def upgrade(connection: Connection) -> str | None:
    version = stored(connection)
    for module in pkgutil.iter_modules(store.__path__):
        importlib.import_module(f"{store.__name__}.{module.name}")
    metadata.create_all(connection)
    return version
