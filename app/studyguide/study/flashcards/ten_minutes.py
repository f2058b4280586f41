"""Today's ten minutes: the flashcards and problems that most need the time."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from studyguide.course.deck import Deck
from studyguide.course.model import Course
from studyguide.course.problems import Problem
from studyguide.study.flashcards.rounds import Contents
from studyguide.study.problems.practice import Standing, weakest
from studyguide.study.schedule.days import Calendar, day_in
from studyguide.study.schedule.planning import Plan

SECONDS = 600
FLASHCARD_SECONDS = 20
PROBLEM_SECONDS = 120
PROBLEMS = 2
MOST_FLASHCARDS = SECONDS // FLASHCARD_SECONDS


class Length(NamedTuple):
    flashcards: int
    problems: int


@dataclass(frozen=True)
class TenMinutes:
    """What a student would be given if they started now."""

    plan: Plan
    deck: Deck
    course: Course
    calendar: Calendar
    standings: Mapping[str, Standing]
    being_sat: Container[str]  # the problems on an open mock exam, which cannot be practised

    def contents(self) -> Contents:
        flashcards = self.plan.urgent(MOST_FLASHCARDS) or self.plan.weakest(MOST_FLASHCARDS)
        lectures = dict.fromkeys(self.deck.by_id[each].place.lecture for each in flashcards)
        urgency = {slug: rank for rank, slug in enumerate(lectures)}
        wanted = sorted(
            self._wanted(), key=lambda problem: urgency.get(problem.place.lecture, len(urgency))
        )
        length, problems, now = _fitted(len(flashcards), wanted), list[str](), self.calendar.now
        while len(problems) < length.problems and (problem := weakest(wanted, self.standings, now)):
            problems.append(problem.id)
            wanted = [other for other in wanted if other is not problem]
        return Contents(flashcards=tuple(flashcards[: length.flashcards]), problems=tuple(problems))

    def length(self) -> Length:
        """How much `contents` holds. Pages need only this, which takes no ranking."""
        return _fitted(min(len(self.plan.candidates), MOST_FLASHCARDS), self._wanted())

    def _wanted(self) -> Iterator[Problem]:
        """The problems worth offering today.

        A tried one is, unless it was solved today. An untried one is if its lecture has flashcards
        to do, or if no lecture has.
        """
        calendar, candidates = self.calendar, self.plan.candidates
        for problem in self.course.problems.values():
            lecture = problem.place.lecture
            if problem.id in self.being_sat or not calendar.covers(lecture):
                continue
            if standing := self.standings.get(problem.id):
                if not standing.solved or day_in(calendar.zone, standing.last_at) < calendar.today:
                    yield problem
            elif not candidates or not candidates.isdisjoint(self.deck.of_lecture(lecture)):
                yield problem


def mixed(flashcards: Sequence[str], problems: Sequence[Problem]) -> list[str | Problem]:
    """Each in its own order, with the problems evenly spread among the flashcards."""
    steps: list[str | Problem] = list(flashcards)
    for index, problem in enumerate(problems):
        steps.insert(index + (index + 1) * len(flashcards) // (len(problems) + 1), problem)
    return steps


def _fitted(flashcards: int, wanted: Iterable[Problem]) -> Length:
    """Problems take up whatever time the flashcards leave, but always get some."""
    spare = (SECONDS - flashcards * FLASHCARD_SECONDS) // PROBLEM_SECONDS
    problems = len(list(islice(wanted, max(PROBLEMS, spare))))
    room = (SECONDS - problems * PROBLEM_SECONDS) // FLASHCARD_SECONDS
    return Length(min(flashcards, room), problems)
