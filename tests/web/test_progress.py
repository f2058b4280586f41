"""Progress, the forecast and today's ten minutes."""

import re
from datetime import timedelta

import pytest

from tests.study.driver import MONDAY, Clock, Student, lecture, problem, words


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def student(make_client, write_course, clock):
    files = {
        "1-odds.md": lecture("odds", range(4), problem("first") + problem("second")),
        "2-beta.md": lecture("beta", range(30), problem("third")),
    }
    return Student(make_client(write_course(files), clock))


def answer(student, name, given):
    page = student.client.get(f"/practice/{name}").text
    form = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page))
    assert student.client.post(f"/practice/{name}", data=form | {"answer": given}).is_success


def coming(student):
    cells = re.findall(r"<td>(\d+)</td>\s*<td>(\d+)</td>", student.client.get("/progress").text)
    return [(int(due), int(new)) for due, new in cells]


def test_unseen_is_not_mastered_and_nor_is_seen_once(student, clock):
    assert "4 flashcards, none seen 0 of 2 problems solved" in student.read("/")
    student.start("review").grade(4)
    assert "0 of 4 mastered · 1 learning · 3 unseen" in student.read("/")
    clock.wait(days=8)
    student.start("review").grade(3).grade(3).grade(1)
    answer(student, "first", "4")
    answer(student, "second", "5")
    line = "1 of 4 mastered · 1 learning · 1 missed · 1 unseen 1 of 2 problems solved"
    assert line in student.read("/")
    assert "1 mastered 1 learning 1 missed 31 unseen" in student.read("/progress")
    clock.wait(days=90)
    assert "0 mastered 2 learning" in student.read("/progress")


def test_weak_spots_link_to_their_cards_until_put_right(student):
    def weak_spots():
        html = student.client.get("/progress").text.partition('class="weak-spots ')[2]
        return re.findall(r'href="(.*?)"', html.partition("</ul>")[0])

    student.start(lecture="odds").grade(1)
    student.start("retry", parent=student.key).grade(3)
    assert weak_spots() == []
    student.start(lecture="beta").grade(1).grade(1)
    answer(student, "first", "5")
    assert weak_spots() == [
        "/lectures/beta#about-beta",
        "/lectures/odds#about-odds",
        "/practice/first",
    ]


def test_the_forecast_is_what_then_happens(student, clock):
    assert coming(student)[:3] == [(0, 20), (0, 14), (0, 0)]
    student.start("review")
    for _ in range(5):
        student.grade(4)
    student.finish()
    expected = [(0, 0), (0, 14), (15, 0), *[(0, 0)] * 5, (5, 0), *[(0, 0)] * 5]
    assert coming(student) == expected
    clock.wait(days=2)
    assert student.start("review").position == "29 to go"
    assert coming(student)[0] == (15, 14)


def test_the_forecast_ends_at_the_exam(student):
    student.start(lecture="odds")
    student.start("review").finish(4)
    student.set_exam(MONDAY.date() + timedelta(5), ["odds", "beta"])
    days = coming(student)
    assert sum(map(sum, days[:5])) == sum(map(sum, days)) == 34
    assert "Saturday 9 March (exam)" in student.read("/progress")


def test_ten_minutes_mix_flashcards_and_problems(student):
    assert "18 flashcards and 2 problems" in student.read("/")
    student.start("today")
    assert len(student.finish()) == 6
    assert f"/practice/first?next={student.url.replace('/', '%2F')}" in student.html
    answer(student, "first", "4")
    assert student.reload().position == "8 of 20"
    assert student.client.get("/today").url.path == student.url
    assert len(student.finish()) == 6
    assert len(student.skip("second").skip("second").finish()) == 6
    assert "That’s your ten minutes 18 of 18 known" in words(student.html)
    student.start()
    assert "✓ Done" in student.read("/today")


def test_ten_minutes_begin_with_the_weakest(student, clock):
    student.start("review").grade(4).grade(4).grade(1)
    student.finish()
    answer(student, "first", "4")
    answer(student, "third", "5")
    clock.wait(days=3)
    assert student.start("today").finish()[0] == "odds question 2?"
    assert student.field("problem") == "third"
    student.skip("third").finish()
    assert student.field("problem") == "second"


def test_a_flashcard_missed_a_moment_ago_comes_before_new_ones(student):
    missed = student.start(lecture="beta").grade(3).question
    assert student.grade(1).start("today").question == missed


def test_ten_minutes_are_done_only_for_the_day(student, clock):
    student.start("today").grade(3)
    assert "You have done 1 of 20" in student.read("/")
    clock.wait(days=1)
    assert "Start today’s ten minutes" in student.read("/")


def test_a_course_of_problems_alone_has_ten_minutes_too(make_client, write_course):
    text = "# Sums\n\n" + "".join(problem(f"sum{number}") for number in range(7))
    assert "5 problems" in Student(make_client(write_course({"a.md": text}))).read("/")


def test_a_newcomer_is_led_to_read_first(client):
    home = client.get("/").text
    assert 'class="button primary" href="/lectures/orientation"' in home
    assert home.index("Read: Orientation") < home.index("Start today’s ten minutes")
