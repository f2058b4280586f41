from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from studyguide.store import schedules, students
from studyguide.store.errors import LimitError
from studyguide.study.data import pairing
from studyguide.study.data.histories import add_history
from tests.store.sample import NOW, everything, history, record, review


def study(database, token, *reviews):
    with database.write() as connection:
        add_history(connection, students.enrol(connection, token, NOW), reviews)


def schedules_of(database, token):
    with database.read() as connection:
        return schedules.of(connection, students.find(connection, token))


def pair(database, host, guest):
    return pairing.join(database, pairing.invite(database, host, NOW), guest, NOW)


@pytest.mark.parametrize("order", [("laptop", "phone"), ("phone", "laptop")])
def test_joined_histories_are_as_if_made_on_one_device(database, order):
    laptop = [review(1), review(100_000, grade=1), review(5, "mode")]
    phone = [review(50_000, grade=4)]
    study(database, "laptop", *laptop)
    study(database, "phone", *phone)
    study(database, "control", *laptop, *phone)
    assert pair(database, *order)
    for device in order:
        assert history(database, device) == history(database, "control")
        assert schedules_of(database, device) == schedules_of(database, "control")
    assert len(everything(database)["students"]) == 2


def test_a_long_merge_lets_other_writers_in(database, monkeypatch):
    for device, start in ("laptop", 0), ("phone", 3000):
        study(database, device, *(review(n, f"card-{n % 30}") for n in range(start, start + 3000)))
    moved = []

    def noting(connection, student, batch):
        moved.append((connection, add_history(connection, student, batch)))

    monkeypatch.setattr(pairing, "add_history", noting)
    assert pair(database, "laptop", "phone")
    assert list(dict(moved).values()) == [1000, 1000, 1000, 0]  # in each transaction
    assert len(history(database, "phone")) == len(history(database, "laptop")) == 6000
    assert sum(one.reviews for one in schedules_of(database, "phone").values()) == 6000


def test_a_device_brings_its_other_devices_with_it(database):
    pair(database, "phone", "tablet")
    pair(database, "laptop", "phone")
    record(database, "tablet", review(1))
    assert history(database, "laptop") == [review(1)]


def test_looking_neither_uses_nor_joins_and_the_secret_is_not_stored(database):
    secret = pairing.invite(database, "laptop", NOW)
    before = everything(database)
    assert not pairing.look_at(database, secret, "preview", NOW).is_own
    assert pairing.join(database, secret, "laptop", NOW)
    assert everything(database) == before
    assert secret not in repr(before)


def test_of_several_who_try_a_link_at_once_one_joins(connect):
    servers = [connect(), connect()]
    secret = pairing.invite(servers[0], "laptop", NOW)
    with ThreadPoolExecutor(6) as pool:
        joined = list(
            pool.map(lambda n: pairing.join(servers[n % 2], secret, f"{n}", NOW), range(6))
        )
    assert sum(joined) == 1
    assert pairing.join(servers[0], secret, f"{joined.index(True)}", NOW)  # a double click
    assert len(everything(servers[0])["devices"]) == 2


def test_grades_given_during_a_merge_all_reach_the_merged_student(connect):
    servers = [connect(), connect()]
    study(servers[0], "laptop", *map(review, range(100, 200)))
    record(servers[0], "phone")
    with ThreadPoolExecutor(5) as pool:
        jobs = [pool.submit(record, servers[0], "phone", review(n)) for n in range(20)]
        jobs.append(pool.submit(pair, servers[1], "laptop", "phone"))
        jobs += [pool.submit(record, servers[0], "phone", review(n)) for n in range(20, 60)]
    assert all(job.result() for job in jobs)
    assert len(history(servers[0], "laptop")) == 160


def test_a_link_expires_and_a_new_one_cancels_it(database):
    old, new = (pairing.invite(database, "laptop", NOW) for _ in range(2))
    assert len(everything(database)["pairings"]) == 1
    assert not pairing.join(database, old, "phone", NOW)
    assert not pairing.join(database, new, "phone", NOW + pairing.LIFETIME)
    assert pairing.join(database, new, "phone", NOW + pairing.LIFETIME - timedelta(seconds=1))


def test_a_full_course_still_lets_a_student_add_a_device(connect):
    assert pair(connect(max_students=1), "laptop", "phone")


def test_too_many_devices_are_refused_and_nothing_is_merged(database, monkeypatch):
    monkeypatch.setattr(pairing, "MAX_DEVICES", 2)
    pair(database, "laptop", "phone")
    record(database, "tablet", review(1))
    with pytest.raises(LimitError, match="2 devices"):
        pair(database, "laptop", "tablet")
    assert (history(database, "laptop"), history(database, "tablet")) == ([], [review(1)])


def test_disconnecting_never_strands_the_history(database):
    record(database, "laptop", review(1))
    for device in ("phone", "library"):
        pair(database, "laptop", device)
    assert pairing.leave(database, "library")
    assert history(database, "library") == []
    unused = pairing.invite(database, "phone", NOW)
    pairing.disconnect_others(database, "laptop")
    assert history(database, "phone") == []
    assert not pairing.join(database, unused, "phone", NOW)
    assert not pairing.leave(database, "laptop")
    assert history(database, "laptop") == [review(1)]
