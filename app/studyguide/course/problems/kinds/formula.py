"""A formula: `Variables:` with their ranges, and `A:`. It is marked by value at many points."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, ClassVar, Self

from studyguide.course.problems.marks import Mark
from studyguide.course.problems.part import Draw, Part, Results, Typed, at, numbers_in
from studyguide.course.problems.written import Fault, Fields, FieldText, Key, Reply
from studyguide.expressions import ExpressionError, algebra
from studyguide.expressions.algebra import Comparison, Formula, Outcome, TrialPoints, Variables
from studyguide.expressions.syntax import Call, Step
from studyguide.fingerprints import fingerprint

Bounds = tuple[tuple[str, float], ...]
"""The values that the variables' ranges use."""


@dataclass(frozen=True, kw_only=True)
class FormulaPart(Part):
    kind = "formula"
    written_with: ClassVar[tuple[str, ...]] = ("Variables",)
    also_takes: ClassVar[tuple[str, ...]] = ("A", "Mistake")

    key: Key
    variables: Variables
    declared_at: int

    @classmethod
    def parse(cls, fields: Fields, **common: Any) -> Self:
        fields.require("A", "This formula has no answer. Add “A: expression”.")
        declared, variables = fields["Variables"], Variables(())
        try:
            variables = Variables.parse(declared.text)
        except ExpressionError as error:
            fields.fault(declared.offset, str(error))
        return cls(
            **common,
            key=Key.read(fields["A"]),
            variables=variables,
            declared_at=declared.offset,
            replies=fields.replies("Mistake"),
        )

    @property
    def keys(self) -> Sequence[Key]:
        return [self.key]

    @property
    def symbols(self) -> list[algebra.KeypadKey]:
        """The row of keys for a phone."""
        return algebra.keys(self.variables.names)

    def solution(self, draw: Draw) -> Formula:
        return self._formula(self.key.expression, draw)

    def mistakes(self, draw: Draw) -> list[tuple[Reply, Formula]]:
        return [(reply, self._formula(reply.answer, draw)) for reply in self.replies]

    def compute(self, draw: Draw) -> Results:
        solution = self.solution(draw)
        self.mistakes(draw)
        if not self._are_equal(solution, solution, draw):
            with at(self.key.expression.offset):
                raise ExpressionError(
                    "No answer could match this: it has no value over most of its variables' "
                    "ranges, or is lost in rounding there."
                )
        return {self.key.name: solution} if self.key.name else {}

    def unfair(self, draw: Draw) -> Iterator[Fault]:
        solution = self.solution(draw)
        for mistake, formula in self.mistakes(draw):
            if self._are_equal(formula, solution, draw):
                yield Fault(mistake.answer.offset, "This mistake equals the answer.")

    def read(self, draw: Draw, typed: Typed) -> Any:
        return algebra.read_formula(typed.get("", ""), self.variables.names)

    def mark(self, draw: Draw, reading: Any) -> Mark:
        logged = fingerprint(reading.tex)
        comparison = self._compare(reading, self.solution(draw), draw)
        if comparison.outcome is Outcome.EQUAL:
            return Mark.right(logged)
        if comparison.question:
            # Where nobody can be asked, 1.96 for a quantile earns the mark.
            return Mark.close(comparison.question, share=comparison.outcome is Outcome.ROUNDED)
        return Mark.wrong(logged, *self._mistakes_in(reading, draw))

    def results_in(self, reading: Any) -> Results:
        return {self.key.name: reading} if self.key.name else {}

    def model_answer(self, draw: Draw) -> Typed:
        return {"": _as_typed(self.solution(draw).steps)}

    def _mistakes_in(self, typed: Formula, draw: Draw) -> list[Reply]:
        mistakes = self.mistakes(draw)
        return [reply for reply, wrong in mistakes if self._are_equal(typed, wrong, draw)][:1]

    def _formula(self, expression: FieldText, draw: Draw) -> Formula:
        numbers = numbers_in(draw.shown)
        with at(expression.offset):
            return algebra.read_answer(
                expression.text, self.variables.names, {**numbers, **draw.results}
            )

    def _points(self, draw: Draw) -> TrialPoints:
        return _sample(self.variables, self._bounds(draw))

    def _bounds(self, draw: Draw) -> Bounds:
        ends = (end for one in self.variables.ranges for end in (one.low, one.high, one.step))
        used = {name for end in ends if end for name in end.names} - set(self.variables.names)
        return tuple(
            (name, value) for name, value in numbers_in(draw.values).items() if name in used
        )

    def _are_equal(self, one: Formula, other: Formula, draw: Draw) -> bool:
        return self._compare(one, other, draw).outcome is Outcome.EQUAL

    def _compare(self, one: Formula, other: Formula, draw: Draw) -> Comparison:
        roundings = one.roundings + other.roundings
        with at(self.declared_at):
            return _compare(one, other, self.variables, self._bounds(draw), roundings)


def _as_typed(steps: Iterable[Step]) -> str:
    """A formula as text that a student could type, with every operation in brackets."""
    texts: list[str] = []
    for step in steps:
        if isinstance(step, Call):
            arguments = texts[-step.arguments :]
            is_operator = not step.name.isidentifier()
            inside = (step.name if is_operator else ", ").join(arguments)
            texts[-step.arguments :] = [f"{'' if is_operator else step.name}({inside})"]
        else:
            texts.append(step if isinstance(step, str) else f"({float(step):.17g})")
    return texts[0]


# Most formulas are the same in every variant, and many students give the same answer.
@lru_cache(maxsize=64)
def _sample(variables: Variables, bounds: Bounds) -> TrialPoints:
    return variables.sample(dict(bounds))


@lru_cache(maxsize=1024)
def _compare(
    one: Formula, other: Formula, variables: Variables, bounds: Bounds, _roundings: object
) -> Comparison:
    """`_roundings` keeps apart formulas that are equal but for how their decimals were written."""
    return algebra.compare(one, other, _sample(variables, bounds))
