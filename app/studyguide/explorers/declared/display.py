"""How a declared chart looks: its figure, and its view and table for one position."""

from __future__ import annotations

import html
from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import numpy as np

from studyguide.explorers import drawing
from studyguide.explorers.axes import round_up
from studyguide.explorers.controls import Role
from studyguide.explorers.declared.chart import Chart
from studyguide.explorers.declared.plot import Plot, heights, single_value
from studyguide.explorers.declared.sampling import Sample, even_grid
from studyguide.explorers.view import Frame, Label, Span, Table, View, plotted
from studyguide.expressions import ExpressionError, expand, find_vals, show

if TYPE_CHECKING:
    import plotly.graph_objects as go

_NAMED_ROLES: tuple[Role, ...] = ("prior", "likelihood", "posterior", "evidence")
_OTHER_ROLES: tuple[Role, ...] = ("accent", "likelihood", "prior", "evidence", "ink", "posterior")
_TABLE_ROWS = 21


def roles(chart: Chart) -> list[Role]:
    """A series labelled Prior, Likelihood… has that colour. The rest take the colours left."""
    named = [
        next((role for role in _NAMED_ROLES if series.label.lower().startswith(role)), None)
        for series in chart.series
    ]
    spare = (role for role in _OTHER_ROLES if role not in named)
    return [role or next(spare) for role in named]


def figure(chart: Chart) -> go.Figure:
    colours = roles(chart)
    shape = drawing.bars if chart.series[0].bars else drawing.area
    traces: list[Any] = []
    for index, (series, role) in enumerate(zip(chart.series, colours, strict=True)):
        if series.bars:
            faint = {"opacity": 0.35} if chart.shade and index == 0 else {}
            traces.append(drawing.bars(f"series{index}", role, ghost=True, **faint))
        else:
            traces.append(drawing.curve(f"series{index}", role, ghost=True))
    only = chart.series[0].label if len(chart.series) == 1 else ""
    several_bars = sum(series.bars for series in chart.series) > 1
    # Plotly reads tags in its titles, and an author's words must stay words.
    return drawing.figure(
        *traces,
        shape("shade", colours[0], hoverinfo="skip"),
        drawing.rule("marks"),
        x=html.escape(chart.axis.label, quote=False),
        y=html.escape(chart.vertical_label or only, quote=False),
        barmode="group" if several_bars else "overlay",
    )


def view(chart: Chart, plot: Plot, usual: Plot) -> View:
    """`usual` is the chart at its defaults, whose frame is kept for as long as the curves fit."""
    start, end = plot.span
    bottom, top = vertical = chart.vertical_span or _vertical([*plot.samples, *usual.samples])
    traces: dict[str, dict[str, Any]] = {}
    labels = []
    for index, (series, sample, role) in enumerate(
        zip(chart.series, plot.samples, roles(chart), strict=True)
    ):
        # Plotly misdraws a line that leaves the frame by millions of its heights.
        y = np.clip(sample.y, bottom - 10 * (top - bottom), top + 10 * (top - bottom))
        trace: dict[str, Any] = {"y": plotted(y, top - bottom)}
        trace["x"] = sample.x if series.bars else plotted(sample.x, (end - start) / 100)
        if series.bars:
            trace["hovertext"] = _hover(chart, sample)
        traces[f"series{index}"] = trace
        if len(chart.series) > 1 and sample.drawn:
            peak = np.nanargmax(np.minimum(sample.y, top))
            at = float(sample.x[peak]), float(np.clip(sample.y[peak], bottom, top))
            labels.append(Label(series.label, *at, role))
    marks = _marks(chart, plot)
    traces["marks"] = {
        "x": [each for _, x in marks for each in (x, x, None)],
        "y": [bottom, top, None] * len(marks),
    }
    labels += [Label(label, x, top, "muted", "right") for label, x in marks]
    with suppress(ExpressionError):
        traces |= _shade(chart, plot, vertical)
    margin = 0.6 if any(series.bars for series in chart.series) else 0.0
    whole = {"dtick": 1 if end - start <= 12 else None} if margin else {}
    axes = {
        "xaxis": {"range": (start - margin, end + margin), **whole},
        "yaxis": {"range": vertical},
    }
    return View([Frame(traces, axes, labels)], sentence(chart, plot))


