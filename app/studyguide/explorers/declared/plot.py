"""A declared chart worked out for one position of its sliders."""

from typing import NamedTuple

import numpy as np

from studyguide.explorers.declared.declaration import Declaration, Shade
from studyguide.explorers.declared.evaluation import LARGEST, Evaluation, unless_undefined
from studyguide.explorers.declared.sampling import Sample
from studyguide.explorers.declared.series.base import Series
from studyguide.explorers.declared.variables import at
from studyguide.explorers.number_formats import UNDEFINED
from studyguide.expressions import ExpressionError, expand, fill_vals, parse
from studyguide.probability.reals import Array

_NOTHING = Sample(np.empty(0), np.empty(0), (0.0, 0.0))


class Plot(NamedTuple):
    """What a chart draws. An undefined mark or shade is left out, and such a series is empty."""

    state: Evaluation
    samples: list[Sample]
    marks: list[tuple[str, float]]
    shades: dict[int, tuple[Array, Array]]  # by index in the chart's shades
    sentence: str


def plot(chart: Declaration, state: Evaluation) -> Plot:
    """Work out every part of the chart.

    Raises ExpressionError, at the line responsible, when there is nothing at all to draw.
    """
    _check_axes(chart, state)
    samples = [_NOTHING] * len(chart.series)
    for index, series in enumerate(chart.series):
        with at(series.line), unless_undefined():
            samples[index] = series.sample(state)
    if not any(sample.drawn for sample in samples):
        raise why_undefined(state, chart.series[0])
    marks, shades = [], {}
    for mark in chart.marks:
        with at(mark.line), unless_undefined():
            if state.span[0] <= (x := state.number(mark.expression)) <= state.span[1]:
                marks.append((mark.label, x))
    for index, shade in enumerate(chart.shades):
        with at(shade.line), unless_undefined():
            shades[index] = _shaded_part(chart, shade, state, samples)
    with at(chart.says.line):
        return Plot(state, samples, marks, shades, _sentence(chart, state, samples))


def why_undefined(state: Evaluation, series: Series) -> ExpressionError:
    """The reason that a series has nothing to show, from working it out at one point."""
    point = {
        axis.name: start + (end - start) * 0.3305
        for axis, (start, end) in zip(state.variables.axes, state.spans, strict=True)
    }
    if series.discrete:
        point[state.variables.axes[0].name] = state.whole_numbers[len(state.whole_numbers) // 3]
    try:
        series.sample(state)
    except ExpressionError as error:
        return ExpressionError(error.message, series.line)
    try:
        for expression in series.expressions:
            state.exact(expression, point=point)
    except ExpressionError as error:
        if error.message.startswith("normalise()"):  # which no single point can be
            return ExpressionError(f"“{series.label}” has no area to normalise.", series.line)
        return ExpressionError(error.message, series.line)
    return ExpressionError(f"“{series.label}” {series.why_blank}.", series.line)


def written(state: Evaluation, body: str) -> str:
    r"""What `\val{body}` stands for."""
    source, _, format = body.partition(":")
    return expand(f"value:{format}", {"value": state.exact(parse(source))})


def _check_axes(chart: Declaration, state: Evaluation) -> None:
    for index, (start, end) in enumerate(state.spans):
        if max(abs(start), abs(end)) > LARGEST:
            raise state.bad_axis(index, "which is too far to draw")
        if chart.discrete and index == 0 and len(state.whole_numbers):
            continue  # a single bar needs no width
        if start >= end:
            raise state.bad_axis(index, "but an axis must go upwards")


def _shaded_part(
    chart: Declaration, shade: Shade, state: Evaluation, samples: list[Sample]
) -> tuple[Array, Array]:
    index, series = chart.shaded(shade)
    low = max(state.number(shade.start), state.span[0])
    high = min(state.number(shade.end), state.span[1])
    return series.between(state, samples[index], (low, high))


def _sentence(chart: Declaration, state: Evaluation, samples: list[Sample]) -> str:
    def or_undefined(body: str) -> str:
        with unless_undefined():
            return written(state, body)
        return UNDEFINED

    if chart.says.text or not samples[0].drawn:
        return fill_vals(chart.says.text, or_undefined)
    return chart.series[0].summary(state, samples[0])
