"""Taking an expression's steps over whole lists and axes at once.

An array's dimensions are, in order: one for each `replicate` that the step is inside, innermost
first; the copies of a curve; the chart's axes; and last, in a `Vector`, the list's own.
"""

import math
import sys
from collections.abc import Iterable
from typing import Any

import numpy as np

from studyguide.expressions.context import Context, check_length
from studyguide.expressions.distributions import SAMPLERS
from studyguide.expressions.errors import ExpressionError
from studyguide.expressions.library import ELEMENTWISE, OPERATORS, STEPWISE
from studyguide.expressions.lists import LIST_FUNCTIONS, joined, one_number
from studyguide.expressions.noise import Estimate, guarded
from studyguide.expressions.syntax import COLUMN, COMPARISONS, REPEAT, REPLICATE, Call
from studyguide.expressions.uniforms import uniforms
from studyguide.expressions.vector import Value, Vector, items_of, lined_up, list_of
from studyguide.probability.inversion import TABLE_SIZE

_SHOWING_NOISE = {"+", "-", *COMPARISONS, *STEPWISE}
_SEEDS = 2**20  # few enough to leave a variant's seed room for many more draws
_TABULATED_DRAW_COST = 120
_MAX_REPLICATES = 4


class ArrayEvaluator:
    """Evaluates one expression over arrays, once. Undefined points are NaN, and raise no error."""

    def __init__(self, context: Context, key: object, operands: Iterable[Value]) -> None:
        self.context = context
        self.key = key
        self.draws_made = 0
        self.repeats: list[int] = []
        self.axes = 0 if context.weights is None else context.weights.ndim
        points = ((context.copies,) if context.copies else ()) + (1,) * self.axes
        rank = max((items_of(operand).ndim - 1 for operand in operands), default=0)
        self.points = (1,) * (rank - len(points)) + points

    def apply(self, call: Call, values: list[Value]) -> Value:
        name = call.name
        if call.is_proportional:
            return self._proportional(name, values)
        if name in LIST_FUNCTIONS:
            function = LIST_FUNCTIONS[name]
            self.context.spend(max(items_of(value).size for value in values), function.cost)
            result: Value = function.code(self.context, *values)
            return result
        if name in OPERATORS or name in ELEMENTWISE:
            return self._elementwise(name, values)
        if name in SAMPLERS:
            return self._draw(name, *values)
        if name == REPEAT:
            return self._start_repeating(*values)
        if name == REPLICATE:
            return self._gather_repeats(values[1])
        if name == COLUMN:
            if not self.context.read_column:
                raise ExpressionError("Read a column in a lecture's values block, and name it.")
            return self.context.read_column(*call.texts)
        raise ExpressionError(
            f"{name}() draws one number, and can only be drawn in a problem's values block. "
            "For lists and simulations, use runif() or its like."
        )

    def _elementwise(self, name: str, values: list[Value]) -> Value:
        has_list = any(isinstance(value, Vector) for value in values)
        arrays: list[Any] = lined_up(values) if has_list else values
        function = OPERATORS.get(name) or ELEMENTWISE[name]
        cost = ELEMENTWISE[name].cost if name in ELEMENTWISE else 20 if name == "^" else 2
        size = math.prod(np.broadcast_shapes(*map(np.shape, arrays)))
        self.context.spend(size, cost + 15 * (name in _SHOWING_NOISE))
        # Sliders wait on this, so rounding errors are bounded only where they show.
        if name in _SHOWING_NOISE:
            estimates = [Estimate.rough(array) for array in arrays]
            result = guarded(
                name, estimates, lambda given: function(*(x.value for x in given))
            ).value
        else:
            result = function(*arrays)
        return list_of(result) if has_list else result

    def _proportional(self, name: str, values: list[Value]) -> Value:
        """prod() or exp() divided by its peak, as a likelihood can be too small for a float."""
        items = joined(self.context, *values)
        self.context.spend(items.size, 20)
        if name == "exp" and isinstance(values[0], Vector):
            return Vector(np.exp(items - items.max(-1, keepdims=True, initial=-np.inf)))
        logs = (items if name == "exp" else np.log(np.abs(items))).sum(-1)
        signs = 1.0 if name == "exp" else np.sign(items).prod(-1)
        axes = tuple(range(-min(self.axes, logs.ndim), 0))
        peak = np.where(np.isfinite(logs), logs, -sys.float_info.max).max(axes, keepdims=True)
        return np.asarray(signs * np.exp(logs - peak))

    def _draw(self, name: str, count: Value, *parameters: Value) -> Value:
        check_length(length := int(one_number(name, "the number of draws", count)))
        shape = (*self.repeats, *self.points, length)
        arrays = lined_up(parameters)
        if others := {array.shape[-1] for array in arrays} - {1, length}:
            raise ExpressionError(
                f"{name}() is asked for {length:,} draws from a list of {others.pop():,}."
            )
        size = math.prod(np.broadcast_shapes(shape, *(array.shape for array in arrays)))
        exact = size if any(array.size > 1 for array in arrays) else min(size, TABLE_SIZE)
        self.context.spend(size, _TABULATED_DRAW_COST)
        self.context.spend(exact, SAMPLERS[name].cost)
        self.draws_made += 1
        drawn = uniforms((self._seed(name), self.key, self.draws_made), shape)
        return list_of(SAMPLERS[name](drawn, *arrays))

    def _seed(self, name: str) -> int:
        if self.context.seed is None and self.context.random:
            self.context.seed = self.context.random.randrange(_SEEDS)
        if self.context.seed is None:
            raise ExpressionError(f"Draw with {name}() in a values block, and name the result.")
        return self.context.seed

    def _start_repeating(self, count: Value) -> Value:
        if len(self.repeats) == _MAX_REPLICATES:
            raise ExpressionError(f"replicate() can nest at most {_MAX_REPLICATES} levels deep.")
        check_length(repeats := int(one_number(REPLICATE, "n", count)))
        self.repeats.insert(0, repeats)
        return count

    def _gather_repeats(self, value: Value) -> Value:
        if isinstance(value, Vector):
            raise ExpressionError(
                "replicate() needs one number from each repeat, such as mean(rnorm(10))."
            )
        shape = np.broadcast_shapes(np.shape(value), (*self.repeats, *self.points))
        self.context.spend(math.prod(shape))
        del self.repeats[0]
        return list_of(np.moveaxis(np.broadcast_to(value, shape), 0, -1))
