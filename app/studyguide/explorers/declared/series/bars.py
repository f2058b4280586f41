"""`bars:`, at the whole numbers of the horizontal axis, or at the places in a list."""

from typing import Any

import numpy as np

from studyguide.explorers import drawing
from studyguide.explorers.controls import Role
from studyguide.explorers.declared.evaluation import MAX_BARS, Evaluation
from studyguide.explorers.declared.sampling import (
    Sample,
    spread_of,
)
from studyguide.explorers.declared.series.base import Rows, Series, Shadeable, Window
from studyguide.explorers.view import Span
from studyguide.expressions import ExpressionError, TooCostlyError, settled, show
from studyguide.expressions.syntax import split_commas
from studyguide.probability.reals import Array


class Bars(Shadeable):
    depth = 2
    bars = True
    discrete = True

    @classmethod
    def read(cls, source: str, label: str, count: int | None, line: int) -> Series:
        if cls is Bars and len(split_commas(source)) > 1:
            return ListedBars.read(source, label, count, line)
        return super().read(source, label, count, line)

    def trace(self, uid: str, role: Role) -> Any:
        # The offset group keeps a ghost, or the shaded part, in line with its own bars.
        return drawing.bars(uid, role, ghost=True, offsetgroup=uid)

    def sample(self, state: Evaluation) -> Sample:
        y = state.at_whole_numbers(self.expressions[0], state.whole_numbers)
        return Sample(state.whole_numbers, y, spread_of(y))

    def data(self, state: Evaluation, sample: Sample, window: Window) -> dict[str, Any]:
        hover = [
            f"{state.variables.axes[0].name} = {show(at)}: {show(settled(height))}"
            for at, height in zip(sample.x.tolist(), sample.y.tolist(), strict=True)
        ]
        return super().data(state, sample, window) | {"x": sample.x, "hovertext": hover}

    def rows(self, state: Evaluation, x: Array) -> Rows:
        return Rows(x, {self.label: state.at_whole_numbers(self.expressions[0], x)})

    def summary(self, state: Evaluation, sample: Sample) -> str:
        """Names the tallest bar, or two that tie, which the eye cannot tell from a near miss."""
        top = np.nanmax(sample.y)
        tallest = sample.x[sample.y >= top - 1e-12 * abs(top)]
        if len(tallest) > 2:
            return ""
        name, places = state.variables.axes[0].name, " and ".join(map(show, tallest))
        return f"“{self.label}” is highest at {name} = {places}, where it is {show(settled(top))}."

    def shade_trace(self, uid: str, role: Role, under: str) -> Any:
        return drawing.bars(uid, role, offsetgroup=under, hoverinfo="skip")

    def between(self, state: Evaluation, sample: Sample, span: Span) -> tuple[Array, Array]:
        within = (span[0] <= sample.x) & (sample.x <= span[1])
        return sample.x[within], sample.y[within]


class ListedBars(Bars):
    """`bars: places, heights`, as for a few hypotheses or the points of a grid."""

    axes = 0
    discrete = False

    @classmethod
    def split(cls, source: str) -> list[str]:
        if len(lists := split_commas(source)) != 2:
            raise ExpressionError("Write bars as “bars: expression” or “bars: places, heights”.")
        return lists

    def sample(self, state: Evaluation) -> Sample:
        x, y = state.pairs(*self.expressions)
        if len(x) > MAX_BARS:
            raise TooCostlyError(f"A series can have at most {MAX_BARS:,} bars.")
        return Sample(x, y, spread_of(y))

    def rows(self, state: Evaluation, x: Array) -> Rows:
        sample = self.sample(state)
        return Rows(sample.x, {self.label: sample.y})
