"""Evaluating arithmetic. Everything is a float, so no step can run long or fill memory."""

import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from types import MappingProxyType
from typing import Any

import numpy as np

from studyguide.expressions.draws import draws
from studyguide.expressions.errors import ExpressionError, unknown
from studyguide.expressions.formats import show
from studyguide.expressions.function import Function
from studyguide.expressions.library import CONSTANTS, FUNCTIONS, OPERATORS
from studyguide.expressions.syntax import Call, Step, read_steps
from studyguide.probability.reals import Array, Reals

_NO_NAMES: Mapping[str, float] = MappingProxyType({})
_CALLABLE = FUNCTIONS | draws(None)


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
        functions = _CALLABLE | draws(random) if random else _CALLABLE
        value = self._walk(names, lambda name, values: _strictly(name, values, functions))
        return float(value) + 0.0  # adding zero turns −0 into 0

    def over(self, names: Mapping[str, Reals]) -> Array:
        """The values along arrays, for plotting: NaN or infinite at points where there is none."""
        return np.asarray(self._walk(names, _leniently), dtype=float)

    def _walk(self, names: Mapping[str, Reals], apply: Callable[[str, list[Any]], Any]) -> Any:
        self.check_names(names)
        results: list[Any] = []
        with np.errstate(all="ignore"):
            for step in self.steps:
                if isinstance(step, Call):
                    results[-step.arguments :] = [apply(step.name, results[-step.arguments :])]
                elif isinstance(step, str):
                    # Times 1.0, because NumPy's integers wrap round silently.
                    results.append(names[step] * 1.0 if step in names else CONSTANTS[step])
                else:
                    results.append(step)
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


def _leniently(name: str, arguments: list[Reals]) -> Any:
    return (OPERATORS.get(name) or _CALLABLE[name])(*arguments)


def _strictly(name: str, arguments: list[float], functions: Mapping[str, Function]) -> float:
    value = float((OPERATORS.get(name) or functions[name].at)(*arguments))
    if math.isfinite(value):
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
