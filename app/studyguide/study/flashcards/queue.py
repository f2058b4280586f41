"""The queue that is sent ahead, so that a device can run rounds for days without the server.

It says when each flashcard is due, in what order they come, how many new ones each day takes, and
what each grade would do. The device only keeps count: it works out no interval itself.
Days are ordinals, and times are in milliseconds since 1970.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time
from itertools import chain
from zoneinfo import ZoneInfo

from sqlalchemy import Connection

from studyguide.course.deck import Deck
from studyguide.course.model import Course
from studyguide.store import round_grades, schedules
from studyguide.store.round_grades import RoundGrade
from studyguide.store.schedules import Schedule
from studyguide.study.flashcards import rounds
from studyguide.study.flashcards.journal import milliseconds
from studyguide.study.flashcards.round_state import Step, steps_left
from studyguide.study.flashcards.rounds import MODES, SPACED, Mode
from studyguide.study.flashcards.ten_minutes import MOST_FLASHCARDS
from studyguide.study.schedule.days import DAY_BEGINS, Calendar, day_in
from studyguide.study.schedule.exam import DAY, days_for_new, due_on, is_near
from studyguide.study.schedule.planning import Plan
from studyguide.study.schedule.scheduling import AGAIN, Outcomes, outcomes

DAYS_AHEAD = 7  # after these, flashcards still fall due, but their buttons show no intervals
LATE_DAYS = 2  # for how long a flashcard that is not done on its day keeps its intervals
MOST_OUTCOMES = 120  # different ones in a queue, since they are most of its cost
SHOWINGS = 3  # in one day, through which a flashcard that is still being learnt has intervals
RECENT_ROUNDS = 3


@dataclass(frozen=True)
class Day:
    number: int
    ends: int
    near_exam: bool
    days_for_new: int | None  # the days over which the exam's unseen flashcards are spread
    first_outcomes: Outcomes  # for a new flashcard
    unexamined_outcomes: Outcomes | None  # the same outside the exam's lectures, if it differs


@dataclass(frozen=True)
class QueuedFlashcard:
    """Where a flashcard that has had a grade stands."""

    due: int
    returns: int | None  # the time, while it comes back in minutes
    met: int  # the day of its first grade
    missed: bool
    reviews: int
    outcomes: Mapping[int, Outcomes]  # by the day on which it is graded


@dataclass(frozen=True)
class OpenRound:
    key: str
    mode: Mode
    lecture: str
    day: int
    steps: Sequence[Step] | None  # those left. A spaced review takes whatever is due
    grades: Sequence[RoundGrade]
    passed: int  # problems


@dataclass(frozen=True)
class Queue:
    days: Sequence[Day]
    left_out: Sequence[str]  # of the exam
    deadlines: Sequence[int]  # the exam's eve and day, on which all that it covers is due
    flashcards: Sequence[tuple[str, QueuedFlashcard]]  # from the one that most needs a review
    rounds: Sequence[OpenRound]
    reviews: int  # all that it takes account of


def queue_of(
    connection: Connection,
    student: int | None,
    deck: Deck,
    course: Course,
    calendar: Calendar,
    open_round: str = "",
) -> Queue:
    """`open_round` is the key of a round to include, besides the recent ones."""
    days, left_out, exam = _days(calendar), sorted(calendar.left_out), calendar.exam
    deadlines = [(exam - DAY).toordinal(), exam.toordinal()] if exam else []
    if student is None:
        return Queue(days, left_out, deadlines, (), (), 0)
    known = schedules.of(connection, student)
    recent = _rounds(connection, student, deck, course, calendar, open_round)
    everything = Plan(connection, student, deck, replace(calendar, left_out=frozenset()))
    ranked = everything.weakest(len(known))
    # These may come up today without being due.
    listed = (step for each in recent if each.mode in SPACED for step in each.steps or ())
    early = [step for step in listed if isinstance(step, str) and step in known]
    showings = _showings([known[id_] for id_ in ranked], deck, calendar)
    found: defaultdict[str, dict[int, Outcomes]] = defaultdict(dict)
    different = set()
    for id_, day in chain(((id_, calendar.today) for id_ in early), showings):
        found[id_][day.toordinal()] = these = _outcomes_on(day, known[id_], deck, calendar)
        different.add(these)
        if len(different) == MOST_OUTCOMES:
            break
    queued = [(id_, _queued(known[id_], deck, calendar, found.get(id_, {}))) for id_ in ranked]
    reviews = sum(schedule.reviews for schedule in known.values())
    return Queue(days, left_out, deadlines, queued, recent, reviews)


def queued_after_grade(schedule: Schedule, deck: Deck, calendar: Calendar) -> QueuedFlashcard:
    """With outcomes only if it comes up again today: the next queue has those of later days."""
    today, exam, found = calendar.today, _exam(schedule, deck, calendar), {}
    if due_on(schedule, exam) <= today:
        found[today.toordinal()] = outcomes(schedule, calendar.now, today, exam, SHOWINGS - 1)
    return _queued(schedule, deck, calendar, found)


def _exam(schedule: Schedule, deck: Deck, calendar: Calendar) -> date | None:
    return calendar.exam_day(deck.by_id[schedule.flashcard].place.lecture)


def _showings(
    ranked: Sequence[Schedule], deck: Deck, calendar: Calendar
) -> Iterator[tuple[str, date]]:
    """Each flashcard with each day on which it may be asked, from the likeliest to be needed."""
    today = calendar.today
    by_day: defaultdict[date, list[str]] = defaultdict(list)
    stepping_first = sorted(ranked, key=lambda each: each.due_at is None)
    for schedule in stepping_first:
        due = due_on(schedule, _exam(schedule, deck, calendar))
        by_day[max(today, due)].append(schedule.flashcard)
    if not by_day[today]:  # with nothing due, a drill is on offer
        yield from ((each.flashcard, today) for each in ranked[:MOST_FLASHCARDS])
    for delay in range(LATE_DAYS + 1):
        for ahead in range(DAYS_AHEAD - delay):
            day = today + DAY * ahead
            yield from ((id_, day + DAY * delay) for id_ in by_day[day])


def _outcomes_on(day: date, schedule: Schedule, deck: Deck, calendar: Calendar) -> Outcomes:
    at, depth = calendar.now + (day - calendar.today), SHOWINGS if schedule.due_at else SHOWINGS - 1
    return outcomes(schedule, at, day, _exam(schedule, deck, calendar), depth)


def _queued(
    schedule: Schedule, deck: Deck, calendar: Calendar, by_day: Mapping[int, Outcomes]
) -> QueuedFlashcard:
    exam = _exam(schedule, deck, calendar)
    returns = None if is_near(exam, calendar.today) else schedule.due_at
    return QueuedFlashcard(
        due=due_on(schedule, exam).toordinal(),
        returns=milliseconds(returns) if returns else None,
        met=schedule.first_day.toordinal(),
        missed=schedule.last_grade == AGAIN,
        reviews=schedule.reviews,
        outcomes=by_day,
    )


def _days(calendar: Calendar) -> list[Day]:
    zone, exam = ZoneInfo(calendar.zone) if calendar.zone else UTC, calendar.exam
    return [
        Day(
            number=day.toordinal(),
            ends=milliseconds(datetime.combine(day + DAY, time(), zone) + DAY_BEGINS),
            near_exam=is_near(exam, day),
            days_for_new=days_for_new(day, exam) if exam and day <= exam else None,
            first_outcomes=outcomes(None, calendar.now, day, exam, SHOWINGS),
            unexamined_outcomes=(
                outcomes(None, calendar.now, day, None, SHOWINGS) if calendar.left_out else None
            ),
        )
        for day in (calendar.today + DAY * ahead for ahead in range(DAYS_AHEAD))
    ]


def _rounds(
    connection: Connection,
    student: int,
    deck: Deck,
    course: Course,
    calendar: Calendar,
    open_round: str,
) -> list[OpenRound]:
    keys = [
        open_round,
        *round_grades.graded_lately(connection, student, RECENT_ROUNDS),
        round_grades.latest(connection, student, MODES),
        round_grades.latest(connection, student, ["today"]),
    ]
    found = []
    for key in filter(None, dict.fromkeys(keys)):
        if round_ := rounds.find(connection, student, key):
            grades = round_grades.of(connection, student, key)
            graded, last = {each.flashcard for each in grades}, grades[-1] if grades else None
            left = steps_left(connection, student, round_, deck, course, calendar, graded, last)
            day = day_in(calendar.zone, round_.started).toordinal()
            found.append(
                OpenRound(key, round_.mode, left.lecture, day, left.steps, grades, left.passed)
            )
    return found
