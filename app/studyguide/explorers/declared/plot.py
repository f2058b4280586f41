"""A declared chart worked out for one position of its sliders."""

import math
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from studyguide.explorers.declared.declaration import Declaration, Series
from studyguide.explorers.declared.reading import at
from studyguide.explorers.declared.sampling import Sample, sample_curve, spread_of
from studyguide.explorers.view import Span
from studyguide.expressions import Expression, ExpressionError, show
from studyguide.probability.reals import Array, Reals

MAX_BARS = 1001
_LARGEST = 1e100


class Along:
    """Works out series along the axis. They share the named values, which may be slow."""

    def __init__(self, chart: Declaration, sliders: Mapping[str, float]) -> None:
        self._chart = chart
        self._sliders = sliders
        self._names: dict[bytes, dict[str, Reals]] = {}

    def heights(self, series: Series, x: Array) -> Array:
        """The series at each x, with NaN where it has no value."""
        names = self._names_at(x)
        with at(series.line):
            y = series.expression.over(names) + np.zeros_like(x)
        return np.where(np.abs(y) < _LARGEST, y, np.nan)

    def _names_at(self, x: Array) -> dict[str, Reals]:
        if (key := x.tobytes()) not in self._names:
            names: dict[str, Reals] = {**self._sliders, self._chart.axis.name: x}
            for value in self._chart.values:
                with at(value.line):
                    names[value.label] = value.expression.over(names)
            self._names[key] = names
        return self._names[key]


class Plot(NamedTuple):
    names: dict[str, float]
    """The sliders, and the named values that could be computed and don't vary along the axis."""
    span: Span
    samples: list[Sample]
    along: Along


def plot(chart: Declaration, sliders: Mapping[str, float]) -> Plot:
    """Raises ExpressionError, at the line responsible, when there is nothing at all to draw."""
    names = dict(sliders)
    for value in chart.values:
        with suppress(ExpressionError):
            names[value.label] = value.expression(names)
    span = _span(chart, names)
    along = Along(chart, sliders)
    samples = [_sample(along, series, span) for series in chart.series]
    if not any(sample.drawn for sample in samples):
        raise why_undefined(chart, chart.series[0], sliders, samples[0])
    return Plot(names, span, samples, along)


def _single_value(chart: Declaration, expression: Expression, names: Mapping[str, float]) -> float:
    """The expression's value, or the error of the named value that it was waiting for."""
    names = dict(names)
    needed = set(expression.uses({value.label for value in chart.values}))
    for value in reversed(chart.values):
        if value.label in needed:
            needed |= value.expression.names
    for value in chart.values:
        if value.label in needed:
            names[value.label] = value.expression(names)
    return expression(names)


def why_undefined(
    chart: Declaration, series: Series, sliders: Mapping[str, float], sample: Sample
) -> ExpressionError:
    """The reason that a series has no value, from working it out at one point."""
    x = float(sample.x[len(sample.x) // 3])
    try:
        _single_value(chart, series.expression, {**sliders, chart.axis.name: x})
    except ExpressionError as error:
        return ExpressionError(error.message, series.line)
    return ExpressionError(f"“{series.label}” is too large to draw.", series.line)


def _span(chart: Declaration, names: Mapping[str, float]) -> Span:
    axis = chart.axis
    with at(axis.line):
        start, end = (_single_value(chart, each, names) for each in (axis.start, axis.end))
        problem = f"{axis.name} runs from {show(start)} to {show(end)}"
        if max(abs(start), abs(end)) > _LARGEST:
            raise ExpressionError(f"{problem}, which is too far to draw.")
        if chart.has_bars:
            if not 1 <= math.floor(end) - math.ceil(start) + 1 <= MAX_BARS:
                raise ExpressionError(f"{problem}, but bars need 1 to {MAX_BARS:,} whole numbers.")
        elif start >= end:
            raise ExpressionError(f"{problem}, but an axis must go upwards.")
    return start, end


def _sample(along: Along, series: Series, span: Span) -> Sample:
    if not series.bars:
        return sample_curve(lambda x: along.heights(series, x), span)
    first = math.ceil(span[0])
    x = float(first) + np.arange(math.floor(span[1]) - first + 1.0)
    y = along.heights(series, x)
    return Sample(x, y, spread_of(y))
