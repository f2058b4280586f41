"""Progress in PostgreSQL, shared by any number of servers. Each course has a schema to itself."""

import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

from sqlalchemy import URL, Connection, create_engine, event, inspect
from sqlalchemy.schema import CreateSchema

from studyguide.store.backend import ENGINE_OPTIONS, PATIENCE_SECONDS
from studyguide.store.errors import StoreError
from studyguide.store.locks import hold
from studyguide.store.schema import digest

KEPT_CONNECTIONS = 5
EXTRA_CONNECTIONS = 5


def schema_of(course_id: str) -> str:
    """A plain name within PostgreSQL's 63 bytes. The digest keeps similar ids apart."""
    readable = re.sub(r"[^a-z0-9]+", "_", course_id.lower())[:36].strip("_")
    return f"studyguide_{readable}_{digest(course_id)[:10]}"


class PostgreSQL:
    def __init__(self, url: URL, course_id: str, patience: float = PATIENCE_SECONDS) -> None:
        self.schema = schema_of(course_id)
        # The query can hold a password too.
        public = URL.create("postgresql", url.username, None, url.host, url.port, url.database)
        self.location = f"{public} (schema {self.schema})"
        timeouts = {"connect_timeout": "3", "tcp_user_timeout": "10000"}
        url = url.set(drivername="postgresql+psycopg", query={**timeouts, **url.query})
        try:
            self.writer = create_engine(
                url,
                isolation_level="READ COMMITTED",  # so that a lock, once won, shows current rows
                pool_size=KEPT_CONNECTIONS,
                max_overflow=EXTRA_CONNECTIONS,
                pool_pre_ping=True,  # replaces connections lost to a restart before they are used
                **ENGINE_OPTIONS,
            )
        except ImportError as error:
            raise StoreError(
                "PostgreSQL needs its driver: install studyguide with the [postgres] extra."
            ) from error
        self.reader = self.writer.execution_options(
            isolation_level="REPEATABLE READ", postgresql_readonly=True
        )

        @event.listens_for(self.writer, "connect", insert=True)
        def configure(connection: Any, _record: object) -> None:
            connection.execute(
                "SELECT set_config('search_path', %s, false),"
                " set_config('lock_timeout', %s, false), set_config('TimeZone', 'UTC', false)",
                (self.schema, f"{patience * 1000:.0f}"),
            )
            connection.commit()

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
            connection.dialect.default_schema_name = self.schema
            yield connection

    def recover(self) -> None:
        """The pool tests each connection before lending it."""
