"""How far a student has come in each lecture, where they are weak, and what to do next."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Literal

from studyguide.course.deck import Deck
from studyguide.course.model import Course, Flashcard, Lecture
from studyguide.course.problems import Problem
from studyguide.course.references import Place
from studyguide.store import schedules, students
from studyguide.store.database import Database
from studyguide.store.schedules import Schedule
from studyguide.study.exams import papers
from studyguide.study.exams.papers import Paper
from studyguide.study.flashcards import rounds, ten_minutes
from studyguide.study.flashcards.round_state import RoundState, state_of
from studyguide.study.flashcards.rounds import Contents
from studyguide.study.problems import practice
from studyguide.study.problems.practice import Standing
from studyguide.study.schedule.days import Calendar, calendar_of, day_in
from studyguide.study.schedule.forecast import ComingDay, forecast
from studyguide.study.schedule.planning import Plan
from studyguide.study.schedule.scheduling import AGAIN

MASTERED_DAYS = 7

Level = Literal["mastered", "learning", "missed", "unseen"]


@dataclass(frozen=True, slots=True)
class LectureProgress:
    lecture: Lecture
    covered: bool  # by the student's exam
    mastered: int
    learning: int
    missed: int
    unseen: int
    due: int
    new: int  # that a review of this lecture would introduce today
    solved: int  # problems

    @property
    def flashcards(self) -> int:
        return self.mastered + self.learning + self.missed + self.unseen


@dataclass(frozen=True)
class Overview:
    calendar: Calendar
    lectures: Mapping[str, LectureProgress]
    coming: tuple[ComingDay, ...]  # from today
    ten_minutes: Contents  # what they would hold if started now
    today: RoundState | None  # today's ten minutes, once begun
    schedules: Mapping[str, Schedule]
    standings: Mapping[str, Standing]
    open_paper: Paper | None  # a mock exam that is not handed in

    @property
    def has_begun(self) -> bool:
        return bool(self.schedules or self.standings)

    def total(self, count: str) -> int:
        """Over the lectures that the student's exam covers."""
        return sum(getattr(each, count) for each in self.lectures.values() if each.covered)

    @property
    def first_lecture(self) -> Lecture | None:
        return next((each.lecture for each in self.lectures.values() if each.covered), None)

    @property
    def can_drill(self) -> bool:
        return bool(self.total("flashcards") - self.total("unseen"))


def level(schedule: Schedule | None, today: date) -> Level:
    """Recall just after a review proves nothing, so mastery takes more than one day."""
    if schedule is None:
        return "unseen"
    if schedule.last_grade == AGAIN:
        return "missed"
    lasting = schedule.stability >= MASTERED_DAYS and schedule.due_day >= today
    return "mastered" if lasting and schedule.last_day > schedule.first_day else "learning"


def overview(database: Database, deck: Deck, course: Course, token: str, now: datetime) -> Overview:
    known: dict[str, Schedule] = {}
    today = None
    with database.read() as connection:
        student = students.find(connection, token)
        calendar = calendar_of(connection, student, course, now)
        standings = practice.standings(connection, student)
        if student is not None:
            known = schedules.of(connection, student)
            round_ = rounds.latest(connection, student, ["today"])
            if round_ and day_in(calendar.zone, round_.started) == calendar.today:
                state = state_of(connection, student, round_, deck, course, now, ahead=0)
                # The exam's scope may have changed since, and left nothing of it.
                today = state if state.done or state.left else None
        plan = Plan(connection, student, deck, calendar)
        being_sat = papers.being_sat(connection, student)
        chosen = ten_minutes.choose(plan, deck, course, calendar, standings, being_sat)
    lectures = {
        lecture.slug: _lecture_progress(lecture, deck, calendar, known, standings)
        for lecture in course.lectures
    }
    examined = (known[each] for each in plan.ids if each in known)
    coming = forecast(examined, len(plan.ids), calendar.today, calendar.exam)
    open_paper = next(iter(being_sat.values()), None)
    return Overview(calendar, lectures, coming, chosen, today, known, standings, open_paper)


def _lecture_progress(
    lecture: Lecture,
    deck: Deck,
    calendar: Calendar,
    known: Mapping[str, Schedule],
    standings: Mapping[str, Standing],
) -> LectureProgress:
    today, exam = calendar.today, calendar.exam_day(lecture.slug)
    ids = deck.of_lecture(lecture.slug)
    levels = Counter(level(known.get(each), today) for each in ids)
    [work] = forecast((known[each] for each in ids if each in known), len(ids), today, exam, days=1)
    attempted = (standings[problem.id] for problem in lecture.problems if problem.id in standings)
    return LectureProgress(
        lecture,
        covered=calendar.covers(lecture.slug),
        mastered=levels["mastered"],
        learning=levels["learning"],
        missed=levels["missed"],
        unseen=levels["unseen"],
        due=work.due,
        new=work.new,
        solved=sum(standing.solved for standing in attempted),
    )


MOST_WEAK_SPOTS = 6
# Forgotten this often and not yet mastered, a flashcard is weak even if last known.
REPEATED_MISSES = 2


@dataclass(slots=True)
class WeakSpot:
    place: Place
    flashcards: list[Flashcard] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    misses: int = 0


def weak_spots(overview: Overview, deck: Deck, course: Course) -> list[WeakSpot]:
    spots: dict[str, WeakSpot] = {}
    calendar = overview.calendar
    for id_ in calendar.flashcards(deck):
        if (schedule := overview.schedules.get(id_)) is None:
            continue
        reached = level(schedule, calendar.today)
        flashcard = deck.by_id[id_]
        if reached == "missed" or (reached == "learning" and schedule.misses >= REPEATED_MISSES):
            spot = spots.setdefault(flashcard.place.reference, WeakSpot(flashcard.place))
            spot.flashcards.append(flashcard)
            spot.misses += schedule.misses
    for problem in calendar.problems(course):
        if (
            (standing := overview.standings.get(problem.id))
            and standing.tried_at
            and not standing.solved
        ):
            place = problem.taught_at
            spot = spots.setdefault(place.reference, WeakSpot(place))
            spot.problems.append(problem)
            spot.misses += standing.misses
    return sorted(spots.values(), key=lambda spot: -spot.misses)[:MOST_WEAK_SPOTS]
