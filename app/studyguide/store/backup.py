"""Backups. Whichever database a course uses, a backup is one SQLite file."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from studyguide.store.copying import copy
from studyguide.store.database import Database
from studyguide.store.errors import StoreError
from studyguide.store.sqlite import FILE_NAME, SQLite


def backup(database: Database, file: Path, overwrite: bool = False) -> None:
    """Write one moment's data while the server runs. The file appears whole or not at all."""
    _check_destination(database, file, overwrite)
    with _reporting(f"The backup could not be written to {file}."), _draft(file.parent) as draft:
        _snapshot(database, draft)
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        draft.replace(file)


def restore(file: Path, database: Database) -> int:
    """Fill an empty store from a backup. Returns how many students it held."""
    with _reporting(f"{file} could not be restored."), _draft(None) as draft:
        # Opening may migrate, so a copy is opened and the backup stays as it is.
        shutil.copyfile(file, draft)
        with closing(Database(SQLite(draft))) as source:
            source.set_up(create=False)
            return copy(source, database)


def _check_destination(database: Database, file: Path, overwrite: bool) -> None:
    live = database.backend
    if isinstance(live, SQLite) and file.resolve() in live.files:
        raise StoreError(f"{file} is the database itself. Choose another name for the backup.")
    if file.is_dir():
        raise StoreError(f"{file} is a folder. Give the backup a file name.")
    if file.exists() and not overwrite:
        raise StoreError(f"{file} already exists. Choose another name, or replace it with --force.")


def _snapshot(database: Database, file: Path) -> None:
    if isinstance(database.backend, SQLite):
        file.touch(mode=0o600)
        with database.explaining(), closing(database.backend.connect()) as connection:
            connection.execute("VACUUM INTO ?", [str(file)])
    else:
        with closing(Database(SQLite(file))) as target:
            target.set_up()
            copy(database, target)


@contextmanager
def _draft(parent: Path | None) -> Iterator[Path]:
    """A name in a private folder, which also catches the files that SQLite keeps beside it."""
    with tempfile.TemporaryDirectory(prefix=".studyguide-", dir=parent) as folder:
        yield Path(folder) / FILE_NAME


@contextmanager
def _reporting(failure: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StoreError(f"{failure} {error.strerror}.") from error
    except StoreError as error:
        raise StoreError(f"{failure} {error}") from error
