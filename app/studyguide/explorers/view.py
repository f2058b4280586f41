"""What an explorer shows for one set of parameters. The browser only puts it in place."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from studyguide.explorers.controls import Role

Span = tuple[float, float]


@dataclass
class Label:
    """Words beside a point of the chart. The browser keeps labels inside the plot, and apart."""

    text: str
    x: float
    y: float
    role: Role = "ink"
    side: Literal["above", "below", "left", "right", "on"] = "above"
    yaxis: str = "yaxis"


@dataclass(kw_only=True)
class TileLabel(Label):
    """Words at the centre of a rectangle. The browser shows only what fits inside it."""

    tile: tuple[float, float]  # its width and height, in the axes' units
    short: str  # for when `text` is too wide


@dataclass
class Frame:
    """The changing part of one panel."""

    # Plotly attributes (x, y, hovertext…) by trace uid. A trace left out is not drawn.
    traces: Mapping[str, Mapping[str, Any]]
    # Plotly attributes (range, dtick…) by axis name: "xaxis", "yaxis".
    axes: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    labels: Sequence[Label] = ()


@dataclass
class Fact:
    """A labelled figure. Give the same facts in every state, so that nothing jumps."""

    label: str
    value: str
    role: Role | None = None


@dataclass
class View:
    frames: Sequence[Frame]  # one for each of the explorer's panels
    sentence: str  # reads the result in plain words
    facts: Sequence[Fact] = ()
    text: Mapping[str, str] = field(default_factory=dict)  # fills the slots of a board
    # The one or two figures that the student is after, which stay in sight with the chart.
    # If there are none, the sentence does.
    headline: Sequence[Fact] = ()


@dataclass
class Table:
    """The chart's data as text, for anyone who cannot see it or wants the figures."""

    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    caption: str = ""


def plotted(values: ArrayLike, scale: float) -> NDArray[np.float64]:
    """Round to about a ten-thousandth of `scale`, which no screen resolves, for a short reply.

    NaN and the infinities travel as null, and leave a gap in the curve.
    """
    array = np.ascontiguousarray(values, dtype=np.float64)
    if not 1e-290 < scale < 1e290:
        return array
    return array.round(4 - round(math.log10(scale)))
