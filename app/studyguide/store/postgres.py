"""Progress in PostgreSQL, shared by any number of servers. Each course has a schema to itself."""

import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect
from sqlalchemy.schema import CreateSchema

from studyguide.fingerprints import digest
from studyguide.store.backend import ENGINE_OPTIONS, PATIENCE_SECONDS
from studyguide.store.errors import StoreError
from studyguide.store.locks import hold

SCHEMA_PREFIX = "studyguide_"
CONNECTIONS = 5  # for reading, and as many again for writing, in each worker


def schema_of(course_id: str) -> str:
    """A plain name within PostgreSQL's 63 bytes. The digest keeps similar ids apart."""
    readable = re.sub(r"[^a-z0-9]+", "_", course_id.lower())[:36].strip("_")
    return f"{SCHEMA_PREFIX}{readable}_{digest(course_id)[:10]}"


class PostgreSQL:
    def __init__(self, url: URL, course_id: str, patience: float = PATIENCE_SECONDS) -> None:
        self.schema = schema_of(course_id)
        # The query can hold a password too.
        public = URL.create("postgresql", url.username, None, url.host, url.port, url.database)
        self.location = f"{public} (schema {self.schema})"
        timeouts = {"connect_timeout": "3", "tcp_user_timeout": "10000"}
        url = url.set(drivername="postgresql+psycopg", query={**timeouts, **url.query})
        settings = {
            "search_path": self.schema,
            "lock_timeout": f"{patience * 1000:.0f}",
            # Frees the locks of a server that has hung or been cut off in the middle of a write.
            "idle_in_transaction_session_timeout": "60s",
            "TimeZone": "UTC",
        }
        read_only = settings | {"default_transaction_read_only": "on"}
        self.reader = _engine(url, "REPEATABLE READ", read_only)
        self.writer = _engine(url, "READ COMMITTED", settings)  # a lock, once won, shows new rows

    def exists(self) -> bool:
        return inspect(self.reader).has_schema(self.schema)

    def turn(self) -> AbstractContextManager[None]:
        return nullcontext()  # writers lock only the rows that they need

    @contextmanager
    def setting_up(self) -> Iterator[Connection]:
        with self.writer.begin() as connection:
            connection.exec_driver_sql("SET LOCAL lock_timeout = '10min'")  # migrations take time
            hold(connection, "setting up")
            if not inspect(connection).has_schema(self.schema):
                connection.execute(CreateSchema(self.schema))
            # The dialect looked this up on first connecting, when the schema did not yet exist.
            connection.dialect.default_schema_name = self.schema
            yield connection


def _engine(url: URL, isolation: str, settings: dict[str, str]) -> Engine:
    try:
        engine = create_engine(
            url,
            isolation_level=isolation,
            pool_size=CONNECTIONS,
            max_overflow=0,
            pool_pre_ping=True,  # replaces connections lost to a restart before they are used
            **ENGINE_OPTIONS,
        )
    except ImportError as error:
        raise StoreError(
            "PostgreSQL needs its driver: install studyguide with the [postgres] extra."
        ) from error

    @event.listens_for(engine, "connect", insert=True)
    def configure(connection: Any, _record: object) -> None:
        for setting in settings.items():
            connection.execute("SELECT set_config(%s, %s, false)", setting)
        connection.commit()

    return engine
