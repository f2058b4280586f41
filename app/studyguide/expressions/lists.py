"""The functions that make, pick from and summarise lists."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from studyguide.expressions.context import Context, check_length
from studyguide.expressions.errors import ExpressionError
from studyguide.expressions.formats import show
from studyguide.expressions.function import PROBABILITY, REAL, SIZE, WHOLE, Domain, Function
from studyguide.expressions.syntax import FILTER, INDEX, LIST
from studyguide.expressions.vector import Value, Vector, items_of, list_of
from studyguide.probability.reals import Array

_NOISE = 1e-14  # the share of its terms' sizes below which a sum is only rounding error


def one_number(function: str, parameter: str, value: Value, domain: Domain = SIZE) -> float:
    """An argument that decides a list's length, and so must be the same everywhere."""
    if isinstance(value, Vector) or np.size(value) != 1:
        raise ExpressionError(
            f"In {function}(), {parameter} must be one number, not a list or a chart's axis."
        )
    number = float(items_of(value).item())
    domain.check(function, parameter, number)
    return round(number) if domain.whole else number


def joined(context: Context, *values: Value) -> Array:
    """The items of all the values, end to end."""
    parts = [items_of(value) for value in values]
    if len(parts) == 1:
        return parts[0]
    points = np.broadcast_shapes(*(part.shape[:-1] for part in parts))
    check_length(length := sum(part.shape[-1] for part in parts))
    context.spend(math.prod(points) * length)
    return np.concatenate([np.broadcast_to(part, (*points, part.shape[-1])) for part in parts], -1)


def _seq(context: Context, start: Value, end: Value, by: Value | None = None) -> Value:
    first, last = one_number("seq", "from", start, REAL), one_number("seq", "to", end, REAL)
    step = math.copysign(1, last - first) if by is None else one_number("seq", "by", by, REAL)
    if first == last:
        return first
    if step == 0 or (steps := (last - first) / step) < 0:
        raise ExpressionError(
            f"Steps of {show(step)} never get from {show(first)} to {show(last)}."
        )
    check_length(steps + 1)
    context.spend(steps)
    items = first + step * np.arange(math.floor(steps + 1e-10) + 1)
    items[np.abs(items) < 1e-10 * abs(step)] = 0
    return list_of(np.clip(items, min(first, last), max(first, last)))


def _taken(context: Context, items: Array, rows: Array) -> Array:
    """The items at `rows`, counted from 0, at each point of the axes."""
    points = np.broadcast_shapes(items.shape[:-1], rows.shape[:-1])
    context.spend(math.prod(points) * rows.shape[-1], 10)
    items, rows = (np.broadcast_to(each, (*points, each.shape[-1])) for each in (items, rows))
    return np.take_along_axis(items, rows.astype(int), -1)


def _index(context: Context, values: Value, positions: Value) -> Value:
    items, wanted = items_of(values), items_of(positions)
    length, rows = items.shape[-1], np.rint(wanted) - 1
    exists = WHOLE.allows(wanted) & (rows >= 0) & (rows < length)
    # Along an axis, a missing item is a gap in the curve.
    if not exists.all() and (context.weights is None or wanted.ndim == 1 or not length):
        raise ExpressionError(
            f"A list of {length:,} has no item {show(wanted[~exists][0])}. Items count from 1."
        )
    return list_of(np.where(exists, _taken(context, items, np.where(exists, rows, 0)), np.nan))


def _filter(_: Context, values: Value, condition: Value) -> Value:
    items, holds = items_of(values), items_of(condition)
    if holds.shape != items.shape[-1:] or np.isnan(holds).any():
        raise ExpressionError(
            "A condition in […] must hold or fail for each item, whatever the axis or the repeat. "
            "To count items, write sum(y > 0)."
        )
    return list_of(items[..., holds == 1])


def _head(_: Context, values: Value, count: Value = 6.0) -> Value:
    return list_of(items_of(values)[..., : int(one_number("head", "n", count))])


