"""`band:`, a ribbon between two curves."""

import re
from typing import Any

import numpy as np

from studyguide.explorers import drawing
from studyguide.explorers.controls import Role
from studyguide.explorers.declared.evaluation import Evaluation
from studyguide.explorers.declared.sampling import (
    Sample,
    even_grid,
    joined,
    spread_of,
)
from studyguide.explorers.declared.series.base import Anchor, Rows, Series, Window
from studyguide.expressions import ExpressionError
from studyguide.probability.reals import Array

_POINTS = 151


class Band(Series):
    depth = 3

    @classmethod
    def split(cls, source: str) -> list[str]:
        if not (found := re.fullmatch(r"from (.+?) to (.+)", source)):
            raise ExpressionError("Write a band as “band: from lower to upper”.")
        return [found[1], found[2]]

    @property
    def in_plane(self) -> bool:
        return True

    def trace(self, uid: str, role: Role) -> Any:
        return drawing.area(uid, role, fill="toself")

    def sample(self, state: Evaluation) -> Sample:
        """The outline of each unbroken stretch: out along the top, and back along the bottom."""
        x = even_grid(state.span, _POINTS)
        lower, upper = (state.along(each, x) for each in self.expressions)
        defined = np.flatnonzero(~np.isnan(lower + upper))
        stretches = np.split(defined, np.flatnonzero(np.diff(defined) > 1) + 1)
        y = joined(np.append(upper[each], lower[each[::-1]]) for each in stretches)
        outline = joined(np.append(x[each], x[each[::-1]]) for each in stretches)
        return Sample(outline, y, spread_of(y))

    def rows(self, state: Evaluation, x: Array) -> Rows:
        lower, upper = (state.along(each, x) for each in self.expressions)
        return Rows(x, {f"{self.label}, from": lower, f"{self.label}, to": upper})

    def anchor(self, sample: Sample, window: Window, rank: int) -> Anchor:
        """Put the label under the lower edge, clear of the curves that run along the middle."""
        defined = np.flatnonzero(~np.isnan(sample.y))
        at = defined[len(defined) * 5 // 8]
        return Anchor(float(sample.x[at]), float(sample.y[at]), "below")
