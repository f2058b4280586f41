"""A function that expressions can call: its parameters, what they must be, and its code."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from studyguide.expressions.errors import ExpressionError
from studyguide.expressions.formats import show
from studyguide.messages import counted
from studyguide.probability.reals import Array, Pointwise, Reals

LARGEST_SIZE = 1e10  # SciPy's incomplete beta function slows as its shapes grow


@dataclass(frozen=True)
class Domain:
    description: str
    allows: Callable[[Any], Any]
    whole: bool = False

    def check(self, function: str, parameter: str, value: float) -> None:
        if not self.allows(value):
            raise ExpressionError(
                f"In {function}(), {parameter} must be {self.description}, not {show(value)}."
            )


def _is_whole(x: Array) -> Any:
    # Loosely, because 0.1 * 3 * 10 is not quite 3.
    return abs(x - np.rint(x)) <= 1e-9 + 1e-15 * abs(x)


REAL = Domain("a number", np.isfinite)
WHOLE = Domain("a whole number", _is_whole, whole=True)
POSITIVE = Domain("above 0", lambda x: x > 0)
NOT_NEGATIVE = Domain("0 or more", lambda x: x >= 0)
PROBABILITY = Domain("from 0 to 1", lambda x: (x >= 0) & (x <= 1))
CHANCE = Domain("above 0 and at most 1", lambda x: (x > 0) & (x <= 1))
SHAPE = Domain("from 1e-10 to 1e10", lambda x: (x >= 1 / LARGEST_SIZE) & (x <= LARGEST_SIZE))
SIZE = Domain(
    "a whole number from 0 to 1e10",
    lambda x: _is_whole(x) & (x >= 0) & (x <= LARGEST_SIZE),
    whole=True,
)
SAMPLE_SIZE = Domain(
    "a whole number from 0 to 100,000", lambda x: SIZE.allows(x) & (x <= 1e5), whole=True
)


@dataclass(frozen=True)
class Function:
    code: Callable[..., Any]
    """Takes an array for each parameter. It only ever sees values that their domains allow."""
    parameters: dict[str, Domain]
    defaults: tuple[float, ...] = ()
    """For the last parameters."""
    repeats: bool = field(default=False, kw_only=True)
    """Whether the last parameter can be given any number of times."""
    cost: float = field(default=20, kw_only=True)
    """For each number that it is applied to, where an addition costs 2."""

    def check_count(self, name: str, count: int) -> None:
        most = len(self.parameters)
        if count < most - len(self.defaults) or (count > most and not self.repeats):
            listed = ", ".join([*self.parameters, *["…"] * self.repeats])
            given = counted(count, "value")
            raise ExpressionError(f"Write {name}({listed}); here it was given {given}.")

    def check_domains(self, name: str, arguments: list[float]) -> None:
        for (parameter, domain), value in zip(self.parameters.items(), arguments, strict=False):
            domain.check(name, parameter, value)

    def __call__(self, *arguments: Reals) -> Array:
        """The function's values, with NaN wherever an argument is outside its domain."""
        arrays = [np.asarray(each, float) for each in self._with_defaults(arguments)]
        allowed = np.full(np.broadcast_shapes(*(array.shape for array in arrays)), True)
        for index, domain in enumerate(self.parameters.values()):
            allowed &= domain.allows(arrays[index])
            if domain.whole:
                arrays[index] = np.rint(arrays[index])
        arrays = list(np.broadcast_arrays(*arrays))
        if allowed.size and allowed.all():
            return np.reshape(self.code(*(array.ravel() for array in arrays)), allowed.shape)
        values = np.full(allowed.shape, np.nan)
        if allowed.any():
            values[allowed] = self.code(*(array[allowed] for array in arrays))
        return values

    def at(self, *arguments: float) -> float:
        """Its value at one point. It avoids arrays, as checking a problem calls it often."""
        point = list(self._with_defaults(arguments))
        for index, domain in enumerate(self.parameters.values()):
            if not domain.allows(point[index]):
                return math.nan
            if domain.whole:
                point[index] = float(np.rint(point[index]))
        if isinstance(self.code, Pointwise):
            return self.code.code(*point)
        return float(self.code(*np.array(point, float)[:, np.newaxis])[0])

    def _with_defaults(self, arguments: tuple[Reals, ...]) -> tuple[Reals, ...]:
        missing = len(self.parameters) - len(arguments)
        return arguments + self.defaults[-missing:] if missing > 0 else arguments


def snapped(x: Array) -> Array:
    """x without the rounding noise that would make floor(0.29 * 100) equal 28."""
    nearest = np.rint(x)
    return np.where(np.abs(x - nearest) <= np.minimum(1e-15 * np.abs(x), 1e-6), nearest, x)
