"""`histogram:`, which shows a list as a density, so that a curve can lie over it."""

import math
from typing import Any

import numpy as np

from studyguide.explorers import drawing
from studyguide.explorers.controls import Role
from studyguide.explorers.declared.evaluation import Evaluation
from studyguide.explorers.declared.sampling import (
    Sample,
    spread_of,
)
from studyguide.explorers.declared.series.base import Rows, Shadeable
from studyguide.explorers.view import Span, plotted
from studyguide.expressions import settled, show
from studyguide.probability.reals import Array


class Histogram(Shadeable):
    """A histogram, drawn as one filled outline, which Plotly redraws faster than bars."""

    axes = 0
    counts = range(1, 201)  # of bins; without one, it depends on the length of the list
    depth = 2

    def trace(self, uid: str, role: Role) -> Any:
        line = {"color": drawing.colour("surface"), "width": 0.75, "dash": "solid"}
        return drawing.area(uid, role, 0.4, mode="lines", line=line)

    def sample(self, state: Evaluation) -> Sample:
        edges, heights = self._bins(state)
        floor = np.zeros_like(heights)
        x = np.column_stack([edges[:-1], edges[:-1], edges[1:], edges[1:]]).ravel()
        y = np.column_stack([floor, heights, heights, floor]).ravel()
        return Sample(x, y, spread_of(heights))

    def rows(self, state: Evaluation, x: Array) -> Rows:
        edges, heights = self._bins(state)
        width = show(settled(edges[1] - edges[0]))
        note = f"“{self.label}” is a density, given at the middle of each bin of width {width}."
        middles = plotted((edges[:-1] + edges[1:]) / 2, (edges[1] - edges[0]) / 1e4)
        return Rows(middles, {self.label: heights}, note)

    def shade_trace(self, uid: str, role: Role, under: str) -> Any:
        return drawing.area(uid, role, 0.5)

    def between(self, state: Evaluation, sample: Sample, span: Span) -> tuple[Array, Array]:
        return np.clip(sample.x, span[0], max(span)), sample.y

    def _bins(self, state: Evaluation) -> tuple[Array, Array]:
        """The bins' edges and heights. Items beyond the axis count towards the total."""
        values = state.items(self.expressions[0])
        if state.span[1] - state.span[0] <= 1e-12 * max(*map(abs, state.span), 1e-100):
            raise state.bad_axis(0, "which is too short for a histogram")
        edges = self._edges(values, state.span)
        width = (edges[-1] - edges[0]) / (len(edges) - 1)
        inside = values[(edges[0] <= values) & (values <= edges[-1])]
        # An item on an edge belongs to the bin above, whichever way its float was rounded.
        bins = np.minimum((inside - edges[0]) / width + 1e-9, len(edges) - 2).astype(int)
        return edges, np.bincount(bins, minlength=len(edges) - 1) / (max(len(values), 1) * width)

    def _edges(self, values: Array, span: Span) -> Array:
        """The bins' edges. They follow the axis, not the values, to hold still under a slider."""
        start, end = span
        if self.count:
            return np.linspace(start, end, self.count + 1)
        rough = (end - start) / min(max(2.5 * len(values) ** (1 / 3), 8), 60)
        if step := _lattice_step(values, rough):
            # Each bin holds equally many of the possible values, or the tops would be a comb.
            width = step * max(round(rough / step), 1)
            origin = float(values[0]) - step * round(values[0] / step) - step / 2
        else:
            width, origin = _round_width(rough), 0.0
        first = math.floor((start - origin) / width + 1e-9)
        bins = max(math.ceil((end - origin) / width - 1e-9) - first, 1)
        return np.linspace(origin + width * first, origin + width * (first + bins), bins + 1)


def _round_width(rough: float) -> float:
    power = 10.0 ** math.floor(math.log10(rough))
    return power * min((1, 2, 2.5, 5, 10), key=lambda each: abs(math.log(each * power / rough)))


def _lattice_step(values: Array, width: float) -> float:
    """The spacing of values that fall at regular places, as counts and their means do, or 0."""
    some = values[:500]
    if not len(some) or np.isnan(some).any():
        return 0.0
    gaps = np.diff(np.sort(some))
    gaps = gaps[gaps > 1e-9 * width]
    if np.array_equal(some, some.round()):
        return 1.0
    if not len(gaps) or len(gaps) > len(some) / 2:
        return 0.0
    steps = gaps / gaps.min()
    return float(gaps.min()) if np.allclose(steps, steps.round(), rtol=0, atol=1e-6) else 0.0
