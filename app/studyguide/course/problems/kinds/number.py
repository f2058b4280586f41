"""A number: `A: expression`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from studyguide.course.problems import numeric
from studyguide.course.problems.marks import Mark
from studyguide.course.problems.numeric import NumericAnswer
from studyguide.course.problems.part import Draw, Part, Results, Typed
from studyguide.course.problems.tolerance import Tolerance, read_tolerance
from studyguide.course.problems.written import Fault, Fields, Key, Reply
from studyguide.expressions.typed import Reading


@dataclass(frozen=True, kw_only=True)
class NumberPart(Part):
    kind = "number"
    written_with = ("A",)
    also_takes = ("Tolerance", "Mistake")

    key: Key
    tolerance: Tolerance

    @classmethod
    def parse(cls, fields: Fields, **common: Any) -> Self:
        key, mistakes = Key.read(fields["A"]), fields.replies("Mistake")
        return cls(**common, key=key, tolerance=read_tolerance(fields), replies=mistakes)

    @property
    def keys(self) -> Sequence[Key]:
        return [self.key]

    @cached_property
    def tolerance_note(self) -> str:
        return numeric.tolerance_note(self.tolerance, self._wording)

    def solution(self, draw: Draw) -> float:
        return draw.value_of(self.key.expression)

    def mistakes(self, draw: Draw) -> list[tuple[Reply, float]]:
        return [(reply, draw.value_of(reply.answer)) for reply in self.replies]

    def settled(self, draws: Sequence[Draw]) -> Self:
        answers = map(self.solution, draws)
        return replace(self, tolerance=numeric.tolerance_for(self.tolerance, answers))

    def compute(self, draw: Draw) -> Results:
        value = self._answer(draw).value
        return {self.key.name: value} if self.key.name else {}

    def unfair(self, draw: Draw) -> Iterator[Fault]:
        return self._answer(draw).clashes()

    def read(self, draw: Draw, typed: Typed) -> Reading:
        return numeric.read_typed(typed.get("", ""))

    def mark(self, draw: Draw, reading: Reading) -> Mark:
        return self._answer(draw).mark(reading)

    def results_in(self, reading: Reading) -> Results:
        return {self.key.name: reading.value} if self.key.name else {}

    def model_answer(self, draw: Draw) -> Typed:
        return {"": self._answer(draw).written}

    @property
    def _wording(self) -> str:
        """The question comes first, so that the rounding that it asks for overrides the stem's."""
        return f"{self.question.text}\n\n{self.given}"

    def _answer(self, draw: Draw) -> NumericAnswer:
        value, mistakes = self.solution(draw), self.mistakes(draw)
        return NumericAnswer(value, mistakes, self.tolerance, self._wording, draw.shown)
