"""Evaluating an expression: strictly for lessons and problems, leniently along a chart's axes."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from types import MappingProxyType
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from studyguide.expressions.arrays import ArrayEvaluator
from studyguide.expressions.callables import CALLABLE, missing_function
from studyguide.expressions.context import SMALL_BUDGET, Context
from studyguide.expressions.distributions import SAMPLERS
from studyguide.expressions.draws import draws
from studyguide.expressions.errors import ExpressionError, unknown
from studyguide.expressions.library import CONSTANTS, ELEMENTWISE, OPERATORS
from studyguide.expressions.noise import Computed, Estimate
from studyguide.expressions.scalars import scalar_step
from studyguide.expressions.syntax import COLUMN, REPEAT, Call, Step, read_steps
from studyguide.expressions.vector import Named, Value, Vector, items_of
from studyguide.probability.reals import Array

T = TypeVar("T")
V = TypeVar("V")

_NO_NAMES: Mapping[str, float] = MappingProxyType({})
_VARIANT_DRAWS = draws(None).keys()


@dataclass(frozen=True)
class Expression:
    source: str
    steps: tuple[Step, ...]

    @cached_property
    def names(self) -> frozenset[str]:
        """The names that need a value. Constants don't, though a value may replace one."""
        return self._operands - CONSTANTS.keys()

    @cached_property
    def functions(self) -> tuple[str, ...]:
        """The name of the function in each call."""
        called = (step.name for step in self.steps if isinstance(step, Call))
        return tuple(filter(str.isidentifier, called))

    @cached_property
    def _operands(self) -> frozenset[str]:
        return frozenset(step for step in self.steps if isinstance(step, str))

    @cached_property
    def _is_scalar(self) -> bool:
        """Whether it makes no list and draws nothing."""
        called = (step.name for step in self.steps if isinstance(step, Call))
        return all(name in OPERATORS or name in ELEMENTWISE for name in called)

    @property
    def calls(self) -> int:
        return len(self.functions)

    @property
    def is_random(self) -> bool:
        return not SAMPLERS.keys().isdisjoint(self.functions)

    @property
    def normalises(self) -> bool:
        return "normalise" in self.functions

    @property
    def columns(self) -> tuple[tuple[str, str], ...]:
        """The file and the heading of each column that it reads."""
        texts = (step.texts for step in self.steps if isinstance(step, Call) and step.texts)
        return tuple((file, heading) for file, heading in texts)

    def uses(self, names: Collection[str]) -> list[str]:
        """Those of `names` that it refers to."""
        return [step for step in self.steps if isinstance(step, str) and step in names]

    def check_names(self, known: Collection[str]) -> None:
        for step in self.steps:
            if isinstance(step, str) and step not in known and step not in CONSTANTS:
                if step in CALLABLE:
                    raise ExpressionError(f"“{step}” is a function: write {step}(…).")
                raise unknown("name", step, [*known, *CONSTANTS])

    def __call__(self, names: Mapping[str, Named] = _NO_NAMES) -> float:
        """Evaluate to one finite number. The first step that is not finite raises an error."""
        if isinstance(value := self.result(names), Vector):
            raise _not_one_number(value)
        return value

    def result(self, names: Mapping[str, Named]) -> Named:
        """Evaluate to a finite number or a list."""
        estimate = self._strictly(names, Context(budget=SMALL_BUDGET), "")
        if isinstance(estimate.value, Vector):
            return estimate.value
        return float(estimate.cleaned()) + 0.0

    def computed(
        self, names: Mapping[str, Named], context: Context | None = None, key: object = ""
    ) -> Computed | Vector:
        """The result with its error bound, to be given a name. Each `key` has draws of its own."""
        estimate = self._strictly(names, context or Context(), key)
        if isinstance(estimate.value, Vector):
            return estimate.value
        result = Computed(estimate.value + 0.0)  # adding zero turns −0 into 0
        result.error = float(estimate.error)
        return result

    def value(self, names: Mapping[str, Value], context: Context, key: object = "") -> Value:
        """The value along a chart's axes: NaN or infinite at points where there is none."""
        arrays = ArrayEvaluator(context, key, (names[name] for name in self.uses(names)))
        return self._walk(names, _as_floats, arrays.apply)

    def over(self, names: Mapping[str, Value]) -> Array:
        """Like `value`, for an expression that draws nothing and is one number at each point."""
        if isinstance(value := self.value(names, Context()), Vector):
            raise _not_one_number(value)
        return np.asarray(value, dtype=float)

    def _strictly(self, names: Mapping[str, Named], context: Context, key: object) -> Estimate:
        if self._is_scalar and not any(type(names.get(name)) is Vector for name in self._operands):
            return self._walk(names, Estimate.of, _on_numbers)
        arrays = ArrayEvaluator(context, key, ())

        def apply(call: Call, arguments: list[Estimate]) -> Estimate:
            if all(type(each.value) is float for each in arguments):
                if call.name in OPERATORS or call.name in ELEMENTWISE:
                    return _on_numbers(call, arguments)
                if call.name in _VARIANT_DRAWS and not arrays.repeats:
                    return scalar_step(draws(context.random), call.name, arguments)
            return _on_lists(arrays, call, arguments)

        return self._walk(names, Estimate.of, apply)

    def _walk(
        self,
        names: Mapping[str, V],
        operand: Callable[[V | float], T],
        apply: Callable[[Call, list[T]], T],
    ) -> T:
        if not self.names <= names.keys():
            self.check_names(names)
        results: list[T] = []
        with np.errstate(all="ignore"):
            for step in self.steps:
                if isinstance(step, Call):
                    first = len(results) - step.arguments
                    results[first:] = [apply(step, results[first:])]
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
        if isinstance(step, Call) and step.name not in (*OPERATORS, COLUMN, REPEAT):
            if step.name not in CALLABLE:
                raise missing_function(step.name)
            CALLABLE[step.name].check_count(step.name, step.arguments)
    return Expression(source.strip(), steps)


