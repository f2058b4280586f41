"""Where a round stands: its tally, and what comes next in the course as it is now."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import Connection

from studyguide.course.deck import Deck
from studyguide.course.model import Course, Flashcard
from studyguide.course.problems import Problem
from studyguide.store import round_grades, schedules
from studyguide.store.round_grades import RoundGrade, RoundScore
from studyguide.study.flashcards.rounds import Round, find
from studyguide.study.flashcards.shuffling import shuffled
from studyguide.study.flashcards.ten_minutes import mixed
from studyguide.study.problems import practice
from studyguide.study.schedule.days import Calendar, calendar_of
from studyguide.study.schedule.planning import Plan
from studyguide.study.schedule.scheduling import intervals

ROUNDS_LOOKED_AT = 60

Step = str | Problem  # a flashcard is named by its id


@dataclass(frozen=True, slots=True)
class Showing:
    """One appearance of a flashcard. `seen` counts the student's earlier reviews of it."""

    id: str
    flashcard: Flashcard
    seen: int
    intervals: dict[int, timedelta]  # by grade; empty in a plain shuffle


@dataclass(frozen=True, slots=True)
class RoundState:
    round: Round
    calendar: Calendar
    lecture: str  # its slug today, which a rename may have changed
    tally: RoundScore
    last: RoundGrade | None
    done: int
    left: int
    upcoming: tuple[Showing, ...]  # as far as the next problem
    problem: Problem | None  # set when a problem is the very next step


@dataclass(frozen=True, slots=True)
class StepsLeft:
    lecture: str  # its slug today
    steps: list[Step] | None  # None in a spaced review, which takes whatever is due
    passed: int  # problems


def state_of(
    connection: Connection,
    student: int,
    round_: Round,
    deck: Deck,
    course: Course,
    now: datetime,
    first: str = "",
    ahead: int = 1,
) -> RoundState:
    """The round's state now. `first` names a flashcard to put at the front, if still to come."""
    calendar = calendar_of(connection, student, course, now)
    tally = round_grades.tally(connection, student, round_.key)
    last = round_grades.last_grade(connection, student, round_.key)
    rest = steps_left(connection, student, round_, deck, course, calendar, tally.graded, last)
    if rest.steps is None:
        plan = Plan(connection, student, deck, calendar, rest.lecture)
        steps: list[Step] = [*plan.queue(ahead + 1)] if ahead else []
        left = plan.due + plan.new
        if first and first not in steps and plan.includes(first):
            steps.append(first)
    else:
        steps, left = rest.steps, len(rest.steps)
    if first in steps:
        steps.insert(0, steps.pop(steps.index(first)))
    if last and steps[:1] == [last.flashcard]:  # never twice running, if there is any other
        steps[:2] = reversed(steps[:2])
    upcoming = _showings(connection, student, round_, deck, calendar, steps[:ahead])
    problem = steps[0] if steps and not isinstance(steps[0], str) else None
    done = tally.right + tally.wrong + rest.passed
    return RoundState(round_, calendar, rest.lecture, tally, last, done, left, upcoming, problem)


def steps_left(
    connection: Connection,
    student: int,
    round_: Round,
    deck: Deck,
    course: Course,
    calendar: Calendar,
    graded: Container[str],
    last: RoundGrade | None,
) -> StepsLeft:
    lecture = _lecture(round_, deck, course, last)
    if round_.repeats:
        return StepsLeft(lecture, None, 0)
    passed = _passed(connection, student, round_)
    flashcards = _flashcards(connection, student, round_, deck, calendar, lecture, last)
    listed = filter(None, map(course.problems.get, round_.contents.problems))
    problems = [each for each in listed if calendar.covers(each.place.lecture)]
    steps = [
        step
        for step in mixed(flashcards, problems)
        if (step not in graded if isinstance(step, str) else step.id not in passed)
    ]
    return StepsLeft(lecture, steps, len(passed))


def to_resume(
    connection: Connection, student: int, deck: Deck, course: Course, now: datetime
) -> list[RoundState]:
    """The round graded last, then the unfinished shuffles. Other rounds leave nothing undone."""
    states: list[RoundState] = []
    for key in round_grades.graded_lately(connection, student, ROUNDS_LOOKED_AT):
        round_ = find(connection, student, key)
        if round_ and not (states and round_.is_spaced):
            state = state_of(connection, student, round_, deck, course, now, ahead=0)
            if state.left or not states:
                states.append(state)
    return states


def _lecture(round_: Round, deck: Deck, course: Course, last: RoundGrade | None) -> str:
    slug = round_.contents.lecture
    if not slug or slug in course.by_slug:
        return slug
    # A file renamed outside the editor leaves no redirect, but its flashcards keep their ids.
    moved = deck.by_id.get(last.flashcard) if last else None
    return course.redirects.get(slug, moved.place.lecture if moved else slug)


def _flashcards(
    connection: Connection,
    student: int,
    round_: Round,
    deck: Deck,
    calendar: Calendar,
    lecture: str,
    last: RoundGrade | None,
) -> Sequence[str]:
    if round_.is_spaced:
        listed = (each for each in round_.contents.flashcards if each in deck.by_id)
        return [
            each for each in listed if lecture or calendar.covers(deck.by_id[each].place.lecture)
        ]
    if round_.mode == "retry":
        missed = round_grades.tally(connection, student, round_.contents.parent).missed
        ids = tuple(each for each in missed if each in deck.by_id)
    else:
        ids = calendar.flashcards(deck, lecture)
    # Going on from the last one graded, a flashcard added mid-round seldom jumps the queue.
    return shuffled(ids, round_.key, after=last.flashcard if last else None)


def _passed(connection: Connection, student: int, round_: Round) -> frozenset[str]:
    """The round's problems that have been skipped, or answered or given up since it began."""
    if not round_.contents.problems:
        return frozenset()
    standings = practice.standings(connection, student)
    attempted = {id_ for id_, standing in standings.items() if standing.tried_since(round_.started)}
    return round_.skipped | attempted.intersection(round_.contents.problems)


def _showings(
    connection: Connection,
    student: int,
    round_: Round,
    deck: Deck,
    calendar: Calendar,
    steps: Sequence[Step],
) -> tuple[Showing, ...]:
    ids = []
    for step in steps:
        if not isinstance(step, str):
            break
        ids.append(step)
    if not ids:
        return ()
    seen = round_grades.times_seen(connection, student, ids)
    known = schedules.of(connection, student, ids) if round_.is_spaced else {}
    today = calendar.today

    def showing(id_: str) -> Showing:
        flashcard = deck.by_id[id_]
        exam = calendar.exam_day(flashcard.place.lecture)
        waits = (
            intervals(known.get(id_), id_, calendar.now, today, exam) if round_.is_spaced else {}
        )
        return Showing(id_, flashcard, seen[id_], waits)

    return tuple(map(showing, ids))
