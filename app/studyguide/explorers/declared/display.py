"""How a declared chart is shown: its figure, and each state's frame, sentence and table."""

import html
from contextlib import suppress
from typing import Any, Literal

import numpy as np
import plotly.graph_objects as go

from studyguide.explorers import drawing
from studyguide.explorers.axes import round_up
from studyguide.explorers.controls import Role
from studyguide.explorers.declared.declaration import Declaration, Series, Shade
from studyguide.explorers.declared.plot import Plot
from studyguide.explorers.declared.sampling import Sample, even_grid
from studyguide.explorers.number_formats import UNDEFINED
from studyguide.explorers.view import Frame, Label, Span, Table, plotted
from studyguide.expressions import ExpressionError, expand, fill_vals, settled, show

_NAMED_ROLES: tuple[Role, ...] = ("prior", "likelihood", "posterior", "evidence")
_OTHER_ROLES: tuple[Role, ...] = ("posterior", "likelihood", "prior", "evidence", "ink", "muted")
_TABLE_ROWS = 21


def role_named(label: str) -> Role | None:
    return next((role for role in _NAMED_ROLES if label.lower().startswith(role)), None)


def roles(chart: Declaration) -> list[Role]:
    """A series labelled Prior, Likelihood… has that colour. The rest take the colours left."""
    named = [role_named(series.label) for series in chart.series]
    spare = (role for role in _OTHER_ROLES if role not in named)
    return [role or next(spare) for role in named]


def figure(chart: Declaration) -> go.Figure:
    colours = roles(chart)
    traces: list[Any] = []
    for index, (series, role) in enumerate(zip(chart.series, colours, strict=True)):
        uid = f"series{index}"
        if series.bars:
            # The offset group keeps a ghost, or the shaded part, in line with its own bars.
            opacity = 0.35 if chart.shade and index == 0 else 1
            traces.append(drawing.bars(uid, role, ghost=True, offsetgroup=uid, opacity=opacity))
        else:
            traces.append(drawing.curve(uid, role, ghost=True))
    if chart.series[0].bars:
        traces.append(drawing.bars("shade", colours[0], offsetgroup="series0", hoverinfo="skip"))
    else:
        traces.append(drawing.area("shade", colours[0]))
    only = chart.series[0].label if len(chart.series) == 1 else ""
    # Plotly reads tags in its titles, and an author's words must stay words.
    return drawing.figure(
        *traces,
        drawing.rule("marks"),
        x=html.escape(chart.axis.label, quote=False),
        y=html.escape(chart.vertical_label or only, quote=False),
        barmode="group",
    )


def frame(chart: Declaration, plot: Plot, usual: Plot) -> Frame:
    """`usual` is the chart at its defaults, whose height is kept for as long as the curves fit."""
    spread = _spread(plot.samples)
    vertical = chart.vertical_span or _with_room(_spread([*plot.samples, *usual.samples]))
    bottom, top = vertical
    traces = {
        f"series{index}": _trace(chart, series, sample, vertical)
        for index, (series, sample) in enumerate(zip(chart.series, plot.samples, strict=True))
    }
    marks = _marks(chart, plot)
    traces["marks"] = {
        "x": [each for _, x in marks for each in (x, x, None)],
        "y": [bottom, top, None] * len(marks),
    }
    if chart.shade:
        with suppress(ExpressionError):
            traces["shade"] = _shade(chart, chart.shade, plot, vertical)
    labels = _series_labels(chart, plot, vertical) if len(chart.series) > 1 else []
    labels += [Label(label, x, top, "muted", "right") for label, x in marks]
    axes: dict[str, Any] = {"xaxis": _horizontal(chart, plot.span), "yaxis": {"range": vertical}}
    keep = {"xaxis": plot.span} | ({} if chart.vertical_span else {"yaxis": spread})
    return Frame(traces, axes, labels, keep)


def sentence(chart: Declaration, plot: Plot) -> str:
    def written(body: str) -> str:
        try:
            return expand(body, plot.names)
        except ExpressionError:
            return UNDEFINED

    return fill_vals(chart.says.text, written) or _default_sentence(chart, plot)


