"""One set of numbers for a problem, and everything that follows from them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from random import Random

from studyguide.course.problems.choices import arrange, labels_for
from studyguide.course.problems.model import FieldText, Problem, Reply
from studyguide.course.problems.question import numbers_shown
from studyguide.course.problems.tolerance import EXACT
from studyguide.expressions import ExpressionError, evaluate, parse, run_values, settled
from studyguide.fingerprints import fingerprint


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
    values: Mapping[str, float]

    @cached_property
    def answer(self) -> float | None:
        return self.compute(self.problem.answer) if self.problem.answer else None

    @cached_property
    def mistakes(self) -> list[tuple[Reply, float]]:
        replies = self.problem.replies if self.problem.answer else ()
        return [(reply, self.compute(reply.answer)) for reply in replies]

    @cached_property
    def choices(self) -> list[Reply]:
        """In the order shown."""
        if self.problem.answer:
            return []
        return arrange(
            self.problem, lambda one: fingerprint(self.problem.id, self.number, one.name)
        )

    @cached_property
    def choice_labels(self) -> str:
        """A letter or a digit for each choice, if any of the text refers to them so."""
        return labels_for(self.problem)

    @cached_property
    def numbers(self) -> str:
        """A fingerprint of the values, by which the event log tells new numbers from old."""
        return fingerprint(sorted(self.values.items()))

    @property
    def stamp(self) -> str:
        """Changes whenever what the student is asked changes."""
        choices = [choice.answer.text for choice in self.choices]
        return fingerprint(self.problem.question.text, choices, self.numbers)

    @property
    def explorer_parameters(self) -> dict[str, str]:
        link = self.problem.explorer
        return {name: self._setting(text) for name, text in link.parameters} if link else {}

    def accepts(self, value: float) -> bool:
        """Whether `value` is close enough to the answer to be right."""
        if self.answer is None or not self.problem.tolerance.accepts(value, self.answer):
            return False
        return self.problem.tolerance.stated or not self.rivals(value)

    def rivals(self, value: float) -> list[float]:
        """The other numbers in the question that are nearer to `value` than the answer is."""
        if (answer := self.answer) is None or EXACT.accepts(value, answer):
            return []
        return [
            shown
            for shown in numbers_shown(self.problem.question.text, self.values, answer)
            if abs(value - shown) < abs(value - answer)
        ]

    def compute(self, expression: FieldText) -> float:
        return settled(evaluate(expression.text, self.values))

    def _setting(self, text: str) -> str:
        """An expression's value. Anything quoted, or that is no expression here, is a word."""
        try:
            is_word = not parse(text).names <= self.values.keys()
        except ExpressionError:
            is_word = True
        return text.strip("\"'") if is_word else f"{evaluate(text, self.values):.15g}"


def variant_of(problem: Problem, number: int) -> Variant:
    """One of the checked variants. Numbers past the last wrap round, reshuffling any choices."""
    dice = Dice(problem.seeds[number % len(problem.seeds)])
    return Variant(problem, number, run_values(problem.values.text, problem.given, dice))