def _quantile(context: Context, values: Value, probs: Value | None = None) -> Value:
    """R's default rule, type 7: straight lines between the sorted items."""
    items = np.sort(_at_least(1, "quantile", items_of(values)))
    shares = np.linspace(0, 1, 5) if probs is None else items_of(probs)
    allowed = PROBABILITY.allows(shares)
    if shares.ndim == 1 and not allowed.all():
        PROBABILITY.check("quantile", "probs", shares[~allowed][0])
    position = np.where(allowed, shares, 0) * (items.shape[-1] - 1)
    low, high = (_taken(context, items, to(position)) for to in (np.floor, np.ceil))
    between = low + (high - low) * (position % 1)
    return list_of(np.where(allowed & ~np.isnan(items[..., -1:]), between, np.nan))


def _normalise(context: Context, value: Value) -> Value:
    if isinstance(value, Vector):
        return Vector(value.items / value.items.sum(-1, keepdims=True))
    if (weights := context.weights) is None:
        raise ExpressionError("normalise() needs a list, or a curve along a chart's axis.")
    context.spend(np.broadcast(value, weights).size, 10)
    terms = np.where(np.isfinite(value), value, 0) * weights
    return np.asarray(value / terms.sum(tuple(range(-weights.ndim, 0)), keepdims=True))


def _sum(items: Array) -> Any:
    total = items.sum(-1)
    is_noise = (np.abs(total) < _NOISE * np.abs(items).sum(-1)) & (total != np.rint(total))
    return np.where(is_noise, 0.0, total)


def _variance(items: Array) -> Any:
    """The sample variance, measured from the first item so that equal items give exactly 0."""
    return np.var(items - items[..., :1], axis=-1, ddof=1)


def _at_least(fewest: int, name: str, items: Array) -> Array:
    if items.shape[-1] < fewest:
        raise ExpressionError(f"{name}() needs a list of {fewest} or more numbers.")
    return items


def _summary(
    name: str, code: Callable[[Array], Any], fewest: int = 0, *, repeats: bool = False
) -> dict[str, Function]:
    def summarise(context: Context, *values: Value) -> Any:
        return code(_at_least(fewest, name, joined(context, *values)))

    return {name: Function(summarise, {"x": REAL}, repeats=repeats, cost=6)}


# Their code takes the context and whole values. Of their parameters, only the names are used.
LIST_FUNCTIONS = {
    LIST: Function(lambda *given: list_of(joined(*given)), {"x": REAL}, repeats=True, cost=2),
    INDEX: Function(_index, {"x": REAL, "i": WHOLE}, cost=2),
    FILTER: Function(_filter, {"x": REAL, "condition": REAL}),
    "seq": Function(_seq, {"from": REAL, "to": REAL, "by": REAL}, (1.0,)),
    "head": Function(_head, {"x": REAL, "n": SIZE}, (6.0,), cost=0),
    "length": Function(lambda _, x: float(items_of(x).shape[-1]), {"x": REAL}, cost=0),
    "cumsum": Function(lambda _, x: list_of(items_of(x).cumsum(-1)), {"x": REAL}),
    "sort": Function(lambda _, x: list_of(np.sort(items_of(x))), {"x": REAL}, cost=50),
    "median": Function(lambda context, x: _quantile(context, x, 0.5), {"x": REAL}, cost=50),
    "quantile": Function(_quantile, {"x": REAL, "probs": REAL}, (math.nan,), cost=50),
    "normalise": Function(_normalise, {"curve": REAL}),
    **_summary("sum", _sum, repeats=True),
    **_summary("prod", lambda items: items.prod(-1), repeats=True),
    **_summary("min", lambda items: items.min(-1), 1, repeats=True),
    **_summary("max", lambda items: items.max(-1), 1, repeats=True),
    **_summary("mean", lambda items: _sum(items) / items.shape[-1], 1),
    **_summary("var", _variance, 2),
    **_summary("sd", lambda items: np.sqrt(_variance(items)), 2),
}
