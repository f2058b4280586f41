"""One set of numbers for a problem, and everything that follows from them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from studyguide.course.problems.dice import Dice
from studyguide.course.problems.model import Passage, Problem, Reply
from studyguide.expressions import ExpressionError, evaluate, parse, run_values, settled
from studyguide.fingerprints import fingerprint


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
        """In the order shown, which says nothing of the order written."""
        replies = () if self.problem.answer else self.problem.replies
        return sorted(replies, key=lambda one: fingerprint(self.problem.id, self.number, one.name))

    @cached_property
    def numbers(self) -> str:
        """A name for these values, by which the log tells new numbers from ones seen before."""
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

    def compute(self, expression: Passage) -> float:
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
