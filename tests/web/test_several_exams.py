"""Which of a course's exams a student is working towards."""

import pytest

from tests.study.driver import Clock, Student, lecture, problem

SETTINGS = """
[[exams]]
title = "Midterm"
date = 2030-03-08
lectures = ["1-odds.md"]
[[exams]]
title = "Final"
date = 2030-03-20
[[exams]]
title = "Resit"
lectures = ["2-beta.md"]
"""


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def folder(write_course):
    return write_course(
        {
            "course.toml": SETTINGS,
            "1-odds.md": lecture("odds", range(3), problem("first") + problem("second")),
            "2-beta.md": lecture("beta", range(5), problem("third")),
        }
    )


@pytest.fixture
def student(make_client, folder, clock):
    return Student(make_client(folder, clock))


def pick(student, **fields):
    student.client.post("/progress/exam", data={"zone": "UTC", **fields}).raise_for_status()


def test_the_next_dated_exam_gives_the_date_and_the_scope(student, clock):
    assert "Midterm on Friday 8 March" in student.read("/")
    assert "0 of 2 solved in your exam" in student.read("/practice")
    clock.wait(days=5)
    assert "Final on Wednesday 20 March" in student.read("/")
    assert "0 of 3 solved" in student.read("/practice")


def test_a_picked_exam_is_followed_when_it_moves(student, folder):
    pick(student, exam="final")
    (folder / "course.toml").write_text(SETTINGS.replace("03-20", "03-21"))
    student.client.app.state.site.refresh()
    assert "Final in 17 days" in student.read("/")
    pick(student, clear="1")
    assert "Midterm in 4 days" in student.read("/")
    assert "Use the course’s exam" not in student.read("/progress")


def test_an_undated_exam_can_be_picked_and_given_a_date(student):
    pick(student, exam="resit")
    assert "Set an exam date" in student.read("/")
    assert "0 of 1 solved in your exam" in student.read("/practice")
    student.set_exam("2030-04-01", ["beta"])
    assert "Resit in 28 days" in student.read("/")


def test_a_scope_of_ones_own_lasts_until_that_exam(student, clock):
    student.set_exam("2030-03-08", ["odds", "beta"])
    assert "Midterm in 4 days" in student.read("/")
    assert "0 of 3 solved" in student.read("/practice")
    student.set_exam("2030-03-08", ["beta"])
    clock.wait(days=5)
    assert "Final in 11 days" in student.read("/")
    assert "0 of 3 solved" in student.read("/practice")
