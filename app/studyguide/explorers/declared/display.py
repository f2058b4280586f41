"""How a declared chart is shown: its figure, and each state's frame and table."""

import html
from typing import Any

import numpy as np
import plotly.graph_objects as go

from studyguide.explorers import drawing
from studyguide.explorers.axes import around, round_up
from studyguide.explorers.controls import Role
from studyguide.explorers.declared.declaration import Declaration
from studyguide.explorers.declared.evaluation import Evaluation, unless_undefined
from studyguide.explorers.declared.plot import Plot
from studyguide.explorers.declared.sampling import even_grid
from studyguide.explorers.declared.series.base import Rows, Window
from studyguide.explorers.view import Frame, Label, Span, Table, plotted
from studyguide.expressions import settled, show
from studyguide.probability.reals import Array

_NAMED_ROLES: tuple[Role, ...] = ("prior", "likelihood", "posterior", "evidence")
_OTHER_ROLES: tuple[Role, ...] = ("posterior", "likelihood", "prior", "evidence", "ink", "muted")
_TABLE_ROWS = 21


def role_named(label: str) -> Role | None:
    return next((role for role in _NAMED_ROLES if label.lower().startswith(role)), None)


def roles(chart: Declaration) -> list[Role]:
    """Each series' colour: the one that its label names, such as Prior, or else a spare one."""
    named = [role_named(series.label) or series.role for series in chart.series]
    spare = (role for role in _OTHER_ROLES if role not in named)
    return [role or next(spare) for role in named]


def figure(chart: Declaration) -> go.Figure:
    colours = roles(chart)
    traces = [each.trace(f"series{n}", colours[n]) for n, each in enumerate(chart.series)]
    shades = []
    for number, shade in enumerate(chart.shades):
        index, series = chart.shaded(shade)
        shades.append(series.shade_trace(f"shade{number}", colours[index], f"series{index}"))
        if series.bars:
            traces[index].update(opacity=0.35)  # so that the shaded bars stand out
    deepest_first = sorted(range(len(traces)), key=lambda index: -chart.series[index].depth)
    # Plotly reads tags in its titles, and an author's words must stay words.
    return drawing.figure(
        *(traces[index] for index in deepest_first),
        *shades,
        drawing.rule("marks"),
        x=html.escape(chart.axis.label, quote=False),
        y=html.escape(_vertical_title(chart), quote=False),
        barmode="group",
    )


def frame(chart: Declaration, plot: Plot, usual: Plot) -> Frame:
    """What to draw for one plot.

    `usual` is the plot at the defaults, whose height is kept for as long as the curves fit.
    """
    state = plot.state
    fixed = state.spans[1] if len(state.spans) == 2 else chart.vertical_span
    vertical = fixed or _with_room(_spread(chart, plot, usual))
    bottom, top = vertical
    horizontal = _horizontal(chart, state.span)
    window = Window(horizontal["range"], vertical)
    traces = {
        f"series{index}": series.data(state, sample, window)
        for index, (series, sample) in enumerate(zip(chart.series, plot.samples, strict=True))
    }
    for number, (x, y) in plot.shades.items():
        heights = plotted(np.clip(np.nan_to_num(y), *vertical), top - bottom)
        traces[f"shade{number}"] = {"x": x, "y": heights}
    traces["marks"] = {
        "x": [each for _, x in plot.marks for each in (x, x, None)],
        "y": [bottom, top, None] * len(plot.marks),
    }
    labels = _series_labels(chart, plot, window)
    labels += [Label(label, x, top, "muted", "right") for label, x in plot.marks]
    return Frame(traces, {"xaxis": horizontal, "yaxis": {"range": vertical}}, labels)


def table(chart: Declaration, state: Evaluation) -> Table:
    """The chart's data table. Series with the same x share rows, and the others' rows follow."""
    x = state.whole_numbers if chart.discrete else even_grid(state.span, _TABLE_ROWS)
    parts: list[Rows] = []
    for series in chart.series:
        with unless_undefined():
            parts.append(series.rows(state, x))
    # A column is known by its heading, and by how often that has come before in the same rows.
    groups: dict[bytes, tuple[Array, dict[tuple[str, int], Array]]] = {}
    for part in parts:
        _, own = groups.setdefault(part.x.tobytes(), (part.x, {}))
        for heading, values in part.columns.items():
            own[heading, sum(heading == other for other, _ in own)] = values
    columns = list(dict.fromkeys(column for _, own in groups.values() for column in own))
    rows = [
        [show(settled(x)), *(show(settled(own[it][row])) if it in own else "" for it in columns)]
        for places, own in groups.values()
        for row, x in enumerate(places)
    ]
    headings = [chart.axis.label, *(heading for heading, _ in columns)]
    return Table(headings, rows, " ".join(part.note for part in parts if part.note))


def _vertical_title(chart: Declaration) -> str:
    """The vertical axis's title: its own name, or else the label of a lone series."""
    names = [axis.label for axis in chart.variables.axes[1:]]
    names += [series.label for series in chart.series if len(chart.series) == 1]
    return chart.vertical_label or next(iter(names), "")


def _series_labels(chart: Declaration, plot: Plot, window: Window) -> list[Label]:
    if len(chart.series) == len(chart.variables.axes) == 1:
        return []
    labels = []
    parts = zip(chart.series, plot.samples, roles(chart), strict=True)
    for index, (series, sample, role) in enumerate(parts):
        if sample.drawn:
            rank = index if series.in_plane else _rank(chart, plot, index, window)
            x, y, side = series.anchor(sample, window, rank)
            labels.append(Label(series.label, x, y, role, side))
    return labels


def _rank(chart: Declaration, plot: Plot, index: int, window: Window) -> int:
    """Which place a series' label takes (see `Series.anchor`): 0 if nothing covers its peak."""
    x, y, _ = chart.series[index].anchor(plot.samples[index], window, 0)
    for number, (series, other) in enumerate(zip(chart.series, plot.samples, strict=True)):
        if number != index and other.drawn and not series.in_plane:
            height = min(other.y[np.argmin(np.abs(other.x - x))], window.vertical[1])
            if height > y or (height == y and number < index):
                return max(index, 1)
    return 0


def _horizontal(chart: Declaration, span: Span) -> dict[str, Any]:
    start, end = span
    if not chart.discrete:
        return {"range": span}
    ticks = {"dtick": 1} if end - start <= 12 else {}
    return {"range": (start - 0.6, end + 0.6), **ticks}


def _spread(chart: Declaration, *plots: Plot) -> Span:
    """The heights to show. They include zero, unless they are positions that lie far from it."""
    samples = [sample for plot in plots for sample in plot.samples if sample.drawn]
    low, high = min(each.spread[0] for each in samples), max(each.spread[1] for each in samples)
    if any(series.in_plane for series in chart.series):
        least = max(low, min(float(np.nanmin(each.y)) for each in samples))
        most = min(high, max(float(np.nanmax(each.y)) for each in samples))
        if 1e-9 * (high - low) < most - least < (high - low) / 2:
            return least, most
    return low, high


def _with_room(spread: Span) -> Span:
    low, high = spread
    room = 0.1 * (high - low)
    if low > 0 or high < 0:
        return around(low - room / 2, high + room, steps=5)
    return -round_up(room / 2 - low) if low < 0 else 0.0, round_up(high + room)
