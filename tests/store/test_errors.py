"""Each fault gives its own sentence, loses nothing, and ends without a restart."""

import os
import sqlite3
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from sqlalchemy import make_url, text

from studyguide.store import students
from studyguide.store.database import open_database
from studyguide.store.errors import StoreError
from tests.store.sample import history, record, review

NOBODY = 65534


@contextmanager
def as_ordinary_user():
    """Root may write anywhere, so permissions would prove nothing."""
    user = os.geteuid()
    os.seteuid(user or NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)


@pytest.fixture
def sqlite(tmp_path):
    with closing(open_database(None, tmp_path, "course", patience=0.05)) as database:
        record(database, "ann", review(1))
        yield database


def assert_recovered(database):
    assert history(database, "ann") == [review(1)]
    assert record(database, "ann", review(2)) == [True]


def test_a_full_disk(sqlite):
    with pytest.raises(StoreError, match=r"disk .* is full"), sqlite.write() as connection:
        connection.execute(text("PRAGMA max_page_count = 1"))
        connection.execute(text("UPDATE events SET outcome = zeroblob(100000)"))
    assert_recovered(sqlite)


def test_a_database_locked_by_another_program(sqlite, tmp_path):
    with closing(sqlite3.connect(sqlite.location)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(StoreError, match="locked by another program"):
            record(sqlite, "ann", review(2))
        with closing(open_database(None, tmp_path, "course")) as restarted:
            assert history(restarted, "ann") == [review(1)]
    assert_recovered(sqlite)


def test_a_read_only_folder(sqlite):
    with as_ordinary_user(), tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o500)
        with pytest.raises(
            StoreError, match=f"Cannot use {folder}.*permissions of the data folder"
        ):
            open_database(None, folder, "course")
        folder.chmod(0o700)
        with closing(open_database(None, folder, "course")) as database:
            record(database, "ann", review(1))
            assert history(database, "ann") == [review(1)]
            for file in folder.iterdir():
                file.chmod(0o400)
            database.backend.writer.dispose()  # an open file stays writable
            with pytest.raises(StoreError, match="read-only"):
                record(database, "ann", review(2))
            assert history(database, "ann") == [review(1)]
            for file in folder.iterdir():
                file.chmod(0o600)
            assert_recovered(database)


def test_a_restart_on_read_only_files_recovers_when_they_are_writable_again(sqlite):
    with as_ordinary_user(), tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with closing(open_database(None, folder, "course")) as database:
            record(database, "ann", review(1))
        (folder / "progress.sqlite3").chmod(0o400)
        with closing(open_database(None, folder, "course")) as database:
            assert history(database, "ann") == [review(1)]
            with pytest.raises(StoreError, match="read-only"):
                record(database, "ann", review(2))
            for file in folder.iterdir():
                file.chmod(0o600)
            assert_recovered(database)


def test_a_file_that_is_no_database_is_left_alone(tmp_path):
    (tmp_path / "progress.sqlite3").write_text("My notes. " * 100)
    with pytest.raises(StoreError, match="not a database"):
        open_database(None, tmp_path, "course")
    assert (tmp_path / "progress.sqlite3").read_text() == "My notes. " * 100


def test_a_data_folder_that_is_a_file(tmp_path):
    (tmp_path / "data").touch()
    with pytest.raises(StoreError, match="is a file"):
        open_database(None, tmp_path / "data", "course")


@pytest.mark.postgres
class TestPostgreSQL:
    @pytest.fixture
    def url(self, postgres):
        return postgres.new_database()

    @pytest.fixture
    def database(self, url, tmp_path):
        with closing(open_database(url, tmp_path, "course", patience=0.2)) as database:
            record(database, "ann", review(1))
            yield database

    @pytest.mark.parametrize("mode", ["fast", "immediate"])
    def test_a_restart(self, postgres, database, mode):
        try:
            with pytest.raises(StoreError, match="cannot be reached"), database.write() as writing:
                postgres.stop(mode)
                students.lock(writing, "ann")
            with pytest.raises(StoreError, match="cannot be reached"):
                history(database, "ann")
        finally:
            postgres.start()
        assert_recovered(database)

    def test_a_restart_between_requests_goes_unnoticed(self, postgres, database):
        postgres.stop()
        postgres.start()
        assert_recovered(database)

    def test_a_locked_student_holds_up_nobody_else(self, database):
        with database.write() as connection:
            students.lock(connection, "ann")
            assert record(database, "bob", review(1)) == [True]
            with pytest.raises(StoreError, match="locked"):
                record(database, "ann", review(2))
        assert_recovered(database)

    def test_a_read_only_database(self, postgres, url, database):
        name = make_url(url).database
        postgres.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
        database.close()
        assert history(database, "ann") == [review(1)]
        with pytest.raises(StoreError, match="read-only"):
            record(database, "ann", review(2))
        postgres.execute(f"ALTER DATABASE {name} RESET default_transaction_read_only")
        assert_recovered(database)
