"""Spaced review, exams and the student's day."""

from datetime import timedelta

import pytest

from tests.study.driver import MONDAY, Clock, Student, lecture, words

TODAY = MONDAY.date()


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def enrol(make_client, write_course, clock, database_url):
    def enrol(odds=3, beta=0, exam=None, zone="UTC"):
        files = {"1-odds.md": lecture("odds", range(odds)), "2-beta.md": "# beta"}
        if beta:
            files["2-beta.md"] = lecture("beta", range(beta))
        if exam is not None:
            files["course.toml"] = f"exam = {TODAY + timedelta(exam)}"
        return Student(make_client(write_course(files), clock, database_url=database_url), zone)

    return enrol


def numbers(questions):
    return [int(question.split()[-1].rstrip("?")) for question in questions]


def test_new_flashcards_come_in_course_order_and_then_once_more(enrol):
    student = enrol().start("review")
    assert student.intervals == ["1 min", "6 min", "10 min", "8 days"]
    assert numbers(student.finish()) == [0, 1, 2, 0, 1, 2]
    assert "Nothing more is due" in student.html


def test_a_miss_returns_when_its_minute_is_up_but_not_twice_running(enrol, clock):
    student = enrol(5).start("review").grade(1)
    assert student.question == "odds question 1?"
    clock.wait(seconds=61)
    assert student.grade(4).question == "odds question 0?"
    assert student.position == "4 to go"
    clock.wait(seconds=61)
    assert student.grade(1, age=61_000).question == "odds question 2?"


@pytest.mark.parametrize(("grade", "days"), [(3, 2), (4, 8)])
def test_a_flashcard_returns_on_the_day_its_button_said(enrol, clock, grade, days):
    student = enrol(1).start("review")
    if grade == 3:
        student.grade(3)
    assert student.intervals[grade - 1] == f"{days} days"
    student.grade(grade)
    clock.wait(days=days - 1, hours=18)
    assert student.reload().question is None
    clock.wait(hours=1)
    assert student.reload().question == "odds question 0?"


def test_twenty_new_flashcards_a_day(enrol, clock):
    student = enrol(25)
    assert numbers(student.start("review").finish(4)) == list(range(20))
    clock.wait(days=1)
    assert numbers(student.start("review").finish(4)) == list(range(20, 25))


def test_a_shuffle_feeds_the_same_schedule(enrol):
    student = enrol()
    missed = student.start().question
    student.grade(1).finish()
    assert "3 due · 0 new" in student.read("/flashcards")
    assert student.start("review").question == missed


def test_the_due_come_weakest_first_and_the_weakest_are_drilled_when_none_is(enrol, clock):
    student = enrol().start("review").grade(4).grade(3).grade(1)
    student.finish()
    assert "Nothing due" in student.read("/flashcards")
    assert "Your weakest" in student.start("review").html
    assert student.question == "odds question 2?"
    clock.wait(days=30)
    assert numbers(student.start("review").finish(4)) == [2, 1, 0]


def test_undo_restores_the_flashcard_and_its_intervals(enrol, clock):
    student = enrol().start("review")
    student.finish()
    clock.wait(days=3)
    before = student.start("review").question, student.intervals
    student.grade(1).undo()
    assert (student.question, student.intervals) == before


@pytest.mark.parametrize(("zone", "hours"), [("Pacific/Auckland", 6), ("America/Los_Angeles", 3)])
def test_the_day_turns_at_four_in_the_students_morning(enrol, clock, zone, hours):
    student = enrol(21, zone=zone)
    student.start("review").finish(4)
    clock.wait(hours=hours, seconds=-1)
    assert student.reload().question is None
    clock.wait(seconds=1)
    assert student.reload().question == "odds question 20?"


@pytest.mark.parametrize("zone", ["Mars/Olympus", "../zone", "", "America"])
def test_an_unknown_zone_loses_no_grade(enrol, zone):
    assert enrol(zone=zone).start("review").grade(3).tally == (1, 0)


def test_a_grade_that_waited_offline_counts_from_when_it_was_given(enrol, clock):
    student = enrol(1).start("review")
    clock.wait(days=8)
    student.grade(4, age=8 * 86_400_000)
    assert student.question == "odds question 0?"


def test_everything_comes_up_in_time_and_again_on_the_eve(enrol, clock):
    student = enrol(45, exam=5)
    by_day = []
    for _ in range(5):
        student.start("review")
        by_day.append(set() if "Your weakest" in student.html else set(student.finish(4)))
        clock.wait(days=1)
    assert len(by_day[0] | by_day[1]) == len(by_day[4]) == 45


