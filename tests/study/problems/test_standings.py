from contextlib import suppress
from datetime import timedelta
from random import Random

from studyguide.store import events, students
from studyguide.store.events import Event
from studyguide.study.problems import practice
from tests.store.sample import NOW


class RolledBackError(Exception):
    pass


def test_cached_standings_always_equal_a_whole_replay(database):
    random = Random(3)
    with database.write() as connection:
        student = students.enrol(connection, "ann", NOW)

    def check(connection):
        whole = practice._replay(connection, student, None)
        assert practice.standings(connection, student) == whole

    for turn in range(60):
        with suppress(RolledBackError), database.write() as connection:
            for each in range(random.choice([0, 1, 1, 3])):
                at = NOW + timedelta(hours=random.randrange(50))
                problem, outcome = random.choice("abcd"), random.choice(["correct", "wrong"])
                event = Event(f"{turn:02}.{each}", at, "attempt", problem, outcome, {"numbers": ""})
                events.append(connection, student, event)
            check(connection)
            if random.random() < 0.3:
                raise RolledBackError
        if random.random() < 0.5:
            with database.read() as connection:
                check(connection)
