"""Own marking: `Solution:` and no `A:`. The student reveals it, and grades themselves."""

from dataclasses import dataclass
from typing import Any, Self

from studyguide.course.problems.marks import Mark, Verdict
from studyguide.course.problems.part import Draw, Part, Typed
from studyguide.course.problems.written import Fields, FieldText
from studyguide.expressions.notation import UnclearError

GRADE = "grade"  # the box that holds it
SHARES = {"right": 1, "partly": 0.5, "wrong": 0}


@dataclass(frozen=True, kw_only=True)
class OwnPart(Part):
    kind = "own"
    written_with = ("Solution",)
    is_self_marked = True

    solution: tuple[FieldText, ...]

    @classmethod
    def parse(cls, fields: Fields, **common: Any) -> Self:
        common["steps"] = tuple(fields.named("Step"))
        return cls(**common, solution=tuple(fields.named("Solution")))

    @property
    def told(self) -> list[FieldText]:
        return [*self.steps, *self.solution]

    def query(self, draw: Draw, typed: Typed) -> None:
        """Whatever is written, only the student reads it."""

    def read(self, draw: Draw, typed: Typed) -> str:
        if (grade := typed.get(GRADE, "")) not in SHARES:
            raise UnclearError("You mark this one: compare your answer with the solution.")
        return grade

    def mark(self, draw: Draw, reading: str) -> Mark:
        verdict = Verdict.CORRECT if reading == "right" else Verdict.WRONG
        return Mark(verdict, SHARES[reading], reading)

    def model_answer(self, draw: Draw) -> Typed:
        return {GRADE: "right"}
