"""`points:`, which draws data: a dot for each pair, or with one list a rug along the axis."""

from typing import Any

import numpy as np

from studyguide.explorers import drawing
from studyguide.explorers.controls import Role
from studyguide.explorers.declared.evaluation import Evaluation, unless_undefined
from studyguide.explorers.declared.sampling import (
    Sample,
    spread_of,
)
from studyguide.explorers.declared.series.base import Anchor, Rows, Series, Window
from studyguide.explorers.view import plotted
from studyguide.expressions import ExpressionError, TooCostlyError
from studyguide.expressions.syntax import split_commas
from studyguide.probability.reals import Array

MAX_POINTS = 20_000
_MOST_ROWS = 100


class Points(Series):
    axes = 0
    depth = -1
    role = "ink"
    why_blank = "has no points to draw"

    @classmethod
    def split(cls, source: str) -> list[str]:
        if len(lists := split_commas(source)) > 2:
            raise ExpressionError(
                "Write points as “points: xs, ys”, or a rug as “points: xs”, "
                "where each is a list such as [1, 2, 3]."
            )
        return lists

    @property
    def in_plane(self) -> bool:
        return len(self.expressions) == 2

    def trace(self, uid: str, role: Role) -> Any:
        """Dots or ticks, marked as data so that the browser draws many of them on a canvas."""
        if self.in_plane:
            return drawing.dots(uid, role, meta="data")
        line = {"color": drawing.colour(role), "width": 1.5}
        tick = {"symbol": "line-ns", "size": 10, "line": line}
        return drawing.dots(uid, role, meta="data", marker=tick)

    def sample(self, state: Evaluation) -> Sample:
        x, y = self._coordinates(state)
        return Sample(x, y, spread_of(y[(state.span[0] <= x) & (x <= state.span[1])]))

    def data(self, state: Evaluation, sample: Sample, window: Window) -> dict[str, Any]:
        (start, end), (bottom, top) = window
        y = sample.y if self.in_plane else np.full_like(sample.x, bottom + 0.02 * (top - bottom))
        # Dots may overhang the frame, so those outside it must be left out.
        y = np.where((bottom <= y) & (y <= top), y, np.nan)
        x = np.where((start <= sample.x) & (sample.x <= end), sample.x, np.nan)
        crowd = max(len(x) / 25, 1)
        marker = {"opacity": round(max(crowd**-0.2, 0.3), 2)}
        if self.in_plane:
            marker["size"] = round(max(9 * crowd**-0.25, 2.5), 1)
        # A dot needs only the nearest pixel.
        x, y = plotted(x, 4 * (end - start)), plotted(y, 4 * (top - bottom))
        return {"x": x, "y": y, "marker": marker}

    def rows(self, state: Evaluation, x: Array) -> Rows:
        x, y = self._coordinates(state)
        note = f"“{self.label}” has {len(x):,} points, of which these are the first {_MOST_ROWS}."
        column = (y if self.in_plane else x)[:_MOST_ROWS]
        return Rows(x[:_MOST_ROWS], {self.label: column}, note if len(x) > _MOST_ROWS else "")

    def anchor(self, sample: Sample, window: Window, rank: int) -> Anchor:
        """Put the label over the leftmost point in sight, as curves' labels go to the right."""
        (start, end), (bottom, top) = window
        y = sample.y if self.in_plane else np.full_like(sample.x, bottom + 0.04 * (top - bottom))
        in_sight = (start <= sample.x) & (sample.x <= end) & (bottom <= y) & (y <= top)
        at = np.argmin(np.where(in_sight, sample.x, np.inf))
        return Anchor(float(sample.x[at]), float(y[at]), "above")

    def may_be_blank(self, state: Evaluation) -> bool:
        with unless_undefined():
            return not len(self._coordinates(state)[0])
        return False

    def _coordinates(self, state: Evaluation) -> tuple[Array, Array]:
        """The x and y of each point. A rug's heights are zero."""
        if self.in_plane:
            x, y = state.pairs(*self.expressions)
        else:
            x = state.items(self.expressions[0])
            y = np.zeros_like(x)
        if len(x) > MAX_POINTS:
            raise TooCostlyError(f"A series can have at most {MAX_POINTS:,} points.")
        return x, y
