"""A Beta density as a trace, for the explorers that draw one."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from studyguide.explorers.controls import Role
from studyguide.explorers.view import Label, Span, plotted
from studyguide.probability import beta_curve


class BetaPlot:
    def __init__(self, a: float, b: float, points: int = 61) -> None:
        x, y, self.height = beta_curve.curve(a, b, points)
        # Where the density is visible; the curve runs on along the axis to 0 and 1.
        self.extent: Span = (x.item(1), x.item(-2))
        width = self.extent[1] - self.extent[0]
        # Below 2, a shape makes the curve steep at its end, where the points crowd together.
        x = plotted(x, width if min(a, b) >= 2 else width / 100)
        y = plotted(y, 10 * self.height)
        self.trace = {"x": x, "y": y}
        # Memory views give plain floats, which are cheaper to index and to add than NumPy's.
        self.x: Sequence[float] = x.data
        self.y: Sequence[float] = y.data

    @property
    def bulk(self) -> Span:
        """The extent without its thin tails: about three standard deviations either side."""
        tail = len(self.x) // 6
        return self.x[tail], self.x[-1 - tail]

    def at(self, x: float) -> float:
        """The height of the line as drawn, so that markers sit on it. `x` is from 0 to 1."""
        right = min(bisect_right(self.x, x), len(self.x) - 1)
        start, end, low, high = self.x[right - 1], self.x[right], self.y[right - 1], self.y[right]
        return round(low + (high - low) * (x - start) / (end - start) if x < end else high, 3)

    def between(self, low: float, high: float) -> dict[str, list[float]]:
        inside = slice(bisect_left(self.x, low), bisect_left(self.x, high))
        return {
            "x": [low, *self.x[inside], high],
            "y": [self.at(low), *self.y[inside], self.at(high)],
        }

    def label(self, text: str, role: Role, rightwards: bool, *, or_above: bool = False) -> Label:
        """A label beside the peak. With no room on that side, it goes on the other, or above."""
        (tall,) = (self.trace["y"] >= 0.7 * self.height).nonzero()
        left, right = (tall.item(0), tall.item(-1)) if len(tall) else (1, -2)
        start, end = self.x[left], self.x[right]
        if end > 0.85 if rightwards else start < 0.15:
            if or_above:
                return self.label_above(text, role)
            rightwards = start + end < 1
        at = right if rightwards else left
        x, y = self.x[at], min(self.y[at], self.height)
        return Label(text, x, y, role, "right" if rightwards else "left")

    def label_above(self, text: str, role: Role) -> Label:
        return Label(text, self.x[int(self.trace["y"].argmax())], self.height, role)
