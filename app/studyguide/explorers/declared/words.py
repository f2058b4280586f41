"""A declared chart in words: its closing sentence and its table."""

import numpy as np

from studyguide.explorers.declared.chart import Chart
from studyguide.explorers.declared.plot import Plot
from studyguide.explorers.declared.sampling import even_grid
from studyguide.explorers.view import Table, plotted
from studyguide.explorers.wording import UNDEFINED
from studyguide.expressions import ExpressionError, expand, fill_vals, settled, show

_TABLE_ROWS = 21


def sentence(chart: Chart, plot: Plot) -> str:
    def written(body: str) -> str:
        try:
            return expand(body, plot.names)
        except ExpressionError:
            return UNDEFINED

    return fill_vals(chart.says.text, written) or _reading(chart, plot)


def table(chart: Chart, plot: Plot) -> Table:
    of_bars = (s.x for s, series in zip(plot.samples, chart.series, strict=True) if series.bars)
    x = next(of_bars, even_grid(plot.span, _TABLE_ROWS))
    columns = [plot.along.heights(series, x) for series in chart.series]
    return Table(
        [chart.axis.label, *(series.label for series in chart.series)],
        [[show(settled(value)) for value in row] for row in zip(x, *columns, strict=True)],
    )


def _reading(chart: Chart, plot: Plot) -> str:
    """What can be said of any chart, for one whose author gave no sentence."""
    given = ", ".join(f"{dial.name} = {show(plot.names[dial.name])}" for dial in chart.dials)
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
