"""Probability as the area under a density, between two bounds."""

from typing import Annotated, Any

import plotly.graph_objects as go
from pydantic import Field

from studyguide.explorers import drawing
from studyguide.explorers.axes import up_to
from studyguide.explorers.beta_plot import BetaPlot
from studyguide.explorers.controls import Slider
from studyguide.explorers.explorer import Explorer, Panel, Preset, Result
from studyguide.explorers.number_formats import as_typed
from studyguide.explorers.parameters import Parameters, Probability, Shape
from studyguide.explorers.view import Fact, Frame, Label, Table, View
from studyguide.expressions import settled, show, show_uncertain
from studyguide.probability import beta


class Bounds(Parameters):
    low: Annotated[Probability, Slider("Lower bound s", 0, 1, 0.01, below="high")] = 0.4
    high: Annotated[Probability, Slider("Upper bound t", 0, 1, 0.01)] = 0.6
    a: Annotated[Shape, Slider("Shape a", 0.1, 20, 0.1)] = 3
    b: Annotated[Shape, Slider("Shape b", 0.1, 20, 0.1)] = 3


class Areas(Result):
    probability: float = Field(description="P(low ≤ X ≤ high) under Beta(a, b).")
    below: float = Field(description="P(X < low).")
    above: float = Field(description="P(X > high).")


def compute(given: Bounds) -> Areas:
    return Areas(
        probability=beta.between(given.low, given.high, given.a, given.b),
        below=beta.cdf(given.low, given.a, given.b),
        above=beta.upper_tail(given.high, given.a, given.b),
    )


def figure() -> go.Figure:
    return drawing.figure(
        drawing.area("area", "accent", opacity=0.3),
        drawing.curve("density", "accent", ghost=True),
        drawing.rule("bounds", "ink"),
        drawing.dots("handles", "ink", marker={"size": 14}),
        x="x",
        y="Density p(x)",
    )


def view(given: Bounds, areas: Areas) -> View:
    width = given.high - given.low
    area = Fact("P(s ≤ X ≤ t)", _area(areas.probability, width), "accent")
    facts = [
        area,
        Fact("Width t − s", show(width)),
        Fact("Area left of s", _area(areas.below, given.low)),
        Fact("Area right of t", _area(areas.above, 1 - given.high)),
    ]
    return View([_frame(given, areas)], _sentence(given, areas), facts, headline=[area])


def _area(area: float, width: float) -> str:
    """Format an area. Only an empty range shows 0 and only the whole 1, however a float rounds."""
    return show(area) if area in (0, 1) and area == width else show_uncertain(area)


def _frame(given: Bounds, areas: Areas) -> Frame:
    low, high = given.low, given.high
    curve = BetaPlot(given.a, given.b, 101)
    _, top = up_to(max(curve.height, 2.5))  # never shorter, so that flattening shows as such
    shaded = curve.between(low, high)
    heights = shaded["y"]
    traces: dict[str, Any] = {
        "density": curve.trace,
        "area": shaded,
        "bounds": {"x": [low, low, None, high, high], "y": [0, heights[0], None, 0, heights[-1]]},
        "handles": {"x": [low, high], "y": [0, 0]},
    }
    tallest = max(heights)
    middle = (low + high) / 2 if min(heights) > tallest / 2 else shaded["x"][heights.index(tallest)]
    area = f"area {_area(areas.probability, high - low)}"
    labels = [
        Label(area, middle, min(tallest, top), "accent"),
        Label("s", low, 0.06 * top, side="left"),
        Label("t", high, 0.06 * top, side="right"),
    ]
    axes: dict[str, Any] = {"xaxis": {"range": (0, 1)}, "yaxis": {"range": (0, top)}}
    return Frame(traces, axes, labels)


def _sentence(given: Bounds, areas: Areas) -> str:
    low, high, width = as_typed(given.low), as_typed(given.high), given.high - given.low
    if width == 0:
        density = float(beta.density(given.low, given.a, given.b))
        return (
            f"A single point has no width, so P(X = {low}) is 0, "
            f"whatever the density there ({show(settled(density))})."
        )
    if (given.low, given.high) == (0, 1):
        return "The whole area under a density is exactly 1, however tall the curve is in places."
    reading = f"X lies between {low} and {high} with probability {_area(areas.probability, width)}"
    if not 1e-300 < areas.probability < 1:
        return f"{reading}."
    height = show(float(f"{areas.probability / width:.9g}"))  # beyond that, it is rounding noise
    return f"{reading}: a width of {show(width)} times an average height of {height}."


def table(given: Bounds, _: Areas) -> Table:
    points = sorted({given.low, given.high, *(step / 10 for step in range(11))})
    rows = [
        [
            as_typed(x),
            show(settled(float(beta.density(x, given.a, given.b)))),
            _area(beta.cdf(x, given.a, given.b), x),
        ]
        for x in points
    ]
    return Table(["x", "Density", "Area to the left"], rows)


EXPLORER = Explorer(
    name="density-area",
    title="Area under a density",
    summary="Drag two bounds under a Beta density. The probability is the area, not the height.",
    parameters=Bounds,
    result=Areas,
    compute=compute,
    view=view,
    table=table,
    panels=[Panel(figure, drags=("low", "high"))],
    presets=[
        Preset("Middle of Beta(3, 3)", {}),
        Preset("A single point", {"low": 0.5, "high": 0.5}),
        Preset("Everything", {"low": 0, "high": 1}),
        Preset("Under a half", {"a": 4, "b": 11, "low": 0, "high": 0.5}),
        Preset("Tall and thin", {"a": 199, "b": 286, "low": 0.4, "high": 0.42}),
        Preset("End of a U", {"a": 0.1, "b": 0.1, "low": 0, "high": 0.05}),
    ],
    position=80,
)
