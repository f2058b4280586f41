"""Telling floating-point noise from a number, by a running bound on the rounding error.

`0.02 - 0.1 * 0.2` leaves −3.5e-18, which is less than the error that its steps may have made, so
it is 0. `1e-30` is far more than its own error, so it stays. Floats and arrays are treated alike.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from studyguide.expressions.library import STEPWISE
from studyguide.expressions.syntax import COMPARISONS
from studyguide.expressions.vector import Named, Vector
from studyguide.probability.reals import Reals

_ROUNDOFF = 2.0**-53  # the most that one operation adds, as a share of its result
_SPECIAL = 1e-14  # the same for a special function
_ALL_WHOLE = 2.0**53
_LOGARITHMS = ("log", "ln", "log2", "log10")
_CROSSING_ZERO = ("sin", "cos", "tan", "lgamma", "qnorm")
_CANCELLING = {"+", "-", *_LOGARITHMS, *_CROSSING_ZERO}


class Computed(float):
    """A named value, which keeps its error bound for the expressions that use it."""

    error = 0.0


@dataclass(slots=True)
class Estimate:
    value: Any
    error: Any

    @classmethod
    def of(cls, number: Named) -> "Estimate":
        if isinstance(number, Vector):
            return cls(number, 0.0)
        value = float(number)
        return cls(value, number.error if isinstance(number, Computed) else _rounding(value))

    @classmethod
    def rough(cls, value: Reals) -> "Estimate":
        """An estimate for a value of unknown origin, with the error of a few operations."""
        return cls(value, 4 * _ROUNDOFF * np.abs(value))

    @classmethod
    def of_summary(cls, value: float) -> "Estimate":
        """An estimate for a number made from a list, whose items carry no error bounds."""
        return cls(value, 16 * _rounding(value))

    def cleaned(self) -> Any:
        """The short decimal that the value is within its error of, if any: 0.3 for 0.1 + 0.2."""
        if type(self.value) is float and math.isfinite(self.value + self.error):
            return _cleaned_float(self.value, self.error)
        doubt = np.maximum(self.error, np.abs(self.value) * 1e-13)
        scale = 10.0 ** np.minimum(np.maximum(np.floor(-np.log10(doubt)) - 1, 0), 22)
        short = np.rint(self.value * scale) / scale
        return np.where((np.abs(short - self.value) < self.error) & (short != 0), short, self.value)


def _cleaned_float(value: float, error: float) -> float:
    """`Estimate.cleaned` without NumPy, which is slow on single numbers."""
    if not error or abs(value) > _ALL_WHOLE:
        return value
    places = math.floor(-math.log10(max(error, abs(value) * 1e-13))) - 1
    scale = 10.0 ** min(max(places, 0), 22)
    short = round(value * scale) / scale
    return short if short and abs(short - value) < error else value


def guarded(
    name: str, arguments: list[Estimate], apply: Callable[[list[Estimate]], Any]
) -> Estimate:
    """Apply a function or an operator, and estimate its error.

    Where the result jumps, as a comparison's does, noise in the arguments does not decide which
    way.
    """
    if name in COMPARISONS:
        left, right = arguments
        gap = estimate("-", arguments, left.value - right.value).value
        level = Estimate(np.where(gap == 0, right.value, left.value), left.error)
        return Estimate(apply([level, right]), 0.0)
    if name in STEPWISE:
        arguments = [Estimate(each.cleaned(), each.error) for each in arguments]
    return estimate(name, arguments, apply(arguments))


def estimate(name: str, arguments: list[Estimate], value: Any) -> Estimate:
    """`value`, which an operator or a function gave, with its error. Pure noise becomes 0."""
    error = _inherited(name, arguments, value) + _rounding(value)
    if name in _CANCELLING:
        if type(value) is float:
            return Estimate(0.0, 0.0) if abs(value) < error else Estimate(value, error)
        is_real = np.logical_not(abs(value) < error)
        return Estimate(value * is_real, error * is_real)
    return Estimate(value, error)


def _rounding(value: Any) -> Any:
    """What storing one value may have cost. Along an array, no point is taken to be exact."""
    size = abs(value)
    is_exact = isinstance(size, float) and size.is_integer() and size <= _ALL_WHOLE
    return 0.0 if is_exact else _ROUNDOFF * size


def _inherited(name: str, arguments: list[Estimate], value: Any) -> Any:
    first, last = arguments[0], arguments[-1]
    match name:
        case "+" | "-":
            return first.error + last.error
        case "*":
            return first.error * abs(last.value) + last.error * abs(first.value)
        case "/":
            return abs(value) * (_share(first) + _share(last))
        case "^":
            by_exponent = last.error * abs(math.log(abs(first.value) or 1))
            return abs(value) * (abs(last.value) * _share(first) + by_exponent) + _rounding(value)
        case "floor" | "ceil" | "round" | "randint" | "uniform":
            return 0.0
        case "abs" | "min" | "max" | "pmin" | "pmax" | "choice":
            return sum(each.error * (abs(each.value) == abs(value)) for each in arguments)
    if name in _LOGARITHMS:
        return 2 * _share(first) + 4 * _rounding(value)
    if name in _CROSSING_ZERO:
        return 4 * sum(each.error for each in arguments) + _SPECIAL * abs(value)
    # A probability near 1 is as accurate as its complement, and a whole number is exact.
    size = _smaller(abs(value), abs(1 - value))
    return size * (sum(map(_share, arguments)) + _SPECIAL * (value % 1 != 0))


def _smaller(first: Any, second: Any) -> Any:
    return min(first, second) if type(first) is float else np.minimum(first, second)


def _share(number: Estimate) -> Any:
    """The number's relative error."""
    return number.error / (abs(number.value) + (number.value == 0))
