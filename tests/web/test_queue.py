"""The deck and the queue that are sent ahead to a device."""

from datetime import UTC, datetime, timedelta

import pytest

from studyguide.study.flashcards.journal import milliseconds
from tests.study.device import Device
from tests.study.driver import MONDAY, Clock, Student, lecture
from tests.web.test_flashcards import row_counts

TODAY = MONDAY.date().toordinal()


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def folder(write_course):
    maths = "# beta\n\n::: flashcards\nQ: What is the square?\nA: $x^2$.\n:::\n"
    return write_course({"1-odds.md": lecture("odds", range(3)), "2-beta.md": maths})


@pytest.fixture
def device(make_client, folder, clock, database_url):
    return Device(make_client(folder, clock, database_url=database_url), clock)


def labels(outcomes):
    return [words for words, _, _ in outcomes]


def edit(device, file, text):
    file.write_text(text)
    device.client.app.state.site.refresh()


def test_fetching_them_stores_nothing(device):
    before = row_counts(device.client)
    assert (device.fetch()["owner"], device.queue["flashcards"]) == ("", [])
    assert device.client.get("/flashcards/offline").headers["Offline-Copy"] == "allowed"
    assert row_counts(device.client) == before
    assert before["students"] == 0


def test_the_deck_changes_only_with_its_flashcards(device, folder):
    deck = device.client.get("/flashcards/deck").json()
    assert deck["revision"] == device.queue["deck"]
    assert "katex" in deck["flashcards"][-1]["back"]
    edit(device, folder / "1-odds.md", lecture("odds", range(3), "More text."))
    assert device.fetch()["deck"] == deck["revision"]
    edit(device, folder / "1-odds.md", "---\ndraft: true\n---\n" + lecture("odds", range(3)))
    assert device.fetch()["deck"] != deck["revision"]
    assert "odds" not in device.client.get("/flashcards/deck").text


def test_a_queue_is_sent_again_only_when_it_has_changed(device, clock):
    def has_changed():
        asked = {"zone": "UTC", "have": device.queue["stamp"]}
        queue = device.client.get("/flashcards/queue", params=asked).json()["queue"]
        device.fetch()
        return queue is not None

    assert not has_changed()
    device.grade(0, 3)
    device.send()
    assert has_changed()
    clock.wait(hours=5)
    assert not has_changed()
    clock.wait(days=1)
    assert has_changed()


@pytest.mark.parametrize("exam", [None, 5])
@pytest.mark.parametrize("late", [0, 2])
def test_intervals_sent_days_ahead_are_those_shown_on_the_day(device, clock, exam, late):
    student = Student(device.client)
    if exam:
        student.set_exam(MONDAY.date() + timedelta(exam), ["odds"])
    first = device.fetch()["days"][0]["first_outcomes"]
    assert student.start("review", lecture="odds").intervals == labels(first)
    student.finish()
    queued = dict(device.fetch()["flashcards"])[device.ids[0]]
    assert queued["due"] == TODAY + 2
    clock.wait(days=2 + late)
    outcomes = device.queue["outcomes"][queued["outcomes"][str(TODAY + 2 + late)]]
    assert student.start("review", lecture="odds").intervals == labels(outcomes)
    student.grade(1).grade(4).grade(4)
    assert student.intervals == labels(outcomes[0][2])


def test_days_end_at_four_in_the_morning_though_the_clocks_change(device):
    days = device.fetch(zone="America/New_York")["days"]
    ends = [
        milliseconds(datetime(2030, 3, day, hour, tzinfo=UTC)) for day, hour in ((9, 9), (10, 8))
    ]
    assert [day["ends"] for day in days[4:6]] == ends


def test_a_rounds_page_holds_its_queue_as_text(make_client, write_course):
    text = '# a\n\n::: {.problem #p title="</script><b>"}\nQ: Two?\nA: 2\n:::\n'
    student = Student(make_client(write_course({"a.md": text}))).start("today")
    held = (
        student.client.get(student.url).text.partition('id="queue">')[2].partition("</script>")[0]
    )
    assert "<" not in held
    assert '"problem":"p"' in held


def test_when_intervals_run_short_todays_come_first(device, clock, monkeypatch):
    for index, grade in enumerate([4, 1, 2, 3]):
        device.grade(index, grade)
    device.send()
    monkeypatch.setattr("studyguide.study.flashcards.queue.MOST_OUTCOMES", 3)
    clock.wait(days=3)
    days = {id_: list(queued["outcomes"]) for id_, queued in device.fetch()["flashcards"]}
    assert [days[id_] for id_ in device.ids] == [[], *[[str(TODAY + 3)]] * 3]
