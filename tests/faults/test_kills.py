import sqlite3
import time
from contextlib import closing
from random import Random

import pytest

from studyguide.store import students
from studyguide.store.database import open_database
from studyguide.study import replay
from tests.faults.classroom import Grader, Saver, at_work
from tests.faults.forking import ForkedServer
from tests.store.sample import everything

KILLS = 100


@pytest.fixture
def server(folder, tmp_path):
    server = ForkedServer(folder, tmp_path / "data", ["--writes-per-minute", 100_000])
    yield server.start()
    server.kill()


def test_nothing_acknowledged_is_lost_however_often_the_server_is_killed(server, visit):
    graders = [Grader(visit(server.url)) for _ in range(3)]
    saver = Saver(visit(server.url), server)
    random = Random(1)
    for _ in range(KILLS):
        with at_work(saver, *graders):
            time.sleep(random.uniform(0, 0.04))
            server.kill()
        whole = [saver.text(saver.acknowledged), saver.text(saver.acknowledged + 1)]
        assert saver.file.read_text() in whole
        server.start()
        for grader in graders:
            # The grade that was under way may or may not be there. It is sent again next time.
            promised = grader.acknowledged
            assert grader.stored() in (promised, [*promised, grader.next_grade])

    for grader in graders:
        grader.step()
        assert grader.stored() == grader.acknowledged
    server.kill()
    assert_sound(server.data / "course")


def assert_sound(data):
    """The file is intact, and the derived tables are what the log says they should be."""
    with closing(open_database(None, data, "course")) as database:
        with closing(sqlite3.connect(database.location)) as connection:
            assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        before = everything(database)
        with database.write() as connection:
            for student in connection.scalars(students.students.select()).all():
                replay.rebuild(connection, student)
        assert everything(database) == before
