"""One set of numbers for a problem, and everything that follows from them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from random import Random

from studyguide.course.problems.marks import Mark
from studyguide.course.problems.model import Problem
from studyguide.course.problems.part import Draw, Typed, Values
from studyguide.expressions import run_values
from studyguide.fingerprints import fingerprint

Answers = Mapping[str, str]
"""What is in all a problem's boxes, by the names of their fields."""


def field_name(position: int, box: str = "") -> str:
    """`answer` for the first part, `answer2` for the second, `answer2-1` for one of its boxes."""
    return f"answer{position + 1 if position else ''}{'-' if box else ''}{box}"


def typed_in(answers: Answers, position: int) -> Typed:
    fields = ((*name.partition("-"), text) for name, text in answers.items())
    return {box: text for part, _, box, text in fields if part == field_name(position)}


class Dice(Random):
    """Random draws that can be counted, so that a small problem is checked in every variant.

    They are read off `seed` like digits. Seed 0 gives every first option, and −1 every last.
    """

    def __init__(self, seed: int) -> None:
        self.rest = seed
        self.combinations = 1

    def randrange(self, count: int) -> int:  # type: ignore[override]
        self.rest, digit = divmod(self.rest, count)
        self.combinations *= count
        return digit


@dataclass(frozen=True)
class Variant:
    problem: Problem
    number: int
    values: Values
    # The first variant with the same values. Its answers are reused, since only the order differs.
    first: "Variant | None" = field(default=None, compare=False, repr=False)

    @cached_property
    def draws(self) -> list[Draw]:
        """One for each part, with the right answers to those before it; then one with them all."""
        seed = (self.problem.id, self.number)
        if self.first:
            return [Draw(self.values, seed, draw.results, draw.known) for draw in self.first.draws]
        draws = [Draw(self.values, seed)]
        for part in self.problem.parts:
            draws.append(draws[-1].knowing(part.compute(draws[-1])))
        return draws

    def values_after(self, position: int) -> Values:
        """What a part's hints, explanations and solution may show."""
        figures = self.problem.parts[position].figures(self.draws[position])
        return {**self.draws[position + 1].values, **figures}

    @cached_property
    def numbers(self) -> str:
        """A fingerprint of the values, by which the event log tells new numbers from old."""
        return self.first.numbers if self.first else fingerprint(sorted(self.values.items()))

    @cached_property
    def stamp(self) -> str:
        """Changes whenever what the student is asked changes."""
        parts = zip(self.problem.parts, self.draws, strict=False)
        listed = [reply.answer.text for part, draw in parts for reply in part.listed(draw)]
        apparatus = filter(None, (part.apparatus for part in self.problem.parts))
        return fingerprint(self.problem.question.text, listed, self.numbers, *apparatus)

    @cached_property
    def prefilled(self) -> Answers:
        return {
            field_name(position, box): text
            for position, part in enumerate(self.problem.parts)
            for box, text in part.prefilled(self.draws[position]).items()
        }

    def answered(self, answers: Answers) -> list[bool]:
        return [
            part.is_answered(self.draws[position], typed_in(answers, position))
            for position, part in enumerate(self.problem.parts)
        ]

    def score(self, marks: Sequence[Mark | None]) -> float:
        pairs = zip(self.problem.parts, marks, strict=True)
        return sum(part.marks * mark.share for part, mark in pairs if mark)


@lru_cache(maxsize=1024)  # it is shown, marked and shown again
def variant_of(problem: Problem, number: int) -> Variant:
    """One of the checked variants. Numbers past the last wrap round, reshuffling any choices."""
    first = _first_variant(problem, number % len(problem.seeds))
    return Variant(problem, number, first.values, first)


@lru_cache(maxsize=4096)  # a class shares its variants, and each is soon answered
def _first_variant(problem: Problem, number: int) -> Variant:
    dice = Dice(problem.seeds[number])
    return Variant(problem, number, run_values(problem.values.text, problem.lecture_values, dice))
