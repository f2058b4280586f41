"""Whether two formulas are equal, judged by their values at many points.

One point refutes, if the gap there is more than rounding error can explain. Agreement counts only
at points where that error is small, so that no formula passes by drowning itself in noise.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import Any

import numpy as np

from studyguide.expressions.algebra.evaluation import UNDERFLOW, evaluate
from studyguide.expressions.algebra.formula import Formula
from studyguide.expressions.algebra.scaled import Scaled, from_floats, subtract
from studyguide.expressions.algebra.variables import TrialPoints

_MARGIN = 4  # on the error bounds, which are only to first order
_ROUNDING = 1.1 / _MARGIN  # so that a decimal's own rounding gets only a little margin
_PRECISION = 1e-6  # the largest relative error at which agreement means something
_QUORUM = 0.2  # the share of the points at which it must
_NEAR_A_LIMIT = 0.01


class Outcome(Enum):
    EQUAL = "equal"
    DIFFERENT = "different"
    ROUNDED = "rounded"
    """They would be equal if a decimal such as 0.333 were exact."""
    UNDECIDED = "undecided"
    """Too few points gave values that could be compared."""


_QUESTIONS = {
    Outcome.ROUNDED: (
        "Is a decimal there rounded? Write each number exactly: 1/3 rather than 0.333, "
        "sqrt(2) rather than 1.414, and a number from the question as it is given."
    ),
    Outcome.UNDECIDED: (
        "That could not be checked: its numbers are too large, or cancel to almost nothing. "
        "Can you write it more simply?"
    ),
}


@dataclass(frozen=True)
class Comparison:
    outcome: Outcome
    point: Mapping[str, float] = field(default_factory=dict)
    """Values of the variables at which the formulas differ, if they do."""

    @property
    def question(self) -> str:
        """What to ask the student, if the outcome is neither right nor wrong."""
        return _QUESTIONS.get(self.outcome, "")


def compare(typed: Formula, answer: Formula, points: TrialPoints) -> Comparison:
    """Whether `typed` equals `answer` wherever the answer has a value.

    An answer that is not `EQUAL` to itself has too few values in its ranges to be met.
    """
    given, wanted = _values(typed, answer, points)
    if (apart := _apart(given, wanted)).any():
        has_decimals = any(typed.roundings + answer.roundings)
        loose = _values(typed, answer, points, rounded=True) if has_decimals else (given, wanted)
        return _refuted(apart, loose, points)
    gaps = given.undefined & wanted.known
    if gaps.any() and (gaps := gaps & ~_has_the_limit(typed, answer, wanted, points)).any():
        return Comparison(Outcome.DIFFERENT, points.at(gaps.argmax()))
    return Comparison(Outcome.EQUAL if _is_convincing(given, wanted) else Outcome.UNDECIDED)


def compare_sides(
    left: Formula, right: Formula, points: TrialPoints, solution: Mapping[str, Formula]
) -> Comparison:
    """Whether an equation holds at the solution, wherever both its sides have values.

    Either side may be 0, since the error bounds come from the size of its terms.
    """
    first, second = _values(left, right, points, solution)
    if (apart := _apart(first, second)).any():
        return _refuted(apart, _values(left, right, points, solution, rounded=True), points)
    if (first.known & second.known).mean() >= _QUORUM:
        return Comparison(Outcome.EQUAL)
    if (undefined := first.undefined | second.undefined).mean() > 1 - _QUORUM:
        return Comparison(Outcome.DIFFERENT, points.at(undefined.argmax()))
    return Comparison(Outcome.UNDECIDED)


def _values(
    first: Formula,
    second: Formula,
    points: TrialPoints,
    solution: Mapping[str, Formula] | None = None,
    *,
    rounded: bool = False,
) -> tuple[Scaled, Scaled]:
    """Both at every point. If `rounded`, their errors allow for decimals having been rounded."""
    variables = {name: from_floats(column) for name, column in points.columns.items()}

    def run(formula: Formula) -> Scaled:
        return evaluate(formula.steps, variables, len(points), _ROUNDING * rounded)

    variables |= {name: run(formula) for name, formula in (solution or {}).items()}
    return run(first), run(second)


def _apart(first: Scaled, second: Scaled) -> Any:
    with np.errstate(all="ignore"):
        gap = subtract(first, second)
        return first.known & second.known & (np.abs(gap.digits) > _MARGIN * gap.error)


def _refuted(apart: Any, loose: tuple[Scaled, Scaled], points: TrialPoints) -> Comparison:
    """The outcome for formulas that are apart, given their values with rounding allowed for."""
    if not _apart(*loose).any() and (apart & loose[0].known & loose[1].known).any():
        return Comparison(Outcome.ROUNDED)
    return Comparison(Outcome.DIFFERENT, points.at(apart.argmax()))


def _has_the_limit(typed: Formula, answer: Formula, wanted: Scaled, points: TrialPoints) -> Any:
    """Where `typed` tends to the answer, as (N² − m²)/(N − m) does to N + m when m is N."""
    found, testable = np.full(len(points), False), np.full(len(points), False)
    for off_steps in (False, True):
        given, nearby = _values(typed, answer, points.nudged(off_steps=off_steps))
        found |= nearby.known & (given.known | given.lost) & ~_apart(given, nearby)
        # An answer such as dbinom() has no value off its steps, so the point itself must do.
        close = np.isclose(given.floats, wanted.floats, _NEAR_A_LIMIT, _NEAR_A_LIMIT)
        found |= given.known & close
        testable = given.known | nearby.known
    return found | ~testable


def _is_convincing(given: Scaled, wanted: Scaled) -> bool:
    """Whether formulas that are nowhere apart were precise enough, often enough, to be equal."""
    if wanted.known.mean() < _QUORUM / 2:
        return False
    with np.errstate(all="ignore"):
        telling = wanted.known & (np.abs(wanted.digits) > _MARGIN * wanted.error)
        if telling.any():
            precise = given.known & (given.digits != 0) & (given.share + wanted.share < _PRECISION)
            return bool(precise[telling].mean() >= _QUORUM)
    # The answer is 0 throughout, unless that is all that is left of something tiny.
    error = wanted.float_error
    zero = wanted.known & ((wanted.error == 0) | (error > UNDERFLOW**0.9)) & (error < _PRECISION)
    return bool((zero & given.known & (given.float_error < _PRECISION)).mean() >= _QUORUM)
