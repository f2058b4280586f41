"""A Beta density as a trace, for the explorers that draw one."""

import numpy as np

from studyguide.explorers.controls import Role
from studyguide.explorers.view import Label, Span, plotted
from studyguide.probability import beta_curve
from studyguide.probability.reals import Array


class BetaPlot:
    def __init__(self, a: float, b: float, points: int = 61) -> None:
        x, y = beta_curve.curve(a, b, points)
        self.height = beta_curve.height(a, b)
        # Where the density is visible; the curve runs on along the axis to 0 and 1.
        self.extent: Span = (float(x[1]), float(x[-2]))
        width = self.extent[1] - self.extent[0]
        # Below 2, a shape makes the curve steep at its end, where the points crowd together.
        self.x = plotted(x, width if min(a, b) >= 2 else width / 100)
        self.y = plotted(y, 10 * self.height)

    @property
    def trace(self) -> dict[str, Array]:
        return {"x": self.x, "y": self.y}

    @property
    def bulk(self) -> Span:
        """The extent without its thin tails: about three standard deviations either side."""
        tail = len(self.x) // 6
        return float(self.x[tail]), float(self.x[-1 - tail])

    def at(self, x: float) -> float:
        """The height of the line as drawn, so that markers sit on it."""
        return round(float(np.interp(x, self.x, self.y)), 3)

    def between(self, low: float, high: float) -> dict[str, list[float]]:
        inside = slice(*self.x.searchsorted((low, high)))
        return {
            "x": [low, *self.x[inside].tolist(), high],
            "y": [self.at(low), *self.y[inside].tolist(), self.at(high)],
        }

    def label(self, text: str, role: Role, rightwards: bool, *, or_above: bool = False) -> Label:
        """On the flank asked for; if that is up against an end, on the other, or above the peak."""
        (tall,) = (self.y >= 0.7 * self.height).nonzero()
        left, right = (int(tall[0]), int(tall[-1])) if len(tall) else (1, -2)
        start, end = self.x.item(left), self.x.item(right)
        if end > 0.85 if rightwards else start < 0.15:
            if or_above:
                return self.label_above(text, role)
            rightwards = start + end < 1
        at = right if rightwards else left
        x, y = self.x.item(at), min(self.y.item(at), self.height)
        return Label(text, x, y, role, "right" if rightwards else "left")

    def label_above(self, text: str, role: Role) -> Label:
        return Label(text, self.x.item(self.y.argmax()), self.height, role)
