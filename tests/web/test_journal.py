"""Grades that were given on a device, and reach the server later."""

import json
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from itertools import product

import pytest

from studyguide.store import students
from studyguide.study import replay
from studyguide.study.flashcards.journal import MOST_ENTRIES, milliseconds
from tests.store.sample import everything
from tests.study.device import ROUND, Device
from tests.study.driver import MONDAY, Clock, Student, lecture

DAY_MS = 86_400_000
JSON = {"Content-Type": "application/json"}


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def folder(write_course):
    return write_course({"1-odds.md": lecture("odds", range(4)), "2-beta.md": lecture("beta", [0])})


@pytest.fixture
def new_device(make_client, folder, clock, database_url):
    return lambda **given: Device(
        make_client(folder, clock, database_url=database_url), clock, **given
    )


@pytest.fixture
def device(new_device):
    return new_device()


def reviews(device):
    return Student(device.client).reviews


def joined(device, other):
    link = device.client.post("/progress/devices", follow_redirects=False).headers["location"]
    assert other.client.post(link).status_code == 200
    return other


def assert_equals_a_replay(device):
    database = device.client.app.state.site.database
    before = everything(database)
    with database.write() as connection:
        for student in connection.scalars(students.students.select()).all():
            replay.rebuild(connection, student)
    assert everything(database) == before


def test_each_grade_counts_on_its_own_day_in_its_own_zone(device, clock):
    device.add("start", mode="review")
    device.grade(0, 4)
    clock.wait(days=1)
    device.grade(1, 4)
    clock.wait(hours=7)
    device.grade(2, 4, zone="Pacific/Auckland")
    device.grade(3, 4)
    clock.wait(days=2)
    due = [
        each["due"] - MONDAY.toordinal()
        for each in map(device.send()["flashcards"].get, device.ids[:4])
    ]
    assert due == [8, 9, 10, 9]
    days = [review["detail"]["day"] for review in reviews(device)]
    assert days == ["2030-03-04", "2030-03-05", "2030-03-06", "2030-03-05"]
    assert "✓ 4 known" in Student(device.client).read(f"/flashcards/rounds/{ROUND}")


def test_however_it_is_sent_again_a_journal_counts_once(device):
    device.add("start", mode="shuffle")
    device.grade(0, 1)
    device.undo(device.grade(1, 3))
    device.grade(0, 3)
    assert device.post(device.journal[:3]).status_code == 200
    with ThreadPoolExecutor(3) as pool:
        assert {each.status_code for each in pool.map(device.post, [None] * 3)} == {200}
    assert device.send()["flashcards"][device.ids[1]] is None
    assert [review["grade"] for review in reviews(device)] == [1, 3]
    assert_equals_a_replay(device)


def test_a_late_grade_takes_its_place_before_another_devices(device, new_device, clock):
    laptop = joined(device, new_device())
    device.grade(0, 1)
    clock.wait(days=1)
    laptop.grade(0, 4)
    laptop.send()
    assert device.send()["flashcards"][device.ids[0]]["missed"] is False
    assert [review["grade"] for review in reviews(laptop)] == [1, 4]
    assert_equals_a_replay(device)


