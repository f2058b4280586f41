"""Which course folder each store belongs to, as recorded in the store itself."""

import json
from contextlib import closing, suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from sqlalchemy import Connection, inspect, select
from sqlalchemy.exc import DBAPIError

from studyguide.store import facts
from studyguide.store.database import Database, backend_at
from studyguide.store.errors import StoreError
from studyguide.store.events import events
from studyguide.store.locks import hold
from studyguide.store.postgres import SCHEMA_PREFIX, PostgreSQL
from studyguide.store.sqlite import FILE_NAME, SQLite

FACT = "owner"


@dataclass(frozen=True, slots=True)
class Owner:
    """A course folder, as it was when it was last served."""

    store: str  # the name of its store, which works as an `id` in course.toml
    browser_key: str  # keeps apart what browsers store for it
    has_id: bool
    host: str
    path: str  # as it was given, so perhaps a symbolic link
    inode: int
    lines: list[str]  # fingerprints of some lines of its lectures


def get(connection: Connection) -> Owner | None:
    recorded = facts.get(connection, FACT)
    return Owner(**json.loads(recorded)) if recorded else None


def put(connection: Connection, owner: Owner) -> None:
    facts.put(connection, FACT, json.dumps(asdict(owner)))


def claim(connection: Connection, owner: Owner) -> Owner:
    """Record `owner` unless the store has one already. Returns whichever it now has."""
    hold(connection, FACT)
    if existing := get(connection):
        return existing
    put(connection, owner)
    return owner


def attempted_problems(connection: Connection) -> set[str]:
    """The ids of the problems that students have tried, which hint at an unrecorded owner."""
    attempted = select(events.c.subject).where(events.c.kind == "attempt").distinct()
    return set(connection.scalars(attempted))


def of_every_store(url: str | None, data_root: Path) -> list[Owner]:
    """The owners of the stores at `url`, or else in the data folder. Nothing is migrated.

    A store that cannot be read is passed over, so that one course's fault stops no other.
    """
    if url:
        backends = [backend_at(url, "")]
    else:
        backends = [SQLite(file) for file in sorted(data_root.glob(f"*/{FILE_NAME}"))]
    found = []
    for backend in backends:
        with suppress(StoreError, DBAPIError), closing(Database(backend)) as database:
            for schema in _schemas(database):
                with suppress(DBAPIError), database.read() as connection:
                    connection.execution_options(schema_translate_map={None: schema})
                    if inspect(connection).has_table(facts.facts.name, schema):
                        found.append(get(connection))
    return [owner for owner in found if owner]


def _schemas(database: Database) -> list[str | None]:
    if not isinstance(database.backend, PostgreSQL):
        return [None]
    with database.read() as connection:
        names = inspect(connection).get_schema_names()
    return [name for name in names if name.startswith(SCHEMA_PREFIX)]