def test_near_an_exam_a_miss_waits_for_the_new_and_the_known_are_not_repeated(enrol, clock):
    student = enrol(exam=7).start("review")
    assert student.intervals[1:] == ["1 day", "2 days", "6 days"]
    student.grade(1)
    clock.wait(minutes=5)
    assert numbers(student.reload().finish()) == [1, 2, 0]


@pytest.mark.parametrize("mode", ["review", "today", "drill"])
def test_every_round_puts_the_greatest_gain_first(enrol, clock, mode):
    """The second was missed last, but the first has had four weeks to fade."""
    student = enrol(2, exam=28).start("review").grade(2).grade(4)
    _, second = student.client.app.state.site.deck.by_id
    clock.wait(days=26)
    student.start("review").grade(1, form={"flashcard": second, "seen": 1, "view": "other"})
    clock.wait(days=1)
    assert numbers(student.start(mode).finish(4)) == [0, 1]


def test_ten_minutes_near_an_exam_meet_the_new_before_repeating_the_missed(enrol, clock):
    student = enrol(40, exam=2)
    first = student.start("today").finish(1)
    clock.wait(days=1)
    assert numbers(student.start("today").finish())[:10] == list(range(len(first), 40))[:10]


def test_drills_near_an_exam_move_on_through_the_deck(enrol):
    student = enrol(25, exam=2)
    student.start("review").finish(4)
    assert len({*student.start("drill").finish(), *student.start("drill").finish()}) == 25


@pytest.mark.parametrize("days", [0, 1, 3, 6, 7])
def test_every_page_counts_what_the_round_then_holds(enrol, clock, days):
    student = enrol(6, exam=7).start("review").grade(1).grade(2).grade(3).grade(4)
    clock.wait(days=days)
    due = {0: 1, 1: 2, 3: 3, 6: 4, 7: 4}[days]
    assert f"{due} due · 2 new" in student.read("/")
    assert f"{due} due · 2 new" in student.read("/flashcards")
    assert f"Today: {due} due and 2 new" in student.read("/progress")
    assert student.start("review").position == f"{due + 2} to go"
    assert len(student.finish(4)) == due + 2


def test_buttons_stop_at_the_exam_until_it_has_passed(enrol, clock):
    student = enrol(exam=1)
    assert student.start("review").intervals[3] == "1 day"
    clock.wait(days=2)
    assert student.reload().intervals[3] == "8 days"


def test_setting_an_exam_pulls_in_what_was_already_put_off(enrol, clock):
    student = enrol()
    student.start("review").finish(4)
    student.set_exam(TODAY + timedelta(4), ["odds", "beta"])
    clock.wait(days=3)
    assert "3 due · 0 new" in student.read("/flashcards")


def test_the_students_exam_and_scope_come_before_the_courses(enrol, clock):
    student = enrol(beta=2, exam=30)
    student.set_exam(TODAY + timedelta(1), ["beta"])
    assert "Exam tomorrow" in student.read("/")
    assert student.start("review", lecture="odds").intervals[3] == "8 days"
    assert student.start("review").finish(4) == ["beta question 0?", "beta question 1?"]
    clock.wait(days=2)
    assert "Exam in 28 days, on Wednesday 3 April" in student.read("/")


def test_the_students_exam_can_be_cleared(enrol):
    student = enrol()
    student.set_exam(TODAY + timedelta(9), ["odds"])
    student.client.post("/progress/exam", data={"clear": 1})
    assert "Set an exam date" in student.read("/")


@pytest.mark.parametrize(
    ("day", "lectures", "message"),
    [
        (TODAY - timedelta(1), ["odds"], "between today and five years"),
        ("9999-12-31", ["odds"], "between today and five years"),
        ("soon", ["odds"], "valid date"),
        (TODAY, [], "at least one lecture"),
    ],
)
def test_an_impossible_exam_is_refused(enrol, day, lectures, message):
    response = enrol().set_exam(day, lectures)
    assert response.status_code == 422
    assert message in words(response.text)


def test_an_undone_flashcard_comes_next_though_many_have_fallen_due(enrol, clock):
    student = enrol(15).start("review")
    for _ in range(14):
        student.grade(3)
    clock.wait(minutes=20)
    assert student.undo().question == "odds question 13?"