@pytest.mark.parametrize(
    ("wrong_by", "age", "hours"),
    [
        (0, 400 * DAY_MS, 2),  # the clock was changed after the grade
        (0, -400 * DAY_MS, 2),
        (400 * DAY_MS, DAY_MS // 8, 2),  # before it
        (-400 * DAY_MS, DAY_MS // 8, 2),
        (400 * DAY_MS, -400 * DAY_MS, 5),  # before it, and put right after it
        (-400 * DAY_MS, 400 * DAY_MS, 0),
        (10**40, -(10**40), 5),
    ],
)
def test_a_wrong_clock_keeps_a_grade_within_the_time_offline(device, clock, wrong_by, age, hours):
    clock.wait(hours=2)
    device.grade(0, 3, at=milliseconds(clock()) + wrong_by, age=age)
    clock.wait(hours=3)
    device.send()
    at = datetime.fromisoformat(reviews(device)[0]["at"])
    assert abs(at - MONDAY - timedelta(hours=hours)) < timedelta(seconds=1)
    assert at <= clock.now


def test_grades_keep_their_order_when_the_clock_goes_back(device, clock):
    clock.wait(hours=2)
    first = device.grade(0, 1)
    device.grade(0, 4, at=first["at"] - 3_600_000)
    device.send()
    assert [review["grade"] for review in reviews(device)] == [1, 4]


def test_grades_count_for_flashcards_since_edited_moved_or_withdrawn(device, folder):
    for index in (0, 4):
        device.grade(index, 4)
    device.grade(0, 4, flashcard="unheard-of")
    (folder / "2-beta.md").unlink()
    (folder / "1-odds.md").unlink()
    (folder / "1-chances.md").write_text(lecture("odds", range(4)).replace("question", "query"))
    device.client.app.state.site.refresh()
    reply = device.send()
    assert (list(reply["flashcards"]), reply["refused"]) == ([device.ids[0]], 1)
    assert reply["deck"] != device.queue["deck"]
    assert len(reviews(device)) == 2


@pytest.mark.parametrize("parting", ["delete", "deleted elsewhere", "leave", "disconnected"])
def test_grades_never_go_to_another_student(device, new_device, parting):
    device.grade(0, 3)
    device.send()
    laptop = joined(device, new_device())
    device.grade(1, 3)
    who, path = {
        "delete": (device, "delete"),
        "deleted elsewhere": (laptop, "delete"),
        "leave": (device, "devices/leave"),
        "disconnected": (laptop, "devices/disconnect-others"),
    }[parting]
    who.client.post(f"/progress/{path}")
    assert device.post().status_code == 409
    Student(device.client).start()
    assert device.post().status_code == 409
    assert reviews(device) == []


@pytest.mark.parametrize("others", [1, 5])
def test_grades_follow_their_history_into_a_merge(device, new_device, others):
    laptop = new_device()
    for who, count in ((device, 3), (laptop, others)):
        for index in range(count):
            who.grade(index, 3)
        who.send()
    device.grade(4, 1)
    joined(laptop, device).send()
    assert len(reviews(laptop)) == 4 + others


@pytest.mark.parametrize(
    "change",
    [
        {"grade": 5},
        {"key": ROUND},
        {"flashcard": "a\0"},
        {"round": "../x"},
        {"at": "now"},
        {"kind": "hint"},
    ],
)
def test_a_batch_with_a_bad_entry_stores_nothing(device, change):
    device.grade(0, 3)
    device.grade(1, 3).update(change)
    assert device.post().status_code == 422
    assert reviews(device) == []


def test_a_batch_has_a_limit(device):
    for number in range(MOST_ENTRIES + 1):
        device.grade(number % 5, 1 + number % 4)
    assert device.post().status_code == 422
    assert device.post(device.journal[1:]).status_code == 200
    assert_equals_a_replay(device)


def test_what_a_device_sends_can_be_exported_and_imported(device, new_device):
    device.add("start", mode="today", flashcards=device.ids[:2], since=0, at=-1, age=10**15)
    device.undo(device.grade(0, 3, zone="Mars/Olympus"))
    device.grade(1, 2)
    device.add("skip", problem="not in it")
    device.send()
    other = new_device()
    file = {"file": device.client.get("/progress/export").content}
    assert other.client.post("/progress/import", files=file).status_code == 200
    assert reviews(other) == reviews(device)
    assert other.fetch()["rounds"][0]["steps"] == device.ids[:1]


def test_odd_values_in_any_field_break_nothing(device):
    device.add("start", mode="today", lecture="odds", parent="", flashcards=device.ids[:1])
    device.undo(device.grade(0, 3))
    device.add("skip", problem="p")
    odd = ["", "a\0b", "\ud800", "../..", "²٣𝕏\u2028", "9" * 5000, -1, 10**30, 1e999, None, [], {}]
    for entry in device.journal:
        for name, value in product(entry, odd):
            body = json.dumps({"entries": [entry | {name: value}]})
            response = device.client.post("/flashcards/journal", content=body, headers=JSON)
            assert response.status_code in (200, 422), (name, value)
    assert device.fetch()["rounds"]
    assert_equals_a_replay(device)


def test_an_undo_of_a_grade_that_has_not_come_is_not_logged(device):
    review = device.grade(0, 3)
    assert device.post([device.undo(review)]).status_code == 200
    assert device.post([review]).status_code == 200
    assert len(reviews(device)) == 1
    assert_equals_a_replay(device)


def test_one_flashcard_takes_only_so_many_grades(device, monkeypatch):
    monkeypatch.setattr(replay, "MAX_ON_ONE_SUBJECT", 2)
    for _ in range(2):
        device.grade(0, 1)
    device.send()
    refused = device.post([device.grade(0, 1)])
    assert (refused.status_code, len(reviews(device))) == (403, 2)
    assert "up to 2 grades" in refused.text