def table(chart: Declaration, plot: Plot) -> Table:
    of_bars = (s.x for s, series in zip(plot.samples, chart.series, strict=True) if series.bars)
    x = next(of_bars, even_grid(plot.span, _TABLE_ROWS))
    columns = [plot.along.heights(series, x) for series in chart.series]
    return Table(
        [chart.axis.label, *(series.label for series in chart.series)],
        [[show(settled(value)) for value in row] for row in zip(x, *columns, strict=True)],
    )


def _default_sentence(chart: Declaration, plot: Plot) -> str:
    """Says where the first series is highest, for a chart with no `says:` line."""
    given = ", ".join(
        f"{slider.name} = {show(plot.names[slider.name])}" for slider in chart.sliders
    )
    series, sample = next(
        pair for pair in zip(chart.series, plot.samples, strict=True) if pair[1].drawn
    )
    tallest = sample.x[sample.y >= np.nanmax(sample.y) - 1e-12 * abs(np.nanmax(sample.y))]
    if len(tallest) > 2:
        reading = f"reaches {show(settled(np.nanmax(sample.y)))} at its highest"
    elif series.bars:
        reading = f"is highest at {chart.axis.name} = {' and '.join(map(show, tallest))}"
    else:
        # To a hundredth of the axis, which is as well as the grid locates it.
        near = float(plotted(tallest[:1], 100 * (plot.span[1] - plot.span[0]))[0])
        reading = f"is highest near {chart.axis.name} = {show(near)}"
    return f"{f'With {given}, ' if given else ''}“{series.label}” {reading} on this chart."


def _horizontal(chart: Declaration, span: Span) -> dict[str, Any]:
    start, end = span
    if not chart.has_bars:
        return {"range": span}
    ticks = {"dtick": 1} if end - start <= 12 else {}
    return {"range": (start - 0.6, end + 0.6), **ticks}


def _spread(samples: list[Sample]) -> Span:
    return min(each.spread[0] for each in samples), max(each.spread[1] for each in samples)


def _with_room(spread: Span) -> Span:
    low, high = spread
    room = 0.1 * (high - low)
    return -round_up(room / 2 - low) if low < 0 else 0.0, round_up(high + room)


def _trace(chart: Declaration, series: Series, sample: Sample, vertical: Span) -> dict[str, Any]:
    bottom, top = vertical
    # Plotly misdraws a line that leaves the frame by millions of its heights.
    y = plotted(np.clip(sample.y, 11 * bottom - 10 * top, 11 * top - 10 * bottom), top - bottom)
    if not series.bars:
        return {"x": plotted(sample.x, float(np.ptp(sample.x)) / 100), "y": y}
    hover = [
        f"{chart.axis.name} = {show(at)}: {show(settled(height))}"
        for at, height in zip(sample.x.tolist(), sample.y.tolist(), strict=True)
    ]
    return {"x": sample.x, "y": y, "hovertext": hover}


def _series_labels(chart: Declaration, plot: Plot, vertical: Span) -> list[Label]:
    """The first series is named at its peak and the rest lower down, as peaks often coincide."""
    labels = []
    for index, role in enumerate(roles(chart)):
        if not (sample := plot.samples[index]).drawn:
            continue
        y = np.clip(sample.y, *vertical)
        low, high = np.nanmin(y), np.nanmax(y)
        tall = np.flatnonzero(y >= high - 0.18 * index * (high - low))
        side: Literal["above", "right"] = "right" if index else "above"
        at = tall[-1] if index else tall[len(tall) // 2]
        labels.append(
            Label(chart.series[index].label, float(sample.x[at]), float(y[at]), role, side)
        )
    return labels


def _marks(chart: Declaration, plot: Plot) -> list[tuple[str, float]]:
    marks = []
    for mark in chart.marks:
        with suppress(ExpressionError):
            if plot.span[0] <= (x := mark.expression(plot.names)) <= plot.span[1]:
                marks.append((mark.label, x))
    return marks


def _shade(chart: Declaration, shade: Shade, plot: Plot, vertical: Span) -> dict[str, Any]:
    series, sample = chart.series[0], plot.samples[0]
    low = max(shade.start(plot.names), plot.span[0])
    high = min(shade.end(plot.names), plot.span[1])
    x = sample.x[(low <= sample.x) & (sample.x <= high)]
    if low < high and not series.bars:
        x = np.concatenate(([low], x, [high]))
    y = np.clip(np.nan_to_num(plot.along.heights(series, x)), *vertical)
    return {"x": x, "y": plotted(y, vertical[1] - vertical[0])}
