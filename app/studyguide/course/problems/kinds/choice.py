"""Multiple choice: `Choice:` and `Correct:`. Several `Correct:` mean “choose all”."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from studyguide.course.problems.choices import arrange, labels_for
from studyguide.course.problems.marks import Mark
from studyguide.course.problems.part import Draw, Part, Typed, repeats
from studyguide.course.problems.written import Fault, Fields, FieldText, Reply
from studyguide.expressions.notation import UnclearError


@dataclass(frozen=True, kw_only=True)
class ChoicePart(Part):
    kind = "choice"
    written_with = ("Correct",)
    also_takes = ("Choice",)

    @classmethod
    def parse(cls, fields: Fields, **common: Any) -> Self:
        if len(fields.named("Correct")) == 1:
            fields.require("Choice", "Multiple choice needs at least one wrong “Choice:”.")
        return cls(**common, replies=fields.replies("Correct", "Choice"))

    @property
    def asked(self) -> list[FieldText]:
        return [self.question, *(reply.answer for reply in self.replies)]

    @property
    def wants_all(self) -> bool:
        return sum(reply.correct for reply in self.replies) > 1

    @cached_property
    def labels(self) -> str:
        """A letter or a digit for each choice, if any of the text refers to them so."""
        return labels_for(self)

    def unfair(self, draw: Draw) -> Iterator[Fault]:
        for choice in repeats(self.replies, draw):
            yield Fault(choice.answer.offset, "This choice reads the same as an earlier one.")

    def listed(self, draw: Draw) -> list[Reply]:
        return [choice for run in self._runs for choice in sorted(run, key=draw.shuffled)]

    @cached_property
    def _runs(self) -> list[list[Reply]]:
        return arrange(self)

    def chosen(self, draw: Draw, typed: Typed) -> list[Reply]:
        """Choices go by their position on the page, which says nothing of which is right."""
        return [
            choice
            for at, choice in enumerate(self.listed(draw))
            if typed.get(str(at + 1) if self.wants_all else "") == str(at)
        ]

    def read(self, draw: Draw, typed: Typed) -> list[Reply]:
        if not (chosen := self.chosen(draw, typed)):
            how_many = "at least one" if self.wants_all else "one"
            raise UnclearError(f"Choose {how_many} of the answers first.")
        return chosen

    def mark(self, draw: Draw, reading: Sequence[Reply]) -> Mark:
        logged = " ".join(sorted(one.name for one in reading)) if self.wants_all else None
        if wrong := [choice for choice in reading if not choice.correct]:
            return Mark.wrong(logged, *wrong)
        if len(reading) < sum(choice.correct for choice in self.replies):
            return Mark.wrong(logged, note="What you chose is right, but there is more.")
        return Mark.right(logged, *reading)

    def model_answer(self, draw: Draw) -> Typed:
        right = [at for at, choice in enumerate(self.listed(draw)) if choice.correct]
        return {str(at + 1) if self.wants_all else "": str(at) for at in right}
