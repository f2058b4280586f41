"""Progress in one SQLite file, shared safely by the threads and processes of one machine."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection, Engine, QueuePool, create_engine, event

from studyguide.store.backend import ENGINE_OPTIONS, PATIENCE_SECONDS
from studyguide.store.turns import Turns

FILE_NAME = "progress.sqlite3"
KEPT_READERS = 8


class SQLite:
    def __init__(self, file: Path, patience: float = PATIENCE_SECONDS) -> None:
        self.file = file.absolute()
        self.location = str(self.file)
        self._patience = patience
        self._turns = Turns(self.file.with_name(f"{file.name}-lock"), patience)
        self.reader = self._engine("BEGIN", "PRAGMA query_only = ON", KEPT_READERS)
        # A plain BEGIN fails at once, without waiting, if another write lands after its first read.
        self.writer = self._engine("BEGIN IMMEDIATE", "PRAGMA synchronous = FULL", 1)

    def exists(self) -> bool:
        return self.file.exists()

    def turn(self) -> AbstractContextManager[None]:
        return self._turns.take()

    @contextmanager
    def setting_up(self) -> Iterator[Connection]:
        self.file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with self.turn():
            # SQLite gives its other files the same mode as this one.
            with suppress(FileExistsError):
                self.file.touch(mode=0o600, exist_ok=False)
            with closing(self.connect()) as connection:
                connection.execute("PRAGMA journal_mode = WAL")
            with self.writer.begin() as transaction:
                yield transaction

    def recover(self) -> None:
        # A connection made while the file was read-only stays read-only.
        self.writer.dispose()

    def connect(self) -> sqlite3.Connection:
        return sqlite3.connect(
            f"{self.file.as_uri()}?mode=rw",  # never quietly replace a missing file by an empty one
            uri=True,
            timeout=self._patience,
            isolation_level=None,
            check_same_thread=False,
        )

    def _engine(self, begin: str, pragma: str, kept: int) -> Engine:
        engine = create_engine(
            "sqlite://",
            creator=self.connect,
            poolclass=QueuePool,
            pool_size=kept,
            max_overflow=-1,
            pool_use_lifo=True,
            **ENGINE_OPTIONS,
        )

        @event.listens_for(engine, "connect")
        def configure(connection: sqlite3.Connection, _record: object) -> None:
            try:
                connection.execute("PRAGMA foreign_keys = ON")
                connection.execute("PRAGMA secure_delete = ON")
                connection.execute(pragma)
            except sqlite3.Error:
                connection.close()
                raise

        @event.listens_for(engine, "begin")
        def start(connection: Connection) -> None:
            connection.exec_driver_sql(begin)

        return engine
