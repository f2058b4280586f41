"""A Beta prior meets Binomial data: the posterior, its summaries and two kinds of interval."""

from functools import lru_cache
from itertools import starmap
from typing import Annotated, Any

import plotly.graph_objects as go
from pydantic import Field

from studyguide.explorers import drawing
from studyguide.explorers.axes import around, up_to
from studyguide.explorers.beta_plot import BetaPlot
from studyguide.explorers.controls import Slider
from studyguide.explorers.explorer import Explorer, Panel, Preset, Result
from studyguide.explorers.number_formats import UNDEFINED, as_typed, or_undefined, resolving
from studyguide.explorers.parameters import Level, Parameters, Shape
from studyguide.explorers.view import Fact, Frame, Label, Span, Table, View
from studyguide.expressions import settled, show, show_uncertain
from studyguide.messages import counted
from studyguide.probability import beta, binomial, intervals

Count = Annotated[int, Field(ge=0, le=1_000_000_000)]

# The heights of the two intervals in the strip under the curves.
_CREDIBLE, _CONFIDENCE = 0.56, 0.12
# Cached, since any one slider leaves the prior or the likelihood as it was.
_plot = lru_cache(maxsize=64)(BetaPlot)


class Evidence(Parameters):
    a: Annotated[Shape, Slider("Prior shape a", 0.1, 20, 0.1, role="prior")] = 3
    b: Annotated[Shape, Slider("Prior shape b", 0.1, 20, 0.1, role="prior")] = 3
    n: Annotated[Count, Slider("Trials N", 0, 200, 1, role="likelihood")] = 10
    m: Annotated[Count, Slider("Events m", 0, 200, 1, role="likelihood", at_most="n")] = 2
    level: Annotated[Level, Slider("Interval level", 0.5, 0.99, 0.01, role="posterior")] = 0.9


class Posterior(Result):
    a_post: float
    b_post: float
    mean: float
    median: float
    map: float | None = Field(
        description="The posterior mode; null when the posterior is flat or U-shaped."
    )
    mle: float | None = Field(description="m/n; null when n is 0.")
    credible: tuple[float, float] = Field(description="The equal-tailed credible interval.")
    clopper_pearson: tuple[float, float] | None = Field(
        description="The exact confidence interval; null when n is 0."
    )


def compute(given: Evidence) -> Posterior:
    n, m, level = given.n, given.m, given.level
    a, b = beta.posterior(given.a, given.b, n, m)
    return Posterior(
        a_post=a,
        b_post=b,
        mean=beta.mean(a, b),
        median=beta.median(a, b),
        map=beta.mode(a, b),
        mle=binomial.mle(n, m),
        credible=beta.interval(a, b, level),
        clopper_pearson=intervals.clopper_pearson(n, m, level) if n else None,
    )


def figure() -> go.Figure:
    def interval(middle: str) -> dict[str, Any]:
        marker = {"symbol": ["line-ns-open", middle, "line-ns-open"], "size": 10}
        return {"mode": "lines+markers", "marker": marker, "yaxis": "y2", "line": {"dash": "solid"}}

    return drawing.figure(
        drawing.area("shade", "posterior"),
        drawing.curve("prior", "prior"),
        drawing.curve("posterior", "posterior", ghost=True),
        drawing.curve("likelihood", "likelihood"),
        drawing.dots(
            "points", "posterior", marker={"symbol": ["triangle-up", "circle"], "size": 13}
        ),
        drawing.curve("credible", "posterior", **interval("square")),
        drawing.curve("confidence", "likelihood", **interval("diamond")),
        x="Probability μ",
        y="Density",
        xaxis={"anchor": "y2", "nticks": 6},
        yaxis={"domain": (0.29, 1), "exponentformat": "B", "minexponent": 3},
        yaxis2=drawing.axis(domain=(0, 0.27), range=(-0.08, 1), visible=False),
    )


def view(given: Evidence, result: Posterior) -> View:
    level, digits = as_typed(given.level, "%"), resolving(*result.credible)
    low, high = [show_uncertain(end, digits) for end in result.credible]
    confidence = UNDEFINED
    if exact := result.clopper_pearson:
        exact_digits = resolving(*exact)
        confidence = f"{show(exact[0], exact_digits)} to {show(exact[1], exact_digits)}"
    shapes = f"Beta({as_typed(result.a_post)}, {as_typed(result.b_post)})"
    mean = show(result.mean, digits)
    credible = Fact(f"{level} credible interval", f"{low} to {high}", "posterior")
    return View(
        frames=[_frame(given, result, level)],
        headline=[Fact("Posterior mean", mean, "posterior"), credible],
        facts=[
            Fact("◆ MLE", or_undefined(result.mle, digits), "likelihood"),
            Fact("● MAP", or_undefined(result.map, digits), "posterior"),
            Fact("▲ Mean", mean, "posterior"),
            Fact("■ Median", show_uncertain(result.median, digits), "posterior"),
            credible,
            Fact(f"{level} Clopper–Pearson", confidence, "likelihood"),
        ],
        sentence=f"{_data(given)}, the posterior is {shapes}, which puts μ between {low} and "
        f"{high} with probability {level}{_gaps(given, result)}.",
    )


def table(given: Evidence, result: Posterior) -> Table:
    shapes = _shapes(given, result)
    start, end = BetaPlot(*shapes[2]).extent
    start, end = around(start, end)
    points = [start + (end - start) * step / 20 for step in range(21)]
    digits = resolving(start, end)
    rows = [
        [show(mu, digits), *(show(settled(float(beta.density(mu, a, b)))) for a, b in shapes)]
        for mu in points
    ]
    columns = ("μ", "Prior", "Scaled likelihood", "Posterior")
    return Table(columns, rows, "Densities. The likelihood is scaled to have area 1.")


