from concurrent.futures import ThreadPoolExecutor

import pytest

from studyguide.store import events, students
from studyguide.store.errors import LimitError
from tests.store.sample import NOW, everything, history, record, review


def test_looking_for_a_student_makes_no_row(database):
    with database.write() as connection:
        assert students.find(connection, "ann") is None
        assert students.lock(connection, "ann") is None
    assert not any(everything(database).values())


def test_only_a_hash_of_the_token_is_stored(database):
    record(database, "a-secret-token", review(1))
    assert "a-secret-token" not in repr(everything(database))


def test_past_the_cap_newcomers_are_refused_and_nobody_is_evicted(connect):
    database = connect(max_students=2)
    record(database, "ann", review(1))
    record(database, "bob", review(1))
    with pytest.raises(LimitError, match="no room"):
        record(database, "cat", review(1))
    record(database, "ann", review(2))
    assert [len(history(database, token)) for token in ("ann", "bob", "cat")] == [2, 1, 0]


def test_the_cap_holds_when_many_arrive_at_once(connect):
    servers = [connect(max_students=5) for _ in range(2)]
    with ThreadPoolExecutor(8) as pool:
        tries = [pool.submit(record, servers[n % 2], f"visitor-{n}") for n in range(16)]
    assert sum(isinstance(attempt.exception(), LimitError) for attempt in tries) == 11
    assert len(everything(servers[0])["students"]) == 5


def test_many_writers_on_one_new_student_lose_no_update(connect):
    servers = [connect() for _ in range(3)]

    def count_up(number):
        with servers[number % 3].write() as connection:
            student = students.enrol(connection, "ann", NOW)
            events.append(connection, student, review(events.count(connection, student)))

    with ThreadPoolExecutor(12) as pool:
        list(pool.map(count_up, range(120)))
    assert history(servers[0], "ann") == [review(number) for number in range(120)]


def test_removal_takes_everything_and_the_number_is_not_reused(database):
    record(database, "ann", review(1))
    with database.write() as connection:
        ann = students.lock(connection, "ann")
        students.remove(connection, ann)
    assert not any(everything(database).values())
    with database.write() as connection:
        assert students.enrol(connection, "bob", NOW) > ann
