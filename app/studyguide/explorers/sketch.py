"""A chart reduced to a few SVG paths, to stand for its explorer in a list without Plotly."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from studyguide.explorers.view import Frame
from studyguide.probability.reals import Array

WIDTH, HEIGHT = 1000, 400  # fine enough for whole-number coordinates
_MOST_DOTS = 200
_COLOUR = re.compile(r"var\(--(\w+)(?:/([\d.]+))?\)")

Attributes = Mapping[str, Any]
Kind = Literal["line", "dashed", "dots", "fill"]


class Stroke(NamedTuple):
    kind: Kind
    role: str
    opacity: float
    path: str


def sketch(figure: Attributes, frame: Frame) -> list[Stroke]:
    """What is drawn against the main axes, without words."""
    axes = {name: figure["layout"][name] | frame.axes.get(name, {}) for name in ("xaxis", "yaxis")}
    traces = (
        frame.traces[trace["uid"]] | trace  # so that a frame's marker size hides no colour
        for trace in figure["data"]
        if trace["uid"] in frame.traces and "yaxis" not in trace
    )
    return [_stroke(trace, axes) for trace in traces]


def _stroke(trace: Attributes, axes: Attributes) -> Stroke:
    y = np.array(trace["y"], dtype=float)
    x = (
        np.array(trace["x"], float)
        if "x" in trace
        else trace["x0"] + trace["dx"] * np.arange(y.size)
    )
    kind: Kind
    if trace["type"] == "bar":
        kind, colour = "fill", trace["marker"]["color"]
        x, y = _outlines(x, y, trace.get("width", 0.8), trace.get("base", 0))
    elif "fill" in trace:
        kind, colour = "fill", trace["fillcolor"]
        if trace["fill"] == "tozeroy":
            x, y = np.r_[x[:1], x, x[-1:]], np.r_[np.zeros_like(y[:1]), y, np.zeros_like(y[-1:])]
    elif trace["mode"] == "markers":
        kind, colour = "dots", trace["marker"]["color"]
        x, y = x[:: 1 + x.size // _MOST_DOTS], y[:: 1 + y.size // _MOST_DOTS]
        x, y = np.repeat(x, 3), np.column_stack([y, y, y * np.nan]).ravel()
    else:
        kind = "line" if trace["line"]["dash"] == "solid" else "dashed"
        colour = trace["line"]["color"]
    role, opacity = _COLOUR.findall(colour)[0]
    across, down = WIDTH * _share(axes["xaxis"], x), HEIGHT * (1 - _share(axes["yaxis"], y))
    return Stroke(
        kind, role, float(opacity or trace.get("opacity", 1)), "".join(_path(across, down))
    )


def _outlines(x: Array, y: Array, width: ArrayLike, base: ArrayLike) -> tuple[Array, Array]:
    """The corners of each bar, with a gap before the next."""
    left, right = x - np.divide(width, 2), x + np.divide(width, 2)
    low, high, gap = np.add(base, 0 * y), np.add(base, y), x * np.nan
    return (
        np.column_stack([left, left, right, right, gap]).ravel(),
        np.column_stack([low, high, high, low, gap]).ravel(),
    )


def _share(axis: Attributes, values: Array) -> Array:
    start, end = axis["range"]
    along = np.log10(values) if axis["type"] == "log" else values
    shares: Array = np.clip((along - start) / (end - start), -5, 5)
    return shares


def _path(x: Array, y: Array) -> Iterator[str]:
    pen = "M"
    for across, down in zip(x.tolist(), y.tolist(), strict=True):
        if np.isnan(across + down):
            pen = "M"
        else:
            yield f"{pen}{round(across)},{round(down)}"
            pen = " "
