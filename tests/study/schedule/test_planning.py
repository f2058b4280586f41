from datetime import timedelta

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from studyguide.course.deck import Deck
from studyguide.course.model import Flashcard
from studyguide.course.references import Place
from studyguide.store import schedules, students
from studyguide.study.schedule.days import Calendar
from studyguide.study.schedule.forecast import forecast
from studyguide.study.schedule.planning import Plan
from studyguide.study.schedule.scheduling import GRADES, advance, intervals
from tests.study.driver import MONDAY

DECK = Deck(dict.fromkeys("abc", Flashcard(Place("", 1, "", ""), "", "", "", "")))
reviews = st.tuples(st.sampled_from("abc"), st.sampled_from([0, 0, 1, 9]), st.sampled_from(GRADES))


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(reviews, min_size=1, max_size=8), st.sampled_from([0, 1, 2, 3, 9, 28, 29, 31]))
def test_each_day_holds_what_the_buttons_promised_and_the_forecast_counts(database, log, left):
    exam = MONDAY.date() + timedelta(sum(days for _, days, _ in log) + left)
    at, known, promised = MONDAY, {}, {}
    for flashcard, days, grade in log:
        at += timedelta(days=days, minutes=1)
        before = known.get(flashcard)
        promised[flashcard] = at.date() + intervals(before, flashcard, at, at.date(), exam)[grade]
        known[flashcard] = advance(before, flashcard, grade, at, at.date())
    with database.write() as connection:
        student = students.enrol(connection, "one", MONDAY)
        schedules.add(connection, student, known.values())
        for now in (at + timedelta(days) for days in range(left + 1)):
            plan = Plan(connection, student, DECK, Calendar(now, "UTC", exam))
            due = {each for each, day in promised.items() if day <= now.date()}
            counted, *later = forecast(plan)
            assert [each.due for each in later] == [
                list(promised.values()).count(each.day) for each in later
            ]
            assert set(plan.queue(3)) & known.keys() == due
            assert (plan.due, plan.new) == (counted.due, counted.new) == (len(due), 3 - len(known))
            assert plan.candidates == set(plan.urgent(3) or plan.weakest(3))
        students.remove(connection, student)
