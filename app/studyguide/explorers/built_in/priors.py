"""Four kinds of prior, each meeting the same growing data."""

import math
from typing import Annotated, Any, Literal, NamedTuple

import plotly.graph_objects as go
from pydantic import Field

from studyguide.explorers import drawing
from studyguide.explorers.axes import up_to
from studyguide.explorers.beta_plot import BetaPlot
from studyguide.explorers.controls import Slider, Switch
from studyguide.explorers.explorer import Explorer, Panel, Preset, Result
from studyguide.explorers.number_formats import as_typed, or_undefined, resolving
from studyguide.explorers.parameters import Level, Parameters, Probability
from studyguide.explorers.view import Fact, Frame, Label, Table, View
from studyguide.expressions import show, show_uncertain
from studyguide.probability import beta, binomial


class Prior(NamedTuple):
    kind: str
    a: float
    b: float


PRIORS = (
    Prior("Informative", 3, 100),
    Prior("Under a half", 4, 11),
    Prior("Uniform", 1, 1),
    Prior("Vague", 0.1, 0.1),
)
MIRRORED = (Prior("Informative", 100, 3), *PRIORS[1:])


class Data(Parameters):
    n: Annotated[
        int, Field(ge=0, le=10**9), Slider("Trials N", 0, 200, 1, role="likelihood", plays=True)
    ] = 20
    share: Annotated[Probability, Slider("Share of yeses m/N", 0, 1, 0.01, role="likelihood")] = 0.2
    level: Annotated[Level, Slider("Credible level", 0.5, 0.99, 0.01, role="posterior")] = 0.9
    mirror: Annotated[bool, Switch("Mirror the informative prior")] = False


class Belief(Result):
    prior: str
    a: float
    b: float
    a_post: float
    b_post: float
    mean: float
    map: float | None
    credible: tuple[float, float]


class Beliefs(Result):
    m: int = Field(description="The whole number of yeses nearest to n × share.")
    mle: float | None
    posteriors: list[Belief] = Field(
        description="One for each prior: informative, under a half, uniform and vague."
    )


def compute(data: Data) -> Beliefs:
    m = math.floor(round(data.n * data.share, 6) + 0.5)  # 50 × 0.29 is 14.5, not 14.4999…
    posteriors = []
    for kind, a, b in MIRRORED if data.mirror else PRIORS:
        a_post, b_post = beta.posterior(a, b, data.n, m)
        belief = Belief(
            prior=kind,
            a=a,
            b=b,
            a_post=a_post,
            b_post=b_post,
            mean=beta.mean(a_post, b_post),
            map=beta.mode(a_post, b_post),
            credible=beta.interval(a_post, b_post, data.level),
        )
        posteriors.append(belief)
    return Beliefs(m=m, mle=binomial.mle(data.n, m), posteriors=posteriors)


def figure() -> go.Figure:
    return drawing.figure(
        drawing.area("credible", "posterior"),
        drawing.rule("mle", "likelihood"),
        drawing.curve("prior", "prior", line={"width": 2}),
        drawing.curve("posterior", "posterior", ghost=True),
        margin={"l": 12},
        xaxis={"tickvals": [0, 0.5, 1]},
        yaxis={"visible": False},
    )


def view(data: Data, result: Beliefs) -> View:
    level = as_typed(data.level, "%")
    facts = [
        Fact(f"{belief.prior}, {level}", _span(*belief.credible), "posterior")
        for belief in result.posteriors
    ]
    frames = [_frame(belief, result.mle) for belief in result.posteriors]
    means = [belief.mean for belief in result.posteriors]
    spread = _span(min(means), max(means))
    headline = [
        Fact("Posterior means", spread, "posterior"),
        Fact("The data’s m/N", or_undefined(result.mle), "likelihood"),
    ]
    return View(frames, _sentence(data, result, spread), facts, headline=headline)


def _frame(belief: Belief, mle: float | None) -> Frame:
    prior, posterior = BetaPlot(belief.a, belief.b, 41), BetaPlot(belief.a_post, belief.b_post)
    _, top = up_to(1.15 * max(prior.height, posterior.height))
    traces: dict[str, Any] = {
        "prior": prior.trace,
        "posterior": posterior.trace,
        "credible": posterior.between(*belief.credible),
    }
    if mle is not None:
        traces["mle"] = {"x": [mle, mle], "y": [0, 10 * top]}
    # The words go in the top corner that the posterior has left empty.
    edge = 1.0 if belief.mean < 0.6 else 0.0
    side: Literal["left", "right"] = "left" if edge > 0.5 else "right"
    labels = [
        Label(f"Beta({show(belief.a)}, {show(belief.b)})", edge, 10 * top, "prior", side),
        Label(f"mean {show(belief.mean, '.3')}", edge, 10 * top, "posterior", side),
    ]
    if mle is not None and belief.prior == PRIORS[0].kind:
        labels.append(Label("m/N", mle, 0.3 * top, "likelihood", "right"))
    axes: dict[str, Any] = {"xaxis": {"range": (0, 1)}, "yaxis": {"range": (0, top)}}
    return Frame(traces, axes, labels)


def _sentence(data: Data, result: Beliefs, spread: str) -> str:
    if result.mle is None:
        return f"With no data each posterior is still its prior, and the means run from {spread}."
    seen = f"After {result.m:,} of {data.n:,} (m/N = {show(result.mle)})"
    mle = result.mle
    furthest = max(result.posteriors, key=lambda belief: abs(belief.mean - mle))
    # Close is not enough for a rare event: 0.004 is forty times 0.0001.
    if abs(furthest.mean - mle) < min(0.01, mle / 10, (1 - mle) / 10):
        return f"{seen}, every posterior mean is within 0.01 of the data: the prior hardly matters."
    weight = (furthest.a + furthest.b) / (furthest.a_post + furthest.b_post)
    return (
        f"{seen}, the posterior means run from {spread}: the furthest from the data is "
        f"“{furthest.prior}”, whose prior still carries {show(weight, '2%')} of the weight."
    )


def _span(low: float, high: float) -> str:
    places = ".3" if high - low > 0.005 else resolving(low, high)
    return f"{show_uncertain(low, places)} to {show_uncertain(high, places)}"


def table(data: Data, result: Beliefs) -> Table:
    rows = [
        [
            f"{belief.prior}: Beta({show(belief.a)}, {show(belief.b)})",
            f"Beta({as_typed(belief.a_post)}, {as_typed(belief.b_post)})",
            show(belief.mean),
            or_undefined(belief.map),
            _span(*belief.credible),
        ]
        for belief in result.posteriors
    ]
    return Table(
        ["Prior", "Posterior", "Mean", "MAP", f"{as_typed(data.level, '%')} interval"], rows
    )


EXPLORER = Explorer(
    name="priors",
    title="Four kinds of prior",
    summary="Four priors (dashed) meet the same data (dotted). When do the posteriors agree?",
    parameters=Data,
    result=Beliefs,
    compute=compute,
    view=view,
    table=table,
    panels=[Panel(figure, title=prior.kind) for prior in PRIORS],
    presets=[
        Preset("No data", {"n": 0}),
        Preset("0 of 4", {"n": 4, "share": 0}),
        Preset("4 of 20", {"n": 20}),
        Preset("8 of 40", {"n": 40}),
        Preset("Confidently wrong", {"n": 40, "mirror": True}),
        Preset("1,000 of 5,000", {"n": 5000}),
    ],
    position=75,
)
