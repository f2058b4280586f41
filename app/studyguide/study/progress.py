"""How far a student has come in each lecture, where they are weak, and what to do next."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from sqlalchemy import Connection

from studyguide.course.deck import Deck
from studyguide.course.model import Course, Flashcard, Lecture
from studyguide.course.problems import Problem
from studyguide.course.references import Place
from studyguide.store import schedules
from studyguide.store.schedules import Summary
from studyguide.study.exams import papers
from studyguide.study.exams.papers import Paper
from studyguide.study.flashcards import rounds
from studyguide.study.flashcards.round_state import RoundState, state_of
from studyguide.study.flashcards.ten_minutes import Length, TenMinutes
from studyguide.study.problems import practice
from studyguide.study.problems.practice import Standing
from studyguide.study.schedule.days import Calendar, calendar_of, day_in
from studyguide.study.schedule.exam import new_allowance
from studyguide.study.schedule.forecast import ComingDay, forecast
from studyguide.study.schedule.planning import Plan

MOST_WEAK_SPOTS = 6


class Mastery(NamedTuple):
    """What a lecture's meter shows."""

    covered: bool  # by the student's exam
    mastered: int
    learning: int
    missed: int
    unseen: int
    solved: int
    problems: int

    @property
    def flashcards(self) -> int:
        return self.mastered + self.learning + self.missed + self.unseen


class LectureProgress(NamedTuple):
    lecture: Lecture
    mastery: Mastery
    due: int
    new: int  # that a review of this lecture would introduce today

    @property
    def flashcards(self) -> int:
        return self.mastery.flashcards


@dataclass(frozen=True)
class Overview:
    course: Course
    deck: Deck
    calendar: Calendar
    summary: Summary
    due: frozenset[str]  # today, in the lectures that the exam covers
    work: ComingDay  # today's
    ten_minutes: Length  # what they would hold if started now
    today: RoundState | None  # today's ten minutes, once begun
    standings: Mapping[str, Standing]
    open_paper: Paper | None  # a mock exam that is not handed in

    @property
    def has_begun(self) -> bool:
        return bool(self.summary.seen or self.standings)

    @cached_property
    def lectures(self) -> Mapping[str, LectureProgress]:
        solved = {id_ for id_, standing in self.standings.items() if standing.solved}
        return {one.slug: self._progress_in(one, solved) for one in self.course.lectures}

    def total(self, count: str) -> int:
        """Over the lectures that the student's exam covers."""
        meters = (progress.mastery for progress in self.lectures.values())
        return sum(getattr(mastery, count) for mastery in meters if mastery.covered)

    @property
    def first_lecture(self) -> Lecture | None:
        return next((one for one in self.course.lectures if self.calendar.covers(one.slug)), None)

    @property
    def can_drill(self) -> bool:
        return bool(self.total("flashcards") - self.total("unseen"))

    def _progress_in(self, lecture: Lecture, solved: set[str]) -> LectureProgress:
        summary, calendar = self.summary, self.calendar
        ids, covered = self.deck.of_lecture(lecture.slug), calendar.covers(lecture.slug)
        seen = summary.seen.intersection(ids)
        mastered, missed = len(seen & summary.mastered), len(seen & summary.missed)
        unseen, introduced = len(ids) - len(seen), len(seen & summary.introduced)
        mastery = Mastery(
            covered,
            mastered,
            learning=len(seen) - mastered - missed,
            missed=missed,
            unseen=unseen,
            solved=sum(problem.id in solved for problem in lecture.problems) if solved else 0,
            problems=len(lecture.problems),
        )
        due = len(seen & (self.due if covered else summary.due))
        new = new_allowance(unseen, introduced, calendar.today, calendar.exam_day(lecture.slug))
        return LectureProgress(lecture, mastery, due, new)


def overview(
    connection: Connection, student: int | None, deck: Deck, course: Course, now: datetime
) -> Overview:
    calendar = calendar_of(connection, student, course, now)
    standings = practice.standings(connection, student)
    today = None
    if student is not None:
        round_ = rounds.latest(connection, student, ["today"])
        if round_ and day_in(calendar.zone, round_.started) == calendar.today:
            state = state_of(connection, student, round_, deck, course, now, ahead=0)
            # The exam's scope may have changed since, and left nothing of it.
            today = state if state.done or state.left else None
    plan = Plan(connection, student, deck, calendar)
    being_sat = papers.being_sat(connection, student)
    return Overview(
        course,
        deck,
        calendar,
        plan.summary,
        plan.due_ids,
        work=ComingDay(calendar.today, plan.due, plan.new),
        ten_minutes=TenMinutes(plan, deck, course, calendar, standings, being_sat).length(),
        today=today,
        standings=standings,
        open_paper=next(iter(being_sat.values()), None),
    )


def coming_days(
    connection: Connection, student: int | None, overview: Overview
) -> tuple[ComingDay, ...]:
    plan = Plan(connection, student, overview.deck, overview.calendar, summary=overview.summary)
    return forecast(plan)


@dataclass(slots=True)
class WeakSpot:
    place: Place
    flashcards: list[Flashcard] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    misses: int = 0


def weak_spots(connection: Connection, student: int | None, overview: Overview) -> list[WeakSpot]:
    """The cards behind the flashcards and problems that are missed most."""
    spots: dict[str, WeakSpot] = {}
    calendar, deck = overview.calendar, overview.deck
    misses = {} if student is None else schedules.weak(connection, student, calendar.today)
    for id_ in filter(misses.__contains__, calendar.flashcards(deck)):
        flashcard = deck.by_id[id_]
        spot = spots.setdefault(flashcard.place.reference, WeakSpot(flashcard.place))
        spot.flashcards.append(flashcard)
        spot.misses += misses[id_]
    for problem in calendar.problems(overview.course):
        standing = overview.standings.get(problem.id)
        if standing and standing.tried_at and not standing.solved:
            place = problem.taught_at
            spot = spots.setdefault(place.reference, WeakSpot(place))
            spot.problems.append(problem)
            spot.misses += standing.misses
    return sorted(spots.values(), key=lambda spot: -spot.misses)[:MOST_WEAK_SPOTS]
