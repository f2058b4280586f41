import threading

import pytest

from studyguide.store import facts, new_term, reports, versions
from studyguide.store.backup import backup, restore
from studyguide.store.errors import StoreError
from studyguide.store.new_term import start_new_term
from tests.store.sample import NOW, everything, history, record, review


@pytest.fixture
def taught(database):
    record(database, "ann", review(1), review(2))
    record(database, "bob", review(3))
    with database.write() as connection:
        reports.add(connection, "ann", NOW, lecture="a", card="b", about="", note="A typo.")
        versions.add(connection, "a.md", b"## Earlier", "saved", NOW)
        facts.put(connection, "kept", "yes")
    return database


def test_what_students_made_goes_into_the_backup_and_the_rest_stays(taught, connect, tmp_path):
    before = everything(taught)
    assert start_new_term(taught, tmp_path / "old.db") == 2
    left = {name: rows for name, rows in everything(taught).items() if rows}
    assert left == {name: before[name] for name in ("facts", "file_versions")}
    restore(tmp_path / "old.db", restored := connect("restored"))
    assert everything(restored) == before


@pytest.mark.parametrize("name", ["taken.db", "missing/old.db"])
def test_without_a_backup_nothing_is_removed(taught, tmp_path, name):
    (tmp_path / "taken.db").write_text("precious")
    before = everything(taught)
    with pytest.raises(StoreError):
        start_new_term(taught, tmp_path / name)
    assert everything(taught) == before
    assert (tmp_path / "taken.db").read_text() == "precious"


@pytest.mark.parametrize("token", ["ann", "newcomer"])
def test_a_grade_sent_just_after_the_backup_is_kept(taught, connect, tmp_path, monkeypatch, token):
    student = threading.Thread(target=record, args=[connect(), token, review(9)])

    def back_up_then_grade(database, file):
        backup(database, file)
        student.start()
        student.join(0.2)

    monkeypatch.setattr(new_term, "backup", back_up_then_grade)
    start_new_term(taught, tmp_path / "old.db")
    student.join()
    assert history(taught, token) == [review(9)]


def test_the_problems_kept_for_papers_go_with_the_students(taught, tmp_path):
    with taught.write() as connection:
        facts.put_missing(connection, {f"{facts.PROBLEM}a": "{}", "other": "kept"})
    start_new_term(taught, tmp_path / "old.db")
    with taught.read() as connection:
        assert facts.get(connection, f"{facts.PROBLEM}a") is None
        assert facts.get(connection, "other") == "kept"
