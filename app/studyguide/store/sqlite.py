"""Progress in one SQLite file, shared safely by the threads and processes of one machine."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection, Engine, QueuePool, create_engine, event

from studyguide.store.backend import ENGINE_OPTIONS, PATIENCE_SECONDS
from studyguide.store.writer_queue import WriterQueue

FILE_NAME = "progress.sqlite3"
KEPT_READERS = 8
WRITING = (
    "journal_mode = WAL",  # readers and the writer do not wait for each other
    "synchronous = FULL",  # a commit survives a power cut
    "fullfsync = ON",  # on macOS too, where a plain fsync stops at the drive's own cache
    "foreign_keys = ON",
    "secure_delete = ON",  # deleted data is overwritten, not just unlisted
    "journal_size_limit = 16000000",
)


class SQLite:
    def __init__(self, file: Path, patience: float = PATIENCE_SECONDS) -> None:
        self.file = file.resolve()
        self.location = str(self.file)
        self._patience = patience
        self._writers = WriterQueue(self.file.with_name(f"{self.file.name}-lock"), patience)
        self.reader = self._engine("BEGIN", ["query_only = ON"], KEPT_READERS)
        # A plain BEGIN fails at once, without waiting, if another write lands after its first read.
        self.writer = self._engine("BEGIN IMMEDIATE", WRITING, kept=1)

    @property
    def files(self) -> list[Path]:
        return [Path(f"{self.file}{ending}") for ending in ("", "-wal", "-shm", "-lock")]

    def exists(self) -> bool:
        return self.file.exists()

    def turn(self) -> AbstractContextManager[None]:
        return self._writers.turn()

    @contextmanager
    def setting_up(self) -> Iterator[Connection]:
        self.file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with self.turn():
            # SQLite gives its other files the same mode as this one.
            with suppress(FileExistsError):
                self.file.touch(mode=0o600, exist_ok=False)
            # A migration alters a table by replacing it, which must not set off its cascades.
            engine = self._engine("BEGIN IMMEDIATE", (*WRITING, "foreign_keys = OFF"), kept=1)
            try:
                with engine.begin() as connection:
                    yield connection
            finally:
                engine.dispose()

    def connect(self) -> sqlite3.Connection:
        return sqlite3.connect(
            f"{self.file.as_uri()}?mode=rw",  # never quietly replace a missing file by an empty one
            uri=True,
            timeout=self._patience,
            isolation_level=None,
            check_same_thread=False,
        )

    def _engine(self, begin: str, pragmas: Sequence[str], kept: int) -> Engine:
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
                for pragma in pragmas:
                    connection.execute(f"PRAGMA {pragma}")
            except sqlite3.Error:
                connection.close()
                raise

        # A checkout is one transaction. Listening for "begin" would slow every statement.
        @event.listens_for(engine, "checkout")
        def start(connection: sqlite3.Connection, _record: object, _proxy: object) -> None:
            connection.execute(begin)

        return engine
