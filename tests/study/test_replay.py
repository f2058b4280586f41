from dataclasses import replace
from datetime import timedelta

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from studyguide.store import events, round_grades, schedules, students
from studyguide.store.events import Event
from studyguide.study import replay
from studyguide.study.data.document import check_replayable
from studyguide.study.schedule.scheduling import advance
from tests.study.driver import MONDAY

ROUNDS = ("firstround", "secondround")
on_a_database = settings(
    max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture]
)


@st.composite
def logs(draw):
    """Reviews, some at one instant, some undone and some sent twice, arriving in any order."""
    log = []
    for number in range(draw(st.integers(1, 12))):
        at = MONDAY + timedelta(minutes=draw(st.sampled_from([0, 1, 10, 900, 1440, 9000, 50_000])))
        flashcard, grade = draw(st.sampled_from("abc")), draw(st.sampled_from("1234"))
        detail = {"round": draw(st.sampled_from(ROUNDS)), "day": str(at.date())}
        review = Event(f"review{number}", at, "review", flashcard, grade, detail)
        log += [review] * draw(st.integers(1, 2))
        if draw(st.integers(0, 3)) == 0:
            log.append(Event(f"undo{number}", at, "undo", flashcard, review.key))
    return log, draw(st.permutations(log))


def derived(connection, student):
    tallies = [round_grades.tally(connection, student, key) for key in ROUNDS]
    return schedules.of(connection, student), tallies


def folded(log):
    undone = {event.outcome for event in log if event.kind == "undo"}
    standing = {event.key: event for event in log if event.kind == "review"}.values()
    latest = {}
    for each in sorted(standing, key=lambda event: (event.at, event.key)):
        if each.key not in undone:
            before = latest.get(each.subject)
            latest[each.subject] = advance(
                before, each.subject, int(each.outcome), each.at, each.at.date()
            )
    return latest


@on_a_database
@given(logs())
def test_the_tables_equal_a_replay_however_the_log_arrived(database, log):
    in_order, arrivals = log
    with database.write() as connection:
        live, merged = (students.enrol(connection, token, MONDAY) for token in ("one", "two"))
        reviews = {event.key: event for event in in_order}
        for event in arrivals:
            if event.kind == "undo":  # only what has arrived can be undone
                replay.record(connection, live, reviews[event.outcome])
            replay.record(connection, live, event)
        for event in in_order[::2]:
            replay.record(connection, merged, event)
        fresh = events.extend(connection, merged, in_order)
        replay.rebuild(connection, merged, {event.subject for event in fresh})
        expected = derived(connection, live)
        assert expected[0] == folded(in_order)
        assert derived(connection, merged) == expected
        replay.rebuild(connection, live)
        assert derived(connection, live) == expected
        students.remove(connection, live)
        students.remove(connection, merged)


REVIEW = Event("key", MONDAY, "review", "a", "3", {"round": ROUNDS[0], "day": "2030-03-05"})
ROUND = Event("key", MONDAY, "round", ROUNDS[0], "today", {"flashcards": ["a"]})
EXAM = Event("key", MONDAY, "setting", "exam", "2030-06-01", {"left_out": ["a"]})


@pytest.mark.parametrize(
    ("sound", "change"),
    [
        (REVIEW, {"outcome": "5"}),
        (REVIEW, {"subject": "a\nb"}),
        (REVIEW, {"detail": {"day": "2031-01-01"}}),
        (REVIEW, {"detail": {"day": None}}),
        (REVIEW, {"detail": {"round": ["a"]}}),
        (REVIEW, {"at": MONDAY.replace(year=9999), "detail": {}}),
        (ROUND, {"outcome": "cram"}),
        (ROUND, {"outcome": "skip"}),
        (ROUND, {"subject": "../elsewhere"}),
        (ROUND, {"detail": {"flashcards": [1]}}),
        (EXAM, {"outcome": "0001-01-01"}),
        (EXAM, {"detail": {"left_out": [[]]}}),
    ],
)
def test_an_event_that_could_not_be_replayed_is_refused(sound, change):
    check_replayable(sound)
    with pytest.raises(ValueError):
        check_replayable(replace(sound, **change))
