"""A formula, as the steps of an expression, whether an author or a student wrote it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np

from studyguide.expressions.algebra.evaluation import evaluate
from studyguide.expressions.algebra.literals import CONSTANTS, NEGATION, Literal
from studyguide.expressions.algebra.scaled import from_floats
from studyguide.expressions.algebra.tex import typeset
from studyguide.expressions.errors import ExpressionError
from studyguide.expressions.expression import parse
from studyguide.expressions.library import FUNCTIONS, OPERATORS
from studyguide.expressions.syntax import Call, Step


@dataclass(frozen=True)
class Formula:
    steps: tuple[Step, ...]

    @property
    def names(self) -> frozenset[str]:
        return frozenset(step for step in self.steps if isinstance(step, str))

    @property
    def tex(self) -> str:
        return typeset(self.steps)

    @property
    def roundings(self) -> tuple[float, ...]:
        """How far each step may have been rounded. Equality ignores this: 0.5 equals 0.50."""
        return tuple(step.rounding if isinstance(step, Literal) else 0.0 for step in self.steps)

    def substitute(self, values: Mapping[str, "float | Formula"]) -> "Formula":
        """The formula with a number, or another formula, in place of each of those names."""
        steps: list[Step] = []
        for step in self.steps:
            if not isinstance(step, str) or step not in values:
                steps.append(step)
            elif isinstance(value := values[step], Formula):
                steps += value.steps
            else:
                steps += [abs(float(value)), *(NEGATION if value < 0 else ())]
        return Formula(tuple(steps))

    def at(self, values: Mapping[str, float]) -> float:
        """Its value when each of its names has one. NaN or infinite if there is none."""
        variables = {name: from_floats(np.array([values[name]], float)) for name in self.names}
        result = evaluate(self.steps, variables, 1)
        return float(np.where(result.known, result.floats, np.nan)[0])


def read_answer(
    source: str, variables: Collection[str], values: Mapping[str, float | Formula]
) -> Formula:
    """An author's formula in `variables`, with every other name filled in from `values`.

    A value may be the formula that answers an earlier part. To follow an error through, pass the
    student's own formula or number in its place.
    """
    expression = parse(source)
    expression.check_names([*variables, *values])
    for step in expression.steps:
        if isinstance(step, Call) and step.name not in OPERATORS and step.name not in FUNCTIONS:
            raise ExpressionError(f"A formula can't use {step.name}(). Do that in a value.")
    fixed = {name: value for name, value in values.items() if name not in variables}
    numbers = {name: value for name, value in fixed.items() if not isinstance(value, Formula)}
    constants = {name: Formula((CONSTANTS[name],)) for name in CONSTANTS.keys() - set(variables)}
    formula = Formula(tuple(map(_as_written, expression.steps)))
    formula = formula.substitute(fixed).substitute(numbers).substitute(constants)
    if missing := sorted(formula.names.difference(variables)):
        raise ExpressionError(f"An earlier answer uses “{missing[0]}”. Make it a variable here.")
    return formula


def _as_written(step: Step) -> Step:
    """Authors' short decimals are exact, but 1.96 may stand for more figures."""
    if isinstance(step, float) and step > 0:
        return Literal.written(repr(step).removesuffix(".0"), rounded_from=3)
    return step