def _shapes(given: Evidence, result: Posterior) -> list[Span]:
    """Prior, likelihood and posterior. Scaled to area 1, the likelihood is a Beta density too."""
    likelihood = beta.posterior(1, 1, given.n, given.m)
    return [(given.a, given.b), likelihood, (result.a_post, result.b_post)]


def _data(given: Evidence) -> str:
    if not given.n:
        return "With no data"
    return f"After {counted(given.m, 'event')} in {counted(given.n, 'trial')}"


def _gaps(given: Evidence, result: Posterior) -> str:
    """A clause that says why an estimate is undefined, or nothing if all are defined."""
    if given.n and result.map is not None:
        return ""
    reasons = [] if given.n else ["an MLE and a confidence interval need at least one trial"]
    if result.map is None:
        shape = "flat" if result.a_post == result.b_post == 1 else "U-shaped"
        reasons.append(f"a {shape} posterior has no single MAP")
    return "; " + ", and ".join(reasons)


def _frame(given: Evidence, result: Posterior, level: str) -> Frame:
    prior, likelihood, posterior = starmap(_plot, _shapes(given, result))
    window = _window(result, posterior, likelihood, prior)
    # A far taller prior or likelihood is cut off rather than let flatten the posterior.
    heights = up_to(
        min(max(prior.height, likelihood.height, posterior.height), 3 * posterior.height)
    )
    low, high = result.credible
    peak = 0 if result.map is None else min(posterior.at(result.map), 0.97 * heights[1])
    traces: dict[str, Any] = {
        "shade": posterior.between(low, high),
        "prior": prior.trace,
        "posterior": posterior.trace,
        "points": {"x": (result.mean, result.map), "y": (0, peak)},
        "credible": {"x": (low, result.median, high), "y": (_CREDIBLE,) * 3},
    }
    # The posterior and the likelihood are labelled on the sides that face away from each other.
    rightwards = result.mean >= (0.5 if result.mle is None else result.mle)
    labels = [
        Label(
            f"Median and {level} credible", result.median, _CREDIBLE, "posterior", yaxis="yaxis2"
        ),
        posterior.label("Posterior", "posterior", rightwards),
    ]
    if result.map is not None:  # earlier labels have first choice of place
        labels.append(Label("MAP", result.map, peak, "posterior"))
    if result.clopper_pearson and result.mle is not None:
        start, end = result.clopper_pearson
        traces["likelihood"] = likelihood.trace
        traces["confidence"] = {"x": (start, result.mle, end), "y": (_CONFIDENCE,) * 3}
        labels += [
            Label("MLE and Clopper–Pearson", result.mle, _CONFIDENCE, "likelihood", yaxis="yaxis2"),
            likelihood.label("Likelihood", "likelihood", not rightwards, or_above=True),
        ]
    if high - low > (window[1] - window[0]) / 8:  # else the word would hide the curve
        labels.append(Label("Mean", result.mean, heights[1] / 50, "posterior"))
    labels.append(_prior_label(given, prior, posterior, window))
    axes = {"xaxis": {"range": window}, "yaxis": {"range": heights}}
    return Frame(traces, axes, labels)


def _window(result: Posterior, posterior: BetaPlot, *others: BetaPlot) -> Span:
    """The range of the horizontal axis: 0 to 1, unless the posterior would be a needle.

    It then closes in on the posterior, and on whichever other curves are near enough.
    """
    start, end = posterior.extent
    width = end - start
    if width > 0.075 or result.a_post + result.b_post <= 500:
        return 0, 1
    for other in others:
        wider = min(start, other.bulk[0]), max(end, other.bulk[1])
        if wider[1] - wider[0] <= 14 * width:
            start, end = wider
    margin = (end - start) / 8  # room for labels
    return around(max(start - margin, 0), min(end + margin, 1), steps=10)


def _prior_label(given: Evidence, prior: BetaPlot, posterior: BetaPlot, window: Span) -> Label:
    (start, end), (left, right) = window, posterior.bulk
    if prior.extent[0] > end:
        return Label("Prior →", end, 0, "prior")
    if prior.extent[1] < start:
        return Label("← Prior", start, 0, "prior")
    if min(given.a, given.b) > 1 or max(given.a, given.b) > 3:  # it has one clear peak
        centre = beta.mean(given.a, given.b)
        if left < centre < right:
            label = prior.label("Prior", "prior", centre >= (left + right) / 2, or_above=True)
        else:
            label = prior.label_above("Prior", "prior")
        if start <= label.x <= end:
            return label
    x = start + (end - start) * (0.88 if left + right < start + end else 0.12)
    return Label("Prior", x, prior.at(x), "prior")


EXPLORER = Explorer(
    name="beta-posterior",
    title="From prior to posterior",
    summary="A Beta prior meets m events in N trials.",
    position=60,
    parameters=Evidence,
    result=Posterior,
    compute=compute,
    view=view,
    table=table,
    panels=[Panel(figure)],
    presets=[
        Preset("0 of 4", {"a": 4, "b": 11, "n": 4, "m": 0}),
        Preset("The prior wins", {"a": 199, "b": 286, "n": 45, "m": 1}),
        Preset("Fan site", {"a": 199, "b": 286, "n": 25, "m": 23}),
        Preset("The data win", {"a": 199, "b": 286, "n": 18_923, "m": 4033}),
        Preset("Uniform prior", {"a": 1, "b": 1, "n": 20, "m": 4}),
        Preset("U-shaped prior", {"a": 0.1, "b": 0.1, "n": 20, "m": 4}),
    ],
)
