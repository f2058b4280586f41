"""Where the class is stuck, with nobody singled out."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Generic, TypeVar

from studyguide.course.deck import Deck
from studyguide.course.model import Course, Flashcard
from studyguide.course.problems import Problem, Reply
from studyguide.probability.intervals import wilson
from studyguide.store import tallies
from studyguide.store.database import Database
from studyguide.store.tallies import Period, Tally

FEW = 5  # fewer students than this are an anecdote

Item = TypeVar("Item")


@dataclass(frozen=True, slots=True)
class Mistake:
    problem: Problem
    position: int  # of its part
    reply: Reply

    @property
    def line(self) -> int:
        return self.problem.place.line + self.reply.answer.offset


@dataclass(frozen=True)
class Trouble(Generic[Item]):
    item: Item
    tally: Tally
    parts: Mapping[str, Tally] = field(default_factory=dict)  # a problem's, by letter

    @property
    def share(self) -> float:
        return self.tally.stuck / self.tally.students

    @property
    def is_anecdote(self) -> bool:
        return self.tally.students < FEW


@dataclass(frozen=True, slots=True)
class ClassView:
    """Each list has everything that was tried, worst first."""

    flashcards: list[Trouble[Flashcard]]
    problems: list[Trouble[Problem]]
    mistakes: list[Trouble[Mistake]]


def survey(
    database: Database, course: Course, deck: Deck, lecture: str = "", period: Period = None
) -> ClassView:
    """Of the whole course and term, or of one `lecture` or `period`."""
    with database.read() as connection:
        flashcards = _still_in(deck.by_id, tallies.flashcards(connection, period))
        problems = _still_in(course.problems, tallies.problems(connection, period))
        parts = tallies.parts(connection, period)
        mistakes = tallies.mistakes(connection, period)
    flashcards = [each for each in flashcards if lecture in ("", each.item.place.lecture)]
    problems = [
        _by_part(each, parts) for each in problems if lecture in ("", each.item.place.lecture)
    ]
    return ClassView(
        _worst_first(flashcards),
        _worst_first(problems),
        _worst_first(_mistakes_made(problems, mistakes)),
    )


def _by_part(trouble: Trouble[Problem], parts: Mapping[tuple[str, str], Tally]) -> Trouble[Problem]:
    problem = trouble.item
    found = {
        problem.letter(at): parts.get((problem.id, part.name))
        for at, part in enumerate(problem.parts)
    }
    return replace(trouble, parts={letter: tally for letter, tally in found.items() if tally})


def _still_in(items: Mapping[str, Item], counted: Iterable[Tally]) -> list[Trouble[Item]]:
    return [Trouble(items[tally.subject], tally) for tally in counted if tally.subject in items]


def _mistakes_made(
    problems: Iterable[Trouble[Problem]], made: Mapping[tuple[str, str], tuple[int, int]]
) -> Iterable[Trouble[Mistake]]:
    """Each out of everyone who tried its part."""
    for trouble in problems:
        problem = trouble.item
        for position, part in enumerate(problem.parts):
            tried = trouble.parts.get(problem.letter(position), trouble.tally)
            for reply in part.replies:
                if not reply.correct and (counts := made.get((problem.id, reply.name))):
                    tally = tried._replace(stuck=counts[0], misses=counts[1])
                    yield Trouble(Mistake(problem, position, reply), tally)


def _worst_first(troubles: Iterable[Trouble[Item]]) -> list[Trouble[Item]]:
    """By the share of students that the data can vouch for, so that 18 of 30 outranks 1 of 1."""

    def severity(trouble: Trouble[Item]) -> tuple[float, float, str]:
        tally = trouble.tally
        at_least, _ = wilson(tally.students, tally.stuck, 0.95)
        return -at_least, -tally.misses / max(tally.answers, 1), tally.subject

    return sorted(troubles, key=severity)
