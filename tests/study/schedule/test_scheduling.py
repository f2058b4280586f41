from datetime import timedelta

import fsrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from studyguide.store import schedules, students
from studyguide.study.schedule.exam import due_on, new_allowance
from studyguide.study.schedule.scheduling import AGAIN, EASY, GOOD, advance, gain, intervals
from studyguide.web.pages import in_words
from tests.study.driver import MONDAY

histories = st.lists(st.tuples(st.integers(0, 40), st.integers(1, 4)), min_size=1, max_size=10)


def after(history, flashcard="a"):
    schedule, at = None, MONDAY
    for days, grade in history:
        at += timedelta(days=days, minutes=1)
        schedule = advance(schedule, flashcard, grade, at, at.date())
    return schedule


@given(histories)
def test_at_one_time_of_day_the_schedule_is_exactly_that_of_fsrs(history):
    scheduler = fsrs.Scheduler(enable_fuzzing=False, maximum_interval=3650)
    card, at = fsrs.Card(card_id=1), MONDAY
    for days, grade in history:
        at += timedelta(days=days, minutes=1)
        card, _ = scheduler.review_card(card, fsrs.Rating(grade), at)
    ours = after(history)
    assert (ours.stability, ours.difficulty) == (card.stability, card.difficulty)
    assert ours.due_day == card.due.date()
    assert ours.due_at == (None if card.state is fsrs.State.Review else card.due)
    assert ours.misses == [grade for _, grade in history].count(AGAIN)


def test_a_night_counts_as_a_day_but_midnight_alone_does_not():
    late = MONDAY.replace(hour=23, minute=55)
    first = advance(None, "a", GOOD, late, late.date())

    def stability(**span):
        at = late + timedelta(**span)
        return advance(first, "a", GOOD, at, at.date()).stability

    assert stability(hours=9) == stability(hours=24) > stability(minutes=10) == stability(minutes=1)


def test_a_new_flashcard_has_ankis_steps():
    shown = map(in_words, intervals(None, "a", MONDAY, MONDAY.date(), None).values())
    assert list(shown) == ["1 min", "6 min", "10 min", "8 days"]


@pytest.mark.parametrize(
    ("days", "expected"), [(1, "1 day"), (99, "99 days"), (122, "4 months"), (913, "2.5 years")]
)
def test_intervals_in_words(days, expected):
    assert in_words(timedelta(days=days)) == expected


@given(histories, st.integers(0, 30), st.integers(1, 60), st.text("abcdef", min_size=1))
def test_no_button_goes_past_the_exam_and_easier_is_never_sooner(history, wait, left, flashcard):
    schedule = after(history, flashcard)
    at = schedule.last_at + timedelta(days=wait, minutes=1)
    waits = list(
        intervals(schedule, flashcard, at, at.date(), at.date() + timedelta(left)).values()
    )
    assert waits == sorted(waits)
    assert waits[0] < timedelta(days=1) and waits[-1] <= timedelta(days=left)


@pytest.mark.parametrize(
    ("grades", "left", "wait"),
    [
        ([EASY], 6, 5),  # the eve, not FSRS's eight days
        ([EASY], 1, 1),
        ([AGAIN], 7, 0),
        ([GOOD], 7, 2),  # no second look today at what was known at once
        ([GOOD], 29, 0),
        ([AGAIN, GOOD], 3, 1),
        ([AGAIN, GOOD], 2, 0),  # unless it is shaky and time is short
        ([GOOD], 2, 1),
        ([AGAIN, GOOD, GOOD], 2, 1),
    ],
)
def test_what_an_exam_does_to_the_due_day(grades, left, wait):
    schedule = after([(0, grade) for grade in grades])
    assert due_on(schedule, MONDAY.date() + timedelta(left)) == MONDAY.date() + timedelta(wait)


@given(histories, st.integers(1, 30), st.integers(0, 28))
def test_the_gain_is_what_a_review_adds_on_the_forgetting_curve(history, wait, left):
    def recall(schedule, days):
        decay = fsrs.scheduler.FSRS_DEFAULT_DECAY
        return (1 + (0.9 ** (-1 / decay) - 1) * days / schedule.stability) ** -decay

    before = after(history)
    good, again = (recall(after([*history, (wait, grade)]), left) for grade in (GOOD, AGAIN))
    chance = recall(before, wait)
    expected = chance * good + (1 - chance) * again - recall(before, wait + left)
    today = before.last_day + timedelta(wait)
    assert gain(before, today, today + timedelta(left)) == pytest.approx(expected, abs=0.04)


@given(st.integers(0, 5000), st.integers(1, 90))
def test_every_flashcard_is_introduced_before_the_exam(unseen, left):
    today = MONDAY.date()
    for day in range(left):
        unseen -= new_allowance(unseen, 0, today + timedelta(day), today + timedelta(left))
    assert unseen == 0


def test_the_days_quota_holds_still_as_it_is_used_up():
    today = MONDAY.date()
    exam = today + timedelta(days=13)
    assert [new_allowance(500 - met, met, today, exam) for met in (0, 1, 49, 50)] == [50, 49, 1, 0]


def test_mastery_takes_time_and_lapses(database):
    def level(schedule, day):
        with database.write() as connection:
            student = students.enrol(connection, "one", MONDAY)
            schedules.clear(connection, student)
            schedules.add(connection, student, [schedule])
            summary = schedules.summary(connection, student, day)
        return "missed" if summary.missed else "mastered" if summary.mastered else "learning"

    today = MONDAY.date()
    assert level(after([(0, AGAIN)]), today) == "missed"
    assert level(after([(0, EASY)] * 9), today) == "learning"
    spaced = after([(0, GOOD), (0, GOOD), (2, GOOD)])
    assert level(spaced, spaced.due_day) == "mastered"
    assert level(spaced, spaced.due_day + timedelta(days=1)) == "learning"
