"""Opening a course's progress database, and its read and write transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from studyguide.settings import MAX_MEGABYTES, MAX_STUDENTS
from studyguide.store import formats
from studyguide.store.backend import PATIENCE_SECONDS, Backend
from studyguide.store.capacity import Capacity
from studyguide.store.errors import DENIED, LOCKED, NO_DATA, READ_ONLY, StoreError, explain
from studyguide.store.postgres import PostgreSQL
from studyguide.store.sqlite import FILE_NAME, SQLite


class Database:
    def __init__(self, backend: Backend, capacity: Capacity | None = None) -> None:
        self.backend = backend
        self.location = backend.location
        self.is_new = False
        self._capacity = capacity or Capacity()
        self._was_read_only = False

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """One consistent view of the data. It neither waits for writers nor holds them up."""
        with self.explaining(), self.backend.reader.connect() as connection:
            connection.info["capacity"] = self._capacity
            yield connection

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """All or nothing, and on disk once the block has ended. Never nest two."""
        if self._was_read_only:
            self._was_read_only = False
            self.close()  # a connection made while it was read-only would stay so
        with self.explaining(), self.backend.turn(), self.backend.writer.begin() as connection:
            connection.info["capacity"] = self._capacity
            yield connection

    def close(self) -> None:
        self.backend.reader.dispose()
        self.backend.writer.dispose()

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Turn faults in the database's surroundings into `StoreError`."""
        try:
            yield
        except PoolTimeout as error:
            raise StoreError(LOCKED) from error
        except (DBAPIError, sqlite3.Error, OSError) as error:
            cause = error.orig if isinstance(error, DBAPIError) else error
            if (sentence := explain(cause)) is None:
                raise
            self._was_read_only = sentence in (READ_ONLY, DENIED)
            raise StoreError(sentence) from cause

    def set_up(self, create: bool = True) -> None:
        """Bring the tables to this release's format. A newer format is refused before any write."""
        with self.explaining():
            found = None
            if self.backend.exists():
                with self.read() as connection:
                    found = formats.stored(connection)
            if found is None and not create:
                raise StoreError(NO_DATA)
            if not formats.is_current(found):
                with self.backend.setting_up() as connection:
                    self.is_new = formats.bring_up_to_date(connection)


def open_database(
    url: str | None,
    data: Path,
    course_id: str,
    *,
    max_students: int = MAX_STUDENTS,
    max_megabytes: float = MAX_MEGABYTES,
    create: bool = True,
    patience: float = PATIENCE_SECONDS,
) -> Database:
    """The database at `url`, or else the SQLite file in the course's `data` folder."""
    backend = backend_at(url, course_id, patience) if url else SQLite(data / FILE_NAME, patience)
    database = Database(backend, Capacity(max_students, max_megabytes))
    try:
        database.set_up(create)
    except (StoreError, DBAPIError) as error:
        database.close()
        # Only whoever starts the server reads this, so it can give the place and the exact cause.
        cause = str(error.__cause__ or "").partition("\n")[0]
        sentence = error if isinstance(error, StoreError) else "The database refused."
        message = f"Cannot use {backend.location}. {sentence}"
        if str(error) == NO_DATA:
            message += " Run `studyguide serve` first, with the same course, --data and --database."
        raise StoreError(f"{message} ({cause})" if cause else message) from None
    return database


def backend_at(address: str, course_id: str, patience: float = PATIENCE_SECONDS) -> Backend:
    # The address is never repeated: one that cannot be parsed may hold a password anywhere.
    refusal = StoreError(
        "The database address must look like postgresql://user:password@host/name or "
        "sqlite:///path/to/file, with any @, : or / in the password percent-encoded."
    )
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        raise refusal from None
    kind = url.get_backend_name()
    if kind in ("postgresql", "postgres") and "@" not in f"{url.host}{url.database}":
        return PostgreSQL(url, course_id, patience)
    if kind == "sqlite" and url.database and url.database != ":memory:":
        return SQLite(Path(url.database), patience)
    raise refusal
