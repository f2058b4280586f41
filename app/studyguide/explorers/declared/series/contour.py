"""`contour:`, the level lines of an expression over two axes."""

from typing import Any, Final

import numpy as np
from contourpy import LineType, contour_generator

from studyguide.explorers import drawing
from studyguide.explorers.controls import Role
from studyguide.explorers.declared.evaluation import Evaluation, unless_undefined
from studyguide.explorers.declared.sampling import (
    Sample,
    even_grid,
    joined,
)
from studyguide.explorers.declared.series.base import Anchor, Rows, Series, Window
from studyguide.expressions import settled, show
from studyguide.probability.reals import Array

_COARSE, _FINE = 41, 61  # grid points along each axis
_TABLE_SIDE = 9
_SIDES: Final = ("above", "right", "below", "left")


class Contour(Series):
    """Evenly spaced level lines: for five, a tenth, three tenths… of the way to the top."""

    axes = 2
    counts = range(1, 21)
    usual_count = 5
    why_blank = "is the same everywhere, so it has no level lines"

    @property
    def in_plane(self) -> bool:
        return True

    def trace(self, uid: str, role: Role) -> Any:
        return drawing.curve(uid, role, line={"width": 1.75})

    def sample(self, state: Evaluation) -> Sample:
        x, y, z = self._surface(state)
        generator = contour_generator(x, y, z, line_type=LineType.Separate)
        lines: list[Any] = [line for level in self._levels(z) for line in generator.lines(level)]
        across, up = (joined(line[:, axis] for line in lines) for axis in (0, 1))
        return Sample(across, up, state.spans[1])

    def rows(self, state: Evaluation, x: Array) -> Rows:
        x, y, z = self._surface(state)
        columns, rows = (np.linspace(0, len(each) - 1, _TABLE_SIDE).astype(int) for each in (x, y))
        columns, rows = np.repeat(columns, _TABLE_SIDE), np.tile(rows, _TABLE_SIDE)
        levels = ", ".join(show(settled(level)) for level in self._levels(z))
        return Rows(
            x[columns],
            {state.variables.axes[1].label: y[rows], self.label: z[rows, columns]},
            f"“{self.label}” has lines at {levels}." if levels else "",
        )

    def anchor(self, sample: Sample, window: Window, rank: int) -> Anchor:
        """Put the label outside the outermost line. Neighbours often nest, so sides alternate."""
        reach = (sample.y, sample.x, -sample.y, -sample.x)[rank % 4]
        at = np.nanargmax(reach)
        return Anchor(float(sample.x[at]), float(sample.y[at]), _SIDES[rank % 4])

    def may_be_blank(self, state: Evaluation) -> bool:
        """Whether the surface has values. A flat one, as with no data, has no level lines."""
        with unless_undefined():
            return not np.isnan(self._surface(state)[2]).all()
        return False

    def _levels(self, z: Array) -> list[float]:
        if np.isnan(z).all() or (low := np.nanmin(z)) == (high := np.nanmax(z)):
            return []
        return [low + (high - low) * (n + 0.5) / self.count for n in range(self.count)]

    def _surface(self, state: Evaluation) -> tuple[Array, Array, Array]:
        """A coarse grid finds the lines, and a fine one there keeps a narrow peak round."""
        x, y = (even_grid(span, _COARSE) for span in state.spans)
        z = state.over_plane(self.expressions[0], x, y)
        for _ in range(2):
            if not (levels := self._levels(z)):
                break
            above = z >= levels[0]
            columns, rows = np.flatnonzero(above.any(0)), np.flatnonzero(above.any(1))
            x, y = _refined(x, columns), _refined(y, rows)
            z = state.over_plane(self.expressions[0], x, y)
            if min(len(columns), len(rows)) > 2:
                break
        return x, y, z


def _refined(grid: Array, wanted: Any) -> Array:
    """The grid, made fine from just before the `wanted` indices to just after them."""
    first, last = max(wanted[0] - 2, 0), min(wanted[-1] + 2, len(grid) - 1)
    fine = np.linspace(grid[first], grid[last], _FINE)
    return np.concatenate((grid[:first], fine, grid[last + 1 :]))
