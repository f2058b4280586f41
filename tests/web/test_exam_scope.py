"""An exam over some lectures applies on every page that suggests or counts work."""

import re
from datetime import timedelta

import pytest

from tests.problems import Desk
from tests.study.driver import MONDAY, Clock, Student, lecture, problem

EXAM = MONDAY.date() + timedelta(10)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def folder(write_course):
    return write_course(
        {
            "1-odds.md": lecture("odds", range(30), problem("first") + problem("second")),
            "2-beta.md": lecture("beta", range(5), problem("third")),
        }
    )


@pytest.fixture
def student(make_client, folder, clock):
    return Student(make_client(folder, clock))


@pytest.fixture(params=[EXAM, ""], ids=["dated", "undated"])
def narrow(request, student):
    return lambda: student.set_exam(request.param, ["beta"])


def test_a_newcomer_is_led_to_the_exams_first_lecture(student, narrow):
    narrow()
    home = student.read("/")
    assert "Read: beta" in home
    assert "5 flashcards and 1 problem" in home
    assert home.count("Not in your exam") == 1


def test_practice_keeps_to_it_unless_a_lecture_is_chosen(student, narrow):
    narrow()
    assert "0 of 1 solved in your exam" in student.read("/practice")
    assert student.client.get("/next-problem").url.path == "/practice/third"
    assert student.client.get("/next-problem?after=third").url.path == "/practice"
    assert student.client.get("/next-problem?lecture=odds").url.path == "/practice/first"


def test_every_page_counts_the_same(student, narrow):
    student.start(lecture="odds").grade(1).grade(1)
    student.start(lecture="beta").grade(1)
    narrow()
    assert "1 due · 4 new" in student.read("/")
    assert "1 due · 4 new" in student.read("/flashcards")
    progress = student.read("/progress")
    assert "Today: 1 due and 4 new" in progress
    assert "0 mastered 0 learning 1 missed 4 unseen" in progress
    assert re.findall(r"(\d+) due :", progress) == ["1"]
    assert student.start("review").position == "5 to go"
    assert student.start().position == "1 of 5"


def test_ten_minutes_already_begun_leave_the_other_lectures(student, narrow):
    student.start(lecture="beta").grade(1)
    assert student.start("today").position == "1 of 20"
    narrow()
    assert "You have done 0 of 2" in student.read("/")
    assert [question[:4] for question in student.skip("third").finish()] == ["beta"]


def test_ten_minutes_with_nothing_left_in_them_start_again(student, narrow):
    student.start("today")
    narrow()
    assert "Start today’s ten minutes" in student.read("/today")


def test_the_drill_and_the_weak_spots_are_of_the_exam(student, narrow):
    student.start(lecture="odds").grade(1)
    Desk(student.client, "first").check(5)
    narrow()
    assert "None so far" in student.read("/progress")
    Desk(student.client, "third").check(5)
    assert "Drill the weakest" not in student.read("/progress")
    missed = student.start(lecture="beta").question
    student.grade(1)
    assert "Drill the weakest" in student.read("/progress")
    assert student.start("drill").finish() == [missed]


def test_a_scope_without_a_date_is_kept_until_it_is_removed(student, clock):
    assert "(1 of 2 lectures)" in student.set_exam("", ["beta"]).text
    clock.wait(days=400)
    assert "(1 of 2 lectures)" in student.read("/progress")
    assert "(2 of 2 lectures)" in student.client.post("/progress/exam", data={"clear": 1}).text


def test_a_scope_ends_with_the_courses_exam_but_can_be_set_after_it(folder, student, clock):
    (folder / "course.toml").write_text(f"exam = {EXAM}")
    student.client.app.state.site.refresh()
    student.set_exam(EXAM, ["beta"])
    clock.wait(days=11)
    assert "(2 of 2 lectures)" in student.read("/progress")
    assert "(1 of 2 lectures)" in student.set_exam("", ["beta"]).text


def test_an_exam_whose_lectures_have_all_gone_leaves_nothing_out(folder, student, narrow):
    narrow()
    (folder / "2-beta.md").unlink()
    student.client.app.state.site.refresh()
    assert "Read: odds" in student.read("/")