def evaluate(source: str, names: Mapping[str, Named] = _NO_NAMES) -> float:
    return parse(source)(names)


def _as_floats(value: Value) -> Value:
    """NumPy's integers would wrap round silently."""
    return value if isinstance(value, Vector) else value * 1.0


def _on_numbers(call: Call, arguments: list[Estimate]) -> Estimate:
    return scalar_step(ELEMENTWISE, call.name, arguments)


def _on_lists(arrays: ArrayEvaluator, call: Call, arguments: list[Estimate]) -> Estimate:
    """A step that takes or gives lists, none of whose items may be undefined."""
    values = [each.value for each in arguments]
    result = arrays.apply(call, values)
    if not (finite := np.isfinite(items_of(result))).all():
        _explain(call.name, values, ~finite)
    if isinstance(result, Vector) or np.ndim(result):
        return Estimate(result, 0.0)
    return Estimate.of_summary(float(result))


def _explain(name: str, values: list[Value], failed: NDArray[np.bool_]) -> None:
    """Raise the error that the first item to fail would give alone."""
    if name in OPERATORS or name in ELEMENTWISE or name in SAMPLERS:
        first = [
            float(np.broadcast_to(items_of(value), failed.shape)[failed][0]) for value in values
        ]
        if name in SAMPLERS:
            SAMPLERS[name].check_domains(name, first)
        else:
            scalar_step(CALLABLE, name, [Estimate.of(number) for number in first])
    step = f"“{name}”" if name in OPERATORS else f"{name}()"
    raise ExpressionError(f"Here {step} gives a number that is undefined, or too large.")


def _not_one_number(value: Vector) -> ExpressionError:
    return ExpressionError(
        f"This is a list of {len(value):,}, and one number is needed. "
        "Pick an item, as in y[1], or summarise it, as in mean(y)."
    )
