"""Evaluates a chart's expressions for one position of its sliders, within one budget."""

import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from functools import cached_property
from typing import Any, Self, TypeVar

import numpy as np

from studyguide.explorers.declared.variables import Axis, ChartVariables, Data, at
from studyguide.explorers.view import Span
from studyguide.expressions import (
    Context,
    Expression,
    ExpressionError,
    TooCostlyError,
    Value,
    Vector,
    items_of,
    show,
    trapezoid_weights,
)
from studyguide.probability.reals import Array

T = TypeVar("T")

SEED = "seed"
MAX_BARS = 1001
LARGEST = 1e100
_SLICES = 500  # of the axis, when a curve's area is needed


class Evaluation:
    """A chart's values at one position of its sliders.

    Its series share the named values, which may be slow, so each is worked out once for each grid.
    """

    def __init__(
        self,
        variables: ChartVariables,
        data: Data,
        sliders: Mapping[str, float],
        budget: float,
    ) -> None:
        self.variables = variables
        self.cost = 0.0
        self.names: dict[str, Any] = dict(sliders)
        """The sliders, and the named values that could be computed and don't vary along an axis."""
        self._budget = budget
        self._columns = {(file, name): values for file, name, values in data}
        self._seed = int(sliders.get(SEED, 0))
        self._on_grids: dict[object, dict[str, Value]] = {}
        for value in variables.values:
            if value.name not in variables.varying:
                with at(value.line), unless_undefined():
                    self.names[value.name] = self.exact(value.expression, value.name)

    def afresh(self) -> Self:
        """A copy that keeps what has been worked out, and has its whole budget."""
        fresh = copy(self)
        fresh.cost = 0.0
        return fresh

    def exact(
        self, expression: Expression, key: str = "", point: Mapping[str, float] = {}
    ) -> float | Vector:
        """A number or a list, at a `point` of the axes if it needs one. Raises if it is undefined.

        `key` chooses its random draws, which are otherwise those of any line written the same.
        """
        names = {**self.names, **point}
        for value in self.variables.needed_by(expression):
            if value.name not in names:
                names[value.name] = self._metered(value.expression.computed, names, value.name)
        return self._metered(expression.computed, names, key or expression.source)

    def number(self, expression: Expression, point: Mapping[str, float] = {}) -> float:
        return float(_not_a_list(expression, self.exact(expression, "", point)))

    def items(self, expression: Expression, key: str = "") -> Array:
        """A list's numbers. One number is a list of one."""
        return _drawable(items_of(self.exact(expression, key)))

    def pairs(self, xs: Expression, ys: Expression) -> tuple[Array, Array]:
        """Two lists of one length. A single number goes with every item of the other list."""
        x, y = self.items(xs, f"x {xs.source}"), self.items(ys, f"y {ys.source}")
        if len(x) != len(y) and 1 not in (len(x), len(y)):
            raise ExpressionError(
                f"The two lists must be equally long, but have {len(x):,} and {len(y):,} items."
            )
        x, y = np.broadcast_arrays(x, y)
        return x.copy(), y.copy()

    def along(self, expression: Expression, x: Array, copies: int | None = None) -> Array:
        """A curve's height at each x, or NaN. With `copies`, a row for each fresh set of draws."""
        if not self._normalises(expression):
            return self._weighted(expression, x, (x[:0], x[:0]), copies)
        edges = np.linspace(*self.span, _SLICES + 1)
        widths = np.diff(edges)
        return self._weighted(expression, x, (edges[:-1] + widths / 2, widths), copies)

    def at_whole_numbers(self, expression: Expression, x: Array) -> Array:
        """Like `along`, for bars, which are normalised to a sum of 1 rather than an area."""
        bars = self.whole_numbers if self._normalises(expression) else x[:0]
        return self._weighted(expression, x, (bars, np.ones_like(bars)), None)

    def over_plane(self, expression: Expression, x: Array, y: Array) -> Array:
        """The values on a grid that covers both axes, with a row for each y."""
        weights = np.outer(trapezoid_weights(y), trapezoid_weights(x))
        return self._on_grid(expression, [x[None, :], y[:, None]], weights, None)

    @cached_property
    def spans(self) -> list[Span]:
        """Where each axis starts and ends."""
        return [self._span(axis) for axis in self.variables.axes]

    @property
    def span(self) -> Span:
        return self.spans[0]

    @cached_property
    def whole_numbers(self) -> Array:
        """The whole numbers on the horizontal axis."""
        first, last = math.ceil(self.span[0]), math.floor(self.span[1])
        if not 1 <= last - first + 1 <= MAX_BARS:
            raise self.bad_axis(0, f"but bars need 1 to {MAX_BARS:,} whole numbers")
        return float(first) + np.arange(last - first + 1.0)

    def bad_axis(self, index: int, fault: str) -> ExpressionError:
        axis, (start, end) = self.variables.axes[index], self.spans[index]
        message = f"{axis.name} runs from {show(start)} to {show(end)}, {fault}."
        return ExpressionError(message, axis.line)

    def _span(self, axis: Axis) -> Span:
        with at(axis.line):
            return self.number(axis.start), self.number(axis.end)

    def _column(self, file: str, name: str) -> Vector:
        if (file, name) not in self._columns:
            raise ExpressionError(f"“{file}” cannot be read here.")
        return self._columns[file, name]

    def _normalises(self, expression: Expression) -> bool:
        varying = self.variables.varying
        needed = (each for each in self.variables.needed_by(expression) if each.name in varying)
        return expression.normalises or any(each.expression.normalises for each in needed)

    def _weighted(
        self, expression: Expression, x: Array, area: tuple[Array, Array], copies: int | None
    ) -> Array:
        """The expression at each x, with `normalise` summing over `area`'s points and weights."""
        points, weights = np.concatenate((x, area[0])), np.concatenate((np.zeros_like(x), area[1]))
        return self._on_grid(expression, [points], weights, copies)[..., : len(x)]

    def _on_grid(
        self, expression: Expression, grid: list[Array], weights: Array, copies: int | None
    ) -> Array:
        key = (copies, weights.tobytes(), *(each.tobytes() for each in grid))
        if key not in self._on_grids:
            redrawn = self.variables.random if copies else set()
            kept = {name: value for name, value in self.names.items() if name not in redrawn}
            axes = (axis.name for axis in self.variables.axes)
            self._on_grids[key] = kept | dict(zip(axes, grid, strict=False))
        names = self._on_grids[key]
        for value in self.variables.needed_by(expression):
            if value.name not in names:
                names[value.name] = self._metered(
                    value.expression.value, names, value.name, weights, copies
                )
        result = self._metered(expression.value, names, expression.source, weights, copies)
        shape = (copies, *weights.shape) if copies else weights.shape
        return _drawable(np.broadcast_to(_not_a_list(expression, result), shape))

    def _metered(
        self,
        evaluate: Callable[[Any, Context, str], T],
        names: Mapping[str, Value],
        key: str,
        weights: Array | None = None,
        copies: int | None = None,
    ) -> T:
        context = Context(
            seed=self._seed,
            weights=weights,
            copies=copies,
            read_column=self._column,
            budget=self._budget - self.cost,
        )
        try:
            return evaluate(names, context, key)
        finally:
            self.cost += context.cost


@contextmanager
def unless_undefined() -> Iterator[None]:
    """Skips a part of the chart that has no value. Running out of budget stops the whole of it."""
    try:
        yield
    except TooCostlyError:
        raise
    except ExpressionError:
        pass


def _not_a_list(expression: Expression, value: T | Vector) -> T:
    if isinstance(value, Vector):
        raise ExpressionError(
            f"“{expression.source}” is a list, but one number is needed here. "
            "Take its sum, prod or mean, or one item, as in y[1]."
        )
    return value


def _drawable(values: Array) -> Array:
    return np.where(np.abs(values) < LARGEST, values, np.nan)
