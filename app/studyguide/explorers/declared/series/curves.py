"""`curve:` and `curves 20:`, which draw an expression along the horizontal axis."""

from typing import Any

import numpy as np

from studyguide.explorers import drawing
from studyguide.explorers.controls import Role
from studyguide.explorers.declared.evaluation import Evaluation
from studyguide.explorers.declared.sampling import (
    Sample,
    even_grid,
    joined,
    sample_curve,
    spread_of,
)
from studyguide.explorers.declared.series.base import Anchor, Rows, Series, Shadeable, Window
from studyguide.explorers.view import Span
from studyguide.probability.reals import Array

_POINTS = 101  # in each of many faint curves


class Curve(Shadeable):
    def trace(self, uid: str, role: Role) -> Any:
        return drawing.curve(uid, role, ghost=True)

    def sample(self, state: Evaluation) -> Sample:
        return sample_curve(lambda x: state.along(self.expressions[0], x), state.span)

    def rows(self, state: Evaluation, x: Array) -> Rows:
        return Rows(x, {self.label: state.along(self.expressions[0], x)})

    def shade_trace(self, uid: str, role: Role, under: str) -> Any:
        return drawing.area(uid, role)

    def between(self, state: Evaluation, sample: Sample, span: Span) -> tuple[Array, Array]:
        low, high = span
        x = sample.x[(low <= sample.x) & (sample.x <= high)]
        if low < high:
            x = np.concatenate(([low], x, [high]))
        return x, state.along(self.expressions[0], x)


class Curves(Series):
    """Many faint curves, each from fresh random draws."""

    counts = range(1, 101)
    usual_count = 20
    depth = 1

    @property
    def in_plane(self) -> bool:
        return True

    def trace(self, uid: str, role: Role) -> Any:
        # The colour carries the opacity, so that curves darken where they bunch.
        colour = drawing.colour(f"{role}/{min(0.8, 1.5 / self.count**0.5):.2f}")
        line = {"color": colour, "width": 1.25, "dash": "solid", "simplify": True}
        return drawing.curve(uid, role, line=line, opacity=1)

    def sample(self, state: Evaluation) -> Sample:
        x = even_grid(state.span, _POINTS)
        y = joined(state.along(self.expressions[0], x, self.count))
        # A few wild values, as near a pole, should not flatten all the rest.
        usual = np.quantile(y[~np.isnan(y)], [0.005, 0.995]) if not np.isnan(y).all() else y
        return Sample(joined([x] * self.count), y, spread_of(usual))

    def rows(self, state: Evaluation, x: Array) -> Rows:
        y = state.along(self.expressions[0], x, self.count)
        figures = {"lowest": y.min(0), "median": np.median(y, 0), "highest": y.max(0)}
        return Rows(x, {f"{self.label}, {name}": each for name, each in figures.items()})

    def anchor(self, sample: Sample, window: Window, rank: int) -> Anchor:
        """Put the label above the curves, where they are highest on average."""
        y = np.clip(sample.y, *window.vertical).reshape(self.count, -1)[:, :-1]
        at = int(np.argmax(np.nan_to_num(y, nan=window.vertical[0]).mean(0)))
        top = np.nanmax(y[:, at], initial=window.vertical[0])
        return Anchor(float(sample.x[at]), float(top), "above")
