"""Evaluating arithmetic. Everything is a float, so no step can run long or fill memory."""

import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from random import Random
from types import MappingProxyType
from typing import Any, TypeVar

import numpy as np

from studyguide.expressions.draws import draws
from studyguide.expressions.errors import ExpressionError, unknown
from studyguide.expressions.formats import show
from studyguide.expressions.function import Function
from studyguide.expressions.library import CONSTANTS, FUNCTIONS, OPERATORS, STEPWISE
from studyguide.expressions.noise import Computed, Estimate, estimate
from studyguide.expressions.syntax import COMPARISONS, Call, Step, read_steps
from studyguide.probability.reals import Array, Reals

T = TypeVar("T")

_NO_NAMES: Mapping[str, float] = MappingProxyType({})
_CALLABLE = FUNCTIONS | draws(None)
_SHOWING_NOISE = {"+", "-", *COMPARISONS, *STEPWISE}
_Apply = Callable[[str, list[Estimate]], Any]


@dataclass(frozen=True)
class Expression:
    source: str
    steps: tuple[Step, ...]

    @property
    def names(self) -> frozenset[str]:
        """The names that need a value. Constants don't, though a value may replace one."""
        return frozenset(step for step in self.steps if isinstance(step, str)) - CONSTANTS.keys()

    @property
    def calls(self) -> int:
        """How many function calls it makes, as a measure of its cost."""
        return sum(isinstance(step, Call) and step.name not in OPERATORS for step in self.steps)

    def uses(self, names: Collection[str]) -> list[str]:
        """Those of `names` that it refers to."""
        return [step for step in self.steps if isinstance(step, str) and step in names]

    def check_names(self, known: Collection[str]) -> None:
        for step in self.steps:
            if isinstance(step, str) and step not in known and step not in CONSTANTS:
                if step in _CALLABLE:
                    raise ExpressionError(f"“{step}” is a function: write {step}(…).")
                raise unknown("name", step, [*known, *CONSTANTS])

    def __call__(
        self, names: Mapping[str, float] = _NO_NAMES, random: Random | None = None
    ) -> float:
        """The value, always finite: the first step that is not raises an error that says why."""
        with np.errstate(all="ignore"):
            return float(Estimate.of(self.computed(names, random)).cleaned()) + 0.0

    def computed(self, names: Mapping[str, float], random: Random | None = None) -> Computed:
        """The same with its error bound, to be given a name and used again."""
        functions = _CALLABLE | draws(random) if random else _CALLABLE
        value, error = self._walk(names, Estimate.of, partial(_step, partial(_strictly, functions)))
        result = Computed(value + 0.0)  # adding zero turns −0 into 0
        result.error = float(error)
        return result

    def over(self, names: Mapping[str, Reals]) -> Array:
        """The values along arrays, for plotting: NaN or infinite at points where there is none."""
        # Times 1.0, because NumPy's integers wrap round silently.
        return np.asarray(self._walk(names, lambda value: value * 1.0, _plotted), dtype=float)

    def _walk(
        self,
        names: Mapping[str, Reals],
        operand: Callable[[Reals], T],
        call: Callable[[str, list[T]], T],
    ) -> T:
        self.check_names(names)
        results: list[T] = []
        with np.errstate(all="ignore"):
            for step in self.steps:
                if isinstance(step, Call):
                    results[-step.arguments :] = [call(step.name, results[-step.arguments :])]
                elif isinstance(step, str):
                    results.append(operand(names[step] if step in names else CONSTANTS[step]))
                else:
                    results.append(operand(step))
        return results[0]


@lru_cache(maxsize=1024)
def parse(source: str) -> Expression:
    """Read an expression, checking its syntax and its calls but not yet its names."""
    steps = read_steps(source)
    for step in steps:
        if isinstance(step, Call) and step.name not in OPERATORS:
            if step.name not in _CALLABLE:
                advice = f"To multiply, write * after {step.name}."
                raise unknown("function", step.name, _CALLABLE, otherwise=advice)
            _CALLABLE[step.name].check_count(step.name, step.arguments)
    return Expression(source.strip(), steps)


def evaluate(source: str, names: Mapping[str, float] = _NO_NAMES) -> float:
    return parse(source)(names)


def _step(apply: _Apply, name: str, arguments: list[Estimate]) -> Estimate:
    """One call. Where its result jumps, noise in the arguments must not decide which way."""
    if name in COMPARISONS:
        left, right = arguments
        gap = estimate("-", arguments, left.value - right.value).value
        level = left._replace(value=np.where(gap == 0, right.value, left.value))
        return Estimate(apply(name, [level, right]), 0.0)
    if name in STEPWISE:
        arguments = [each._replace(value=each.cleaned()) for each in arguments]
    return estimate(name, arguments, apply(name, arguments))


def _plotted(name: str, values: list[Reals]) -> Any:
    """One call along arrays. Sliders wait on this, so errors are bounded only where they show."""
    function = OPERATORS.get(name) or _CALLABLE[name]
    if name not in _SHOWING_NOISE:
        return function(*values)
    arguments = [Estimate.rough(value) for value in values]
    return _step(lambda _, given: function(*(one.value for one in given)), name, arguments).value


def _strictly(functions: Mapping[str, Function], name: str, estimates: list[Estimate]) -> float:
    function = OPERATORS.get(name) or functions[name].at
    value = float(function(*(each.value for each in estimates)))
    if math.isfinite(value):
        return value
    # Noise alone may have left the domain, as a probability of 1.0000000000000002 has.
    arguments = [float(each.cleaned()) for each in estimates]
    if math.isfinite(value := float(function(*arguments))):
        return value
    if (name == "/" and arguments[1] == 0) or (name == "^" and arguments[0] == 0):
        raise ExpressionError("Division by zero.")
    shown = [show(argument) for argument in arguments]
    if name in OPERATORS:
        step = f" {name} ".join(shown)
    else:
        functions[name].check_domains(name, arguments)
        step = f"{name}({', '.join(shown)})"
    overflow = "too large" if name in OPERATORS else "too large, or infinite"
    raise ExpressionError(f"{step} is {'undefined' if math.isnan(value) else overflow}.")