def sentence(chart: Chart, plot: Plot) -> str:
    text = chart.says.text
    for start, end, body in reversed(list(find_vals(text))):
        shown = "undefined"
        with suppress(ExpressionError):
            shown = expand(body, plot.names)
        text = text[:start] + shown + text[end:]
    return text or _reading(chart, plot)


def table(chart: Chart, plot: Plot) -> Table:
    sliders = {dial.name: plot.names[dial.name] for dial in chart.dials}
    of_bars = (s.x for s, series in zip(plot.samples, chart.series, strict=True) if series.bars)
    x = next(of_bars, even_grid(plot.span, _TABLE_ROWS))
    columns = [heights(chart, series, sliders, x) for series in chart.series]
    return Table(
        [chart.axis.label, *(series.label for series in chart.series)],
        [[show(value) for value in row] for row in zip(x, *columns, strict=True)],
    )


def _reading(chart: Chart, plot: Plot) -> str:
    """What can be said of any chart, for one whose author gave no sentence."""
    given = ", ".join(f"{dial.name} = {show(plot.names[dial.name])}" for dial in chart.dials)
    series, sample = next(
        pair for pair in zip(chart.series, plot.samples, strict=True) if pair[1].drawn
    )
    tallest = sample.x[sample.y >= np.nanmax(sample.y) - 1e-12 * abs(np.nanmax(sample.y))]
    if len(tallest) > 2:
        reading = f"reaches {show(float(np.nanmax(sample.y)))} at its highest"
    elif series.bars:
        reading = f"is highest at {chart.axis.name} = {' and '.join(map(show, tallest))}"
    else:
        # To a hundredth of the axis, which is as well as the grid locates it.
        near = float(plotted(tallest[:1], 100 * (plot.span[1] - plot.span[0]))[0])
        reading = f"is highest near {chart.axis.name} = {show(near)}"
    return f"{f'With {given}, ' if given else ''}“{series.label}” {reading} on this chart."


def _vertical(samples: list[Sample]) -> Span:
    low = min(sample.spread[0] for sample in samples)
    high = max(sample.spread[1] for sample in samples)
    room = 0.1 * (high - low)
    return -round_up(room / 2 - low) if low < 0 else 0.0, round_up(high + room)


def _hover(chart: Chart, sample: Sample) -> list[str]:
    return [
        f"{chart.axis.name} = {show(x)}: {show(y)}"
        for x, y in zip(sample.x.tolist(), sample.y.tolist(), strict=True)
    ]


def _marks(chart: Chart, plot: Plot) -> list[tuple[str, float]]:
    marks = []
    for mark in chart.marks:
        with suppress(ExpressionError):
            if plot.span[0] <= (x := mark.expression(plot.names)) <= plot.span[1]:
                marks.append((mark.label, x))
    return marks


def _shade(chart: Chart, plot: Plot, vertical: Span) -> Mapping[str, dict[str, Any]]:
    if chart.shade is None:
        return {}
    series, sample = chart.series[0], plot.samples[0]
    low = max(single_value(chart, chart.shade.start, plot.names), plot.span[0])
    high = min(single_value(chart, chart.shade.end, plot.names), plot.span[1])
    x = sample.x[(low <= sample.x) & (sample.x <= high)]
    if low < high and not series.bars:
        x = np.concatenate(([low], x, [high]))
    sliders = {dial.name: plot.names[dial.name] for dial in chart.dials}
    y = np.clip(np.nan_to_num(heights(chart, series, sliders, x)), *vertical)
    return {"shade": {"x": x, "y": plotted(y, vertical[1] - vertical[0])}}
