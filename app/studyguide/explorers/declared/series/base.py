"""What every kind of series does: read its line, find its points, and show them."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, NamedTuple

import numpy as np

from studyguide.explorers.controls import Role
from studyguide.explorers.declared.evaluation import Evaluation
from studyguide.explorers.declared.sampling import Sample
from studyguide.explorers.view import Span, plotted
from studyguide.expressions import Expression, ExpressionError, parse
from studyguide.probability.reals import Array


class Window(NamedTuple):
    """The part of the plane that is on show."""

    horizontal: Span
    vertical: Span


class Anchor(NamedTuple):
    """Where a series' label goes."""

    x: float
    y: float
    side: Literal["above", "below", "left", "right"]


class Rows(NamedTuple):
    """A series' part of the data table. Parts with the same x share their rows."""

    x: Array
    columns: Mapping[str, Array]
    note: str = ""


@dataclass(frozen=True)
class Series(ABC):
    label: str
    expressions: tuple[Expression, ...]
    count: int  # the number in a key such as `curves 20:`
    line: int

    axes: ClassVar[int] = 1  # how many of the chart's axes its expressions may use
    counts: ClassVar[range] = range(0)  # the numbers that its key may carry
    usual_count: ClassVar[int] = 0
    depth: ClassVar[int] = 0  # deeper series are drawn first, beneath the others
    role: ClassVar[Role | None] = None  # its colour, unless its label names one
    bars: ClassVar[bool] = False  # whether it is drawn as bars, which show their values on hover
    discrete: ClassVar[bool] = False  # whether it stands on the whole numbers of the axis
    why_blank: ClassVar[str] = "is too large to draw"  # if it has a value but shows nothing

    @classmethod
    def read(cls, source: str, label: str, count: int | None, line: int) -> "Series":
        if count is not None and count not in cls.counts:
            if not cls.counts:
                raise ExpressionError("This kind of line takes no number before its colon.")
            least, most = cls.counts[0], cls.counts[-1]
            raise ExpressionError(f"The number before the colon must be from {least} to {most}.")
        expressions = tuple(map(parse, cls.split(source)))
        return cls(label or source, expressions, count or cls.usual_count, line)

    @classmethod
    def split(cls, source: str) -> list[str]:
        """The source of each expression on its line."""
        return [source]

    @property
    def in_plane(self) -> bool:
        """Whether its heights are positions, so that the vertical axis need not start at zero."""
        return False

    @abstractmethod
    def trace(self, uid: str, role: Role) -> Any:
        """Its Plotly trace, without data."""

    @abstractmethod
    def sample(self, state: Evaluation) -> Sample: ...

    @abstractmethod
    def rows(self, state: Evaluation, x: Array) -> Rows:
        """Its part of the data table. `x` is where the table has rows already."""

    def data(self, state: Evaluation, sample: Sample, window: Window) -> dict[str, Any]:
        """The Plotly attributes that fill its trace."""
        (start, end), (bottom, top) = window
        # Plotly misdraws a line that leaves the frame by millions of its heights.
        y = np.clip(sample.y, 11 * bottom - 10 * top, 11 * top - 10 * bottom)
        return {"x": plotted(sample.x, (end - start) / 100), "y": plotted(y, top - bottom)}

    def anchor(self, sample: Sample, window: Window, rank: int) -> Anchor:
        """Where its label goes: at its peak for rank 0, lower down its right for later ranks."""
        y = np.clip(sample.y, *window.vertical)
        low, high = np.nanmin(y), np.nanmax(y)
        tall = np.flatnonzero(y >= high - 0.18 * rank * (high - low))
        at = tall[-1] if rank else tall[len(tall) // 2]
        return Anchor(float(sample.x[at]), float(y[at]), "right" if rank else "above")

    def may_be_blank(self, state: Evaluation) -> bool:
        """Whether showing nothing is acceptable, as it is for an empty list of data."""
        return False

    def summary(self, state: Evaluation, sample: Sample) -> str:
        """What a chart with no `says:` line says of it, if there is anything worth saying."""
        return ""


class Shadeable(Series):
    """A series that stands on the horizontal axis, so that a part of it can be shaded."""

    @abstractmethod
    def shade_trace(self, uid: str, role: Role, under: str) -> Any:
        """The Plotly trace of its shaded part. `under` is the uid of its own trace."""

    @abstractmethod
    def between(self, state: Evaluation, sample: Sample, span: Span) -> tuple[Array, Array]:
        """The x and y of the part within `span`."""
