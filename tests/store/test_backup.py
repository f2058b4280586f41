import stat
from contextlib import closing
from pathlib import Path

import pytest

from studyguide.store.backup import backup, restore
from studyguide.store.database import open_database
from studyguide.store.errors import StoreError
from tests.store.sample import everything, history, record, review


@pytest.fixture
def file(tmp_path):
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups" / "monday's.db"


def test_a_backup_is_one_private_file_that_restores_whole(connect, file):
    live, fresh = connect(), connect("fresh")
    record(live, "ann", review(1), review(2))
    record(live, "bob", review(3))
    backup(live, file)
    written = file.read_bytes()
    assert restore(file, fresh) == 2
    assert everything(fresh) == everything(live)
    assert list(file.parent.iterdir()) == [file]
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert file.read_bytes() == written


def test_a_backup_can_be_served_as_it_is(database, file):
    record(database, "ann", review(1))
    backup(database, file)
    with closing(open_database(f"sqlite:///{file}", file.parent, "course")) as served:
        record(served, "ann", review(2))
        assert history(served, "ann") == [review(1), review(2)]


def test_a_file_is_replaced_only_on_request(database, file):
    file.write_text("precious")
    with pytest.raises(StoreError, match="already exists"):
        backup(database, file)
    assert file.read_text() == "precious"
    backup(database, file, overwrite=True)
    assert file.read_bytes().startswith(b"SQLite format 3")


@pytest.mark.parametrize("ending", ["", "-wal"])
def test_the_live_database_is_never_replaced(tmp_path, ending):
    database = open_database(None, tmp_path, "course")
    with closing(database), pytest.raises(StoreError, match="the database itself"):
        backup(database, Path(database.location + ending), overwrite=True)


def test_a_bad_destination_is_named(database, file):
    with pytest.raises(StoreError, match="is a folder"):
        backup(database, file.parent, overwrite=True)
    with pytest.raises(StoreError, match=r"could not be written to .*No such file"):
        backup(database, file.parent / "missing" / "backup.db")


def test_restoring_never_replaces_progress(database, file):
    backup(database, file)
    record(database, "ann", review(1))
    with pytest.raises(StoreError, match="already progress"):
        restore(file, database)
    assert history(database, "ann") == [review(1)]


@pytest.mark.parametrize(
    "spoil", [lambda data: b"", lambda data: data[: len(data) // 2], bytes.upper]
)
def test_a_spoilt_backup_restores_nothing(connect, file, spoil):
    live, fresh = connect(), connect("fresh")
    record(live, "ann", review(1))
    backup(live, file)
    file.write_bytes(spoil(file.read_bytes()))
    with pytest.raises(StoreError, match="could not be restored"):
        restore(file, fresh)
    assert not any(everything(fresh).values())
