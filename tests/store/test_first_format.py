"""A database that the first release wrote, which every later release must open whole.

Never regenerate tests/data/first-format.sql: write a migration instead.
"""

import sqlite3
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest

from studyguide.fingerprints import digest
from studyguide.store import students
from studyguide.store.backup import restore
from studyguide.store.database import open_database
from studyguide.study import replay
from tests.store.sample import everything
from tests.study.driver import MONDAY, Clock, Student

DUMP = Path(__file__).parents[1] / "data" / "first-format.sql"
TOKEN = "a" * 43
BETA = """## Beta

::: flashcards
Q: What is the mean of Beta(a, b)?
A: a / (a + b)

Q: What is μ?
A: The chance of heads.
Id: mu
:::

::: {.problem #sum}
Q: What is two and two?
A: 4
Step: Add.
:::
"""
ROWS = {
    "students": 1,
    "devices": 2,
    "pairings": 1,
    "events": 12,
    "schedules": 2,
    "round_grades": 3,
    "wordings": 3,
    "reports": 1,
    "login_links": 1,
    "logins": 1,
    "file_versions": 2,
}


@pytest.fixture
def old_file(tmp_path):
    file = tmp_path / "old" / "progress.sqlite3"
    file.parent.mkdir()
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(DUMP.read_text(encoding="utf-8"))
    return file


def test_it_opens_with_every_row_and_its_log_replays_to_the_same_schedules(old_file):
    with closing(open_database(None, old_file.parent, "course")) as database:
        opened = everything(database)
        with database.write() as connection:
            replay.rebuild(connection, students.lock(connection, TOKEN))
        replayed = everything(database)
    assert {table: len(opened[table]) for table in ROWS} == ROWS
    for was, now in zip(opened["schedules"], replayed["schedules"], strict=True):
        assert now == tuple(pytest.approx(x) if isinstance(x, float) else x for x in was)


def test_every_row_survives_a_copy_to_either_database(old_file, database):
    assert restore(old_file, database) == 1
    with closing(open_database(None, old_file.parent, "course")) as original:
        assert everything(database) == everything(original)


def test_its_student_carries_on(old_file, make_client, write_course):
    folder = write_course({"beta.md": BETA.replace("What is the", "What’s the")})
    client = make_client(folder, Clock(MONDAY + timedelta(days=5)), data=old_file.parent)
    site = client.app.state.site
    client.cookies.set(f"studyguide-{digest('course')[:12]}", TOKEN)
    reviews = Student(client).start(key="yearslater").grade(3).reviews
    assert [review["grade"] for review in reviews] == [1, 3, 4, 3]
    assert {review["flashcard"] for review in reviews[:3]} == set(site.deck.by_id)
