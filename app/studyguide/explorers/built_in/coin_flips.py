"""Flips arrive one at a time: the share of heads wanders, and the posterior closes in."""

from itertools import accumulate
from typing import Annotated

import numpy as np
import plotly.graph_objects as go
from pydantic import Field

from studyguide.explorers import drawing, simulation
from studyguide.explorers.axes import round_up, up_to
from studyguide.explorers.beta_plot import BetaPlot
from studyguide.explorers.controls import Seed, Slider
from studyguide.explorers.explorer import Explorer, Panel, Preset, Result
from studyguide.explorers.number_formats import as_typed, or_undefined
from studyguide.explorers.parameters import Parameters, Probability, SeedNumber, Shape
from studyguide.explorers.view import Fact, Frame, Label, Table, View, plotted
from studyguide.expressions import show, show_uncertain
from studyguide.messages import counted
from studyguide.probability import beta, binomial

_GHOSTS = 6
_LEVEL = 0.9


class Coin(Parameters):
    n: Annotated[
        int, Field(ge=0, le=2000), Slider("Flips N", 0, 200, 1, role="likelihood", plays=True)
    ] = 10
    mu: Annotated[Probability, Slider("True chance of heads μ", 0, 1, 0.01, role="ink")] = 0.3
    a: Annotated[Shape, Slider("Prior shape a", 0.1, 20, 0.1, role="prior")] = 1
    b: Annotated[Shape, Slider("Prior shape b", 0.1, 20, 0.1, role="prior")] = 1
    seed: Annotated[SeedNumber, Seed("Seed", "New flips")] = 1


class Flips(Result):
    flips: str = Field(description="H or T for each flip, in order.")
    heads: int
    mle: float | None = Field(description="The share of heads; null when n is 0.")
    a_post: float
    b_post: float
    mean: float
    credible: tuple[float, float] = Field(description="The equal-tailed 90% credible interval.")


def compute(given: Coin) -> Flips:
    trials = simulation.trials(given.seed, given.n, given.mu).tolist()
    heads = sum(trials)
    a, b = beta.posterior(given.a, given.b, given.n, heads)
    return Flips(
        flips="".join("H" if head else "T" for head in trials),
        heads=heads,
        mle=binomial.mle(given.n, heads),
        a_post=a,
        b_post=b,
        mean=beta.mean(a, b),
        credible=beta.interval(a, b, _LEVEL),
    )


def share_figure() -> go.Figure:
    return drawing.figure(
        drawing.rule("truth", "ink"),
        drawing.curve("share", "likelihood", line={"dash": "solid", "width": 2}),
        drawing.dots("latest", "likelihood"),
        x="Flips so far",
        y="Share of heads",
        yaxis={"range": (-0.03, 1.03), "dtick": 0.5},
    )


def belief_figure() -> go.Figure:
    return drawing.figure(
        drawing.curve("earlier", "posterior", opacity=0.3, line={"width": 1.25}),
        drawing.rule("truth", "ink"),
        drawing.curve("prior", "prior"),
        drawing.curve("posterior", "posterior"),
        x="Probability of heads μ",
        y="Density",
        xaxis={"range": (0, 1)},
    )


def view(given: Coin, result: Flips) -> View:
    heads = _heads_so_far(result)
    low, high = map(show_uncertain, result.credible)
    latest = ("… " if given.n > 6 else "") + " ".join(result.flips[-6:])
    if given.n:
        data = f"After {counted(result.heads, 'head')} in {counted(given.n, 'flip')}, the posterior"
    else:
        data = "Before any flip the share of heads is undefined, and the prior alone"
    share = Fact("Share of heads m/N", or_undefined(result.mle), "likelihood")
    mean = Fact("Posterior mean", show(result.mean), "posterior")
    return View(
        frames=[_share_frame(given, heads), _belief_frame(given, heads)],
        headline=[share, mean],
        facts=[
            Fact("Latest flips", latest or "none yet"),
            share,
            mean,
        ],
        sentence=f"{data} puts μ between {low} and {high} with probability 90%; "
        f"the true value is {as_typed(given.mu)}.",
    )


def table(given: Coin, result: Flips) -> Table:
    heads = _heads_so_far(result)
    rows = []
    for n in _spread(given.n, 25):
        mean = beta.mean(*beta.posterior(given.a, given.b, n, heads[n]))
        rows.append([str(n), str(heads[n]), or_undefined(binomial.mle(n, heads[n])), show(mean)])
    return Table(("Flips N", "Heads m", "Share m/N", "Posterior mean"), rows)


def _heads_so_far(result: Flips) -> list[int]:
    return list(accumulate((flip == "H" for flip in result.flips), initial=0))


def _spread(n: int, steps: int) -> list[int]:
    """Counts from 0 to n: all of them, or as many steps as asked."""
    return sorted({n * step // steps for step in range(steps + 1)})


def _share_frame(given: Coin, heads: list[int]) -> Frame:
    n, end = given.n, round_up(max(given.n, 20))
    shares = plotted(np.array(heads[1:]) / np.arange(1, n + 1), 10)
    labels = [Label("True μ", 0.7 * end, given.mu, side="below")]
    if n:
        labels.append(Label("m/N", n, heads[n] / n, "likelihood", "right"))
    return Frame(
        traces={
            "truth": {"x": (0, 2000), "y": (given.mu, given.mu)},
            "share": {"x0": 1, "dx": 1, "y": shares},
            "latest": {"x": [n], "y": shares[-1:]},
        },
        axes={"xaxis": {"range": (0, end)}},
        labels=labels,
    )


def _belief_frame(given: Coin, heads: list[int]) -> Frame:
    def after(n: int, points: int) -> BetaPlot:
        return BetaPlot(*beta.posterior(given.a, given.b, n, heads[n]), points)

    prior, posterior = after(0, 61), after(given.n, 61)
    ghosts = [after(n, 41) for n in _spread(given.n, _GHOSTS + 1)[1:-1]]
    _, top = up_to(max(posterior.height, 3))
    far_side = 0.88 if given.mu < 0.5 else 0.12
    return Frame(
        traces={
            "earlier": {
                "x": [x for ghost in ghosts for x in (*ghost.x, None)],
                "y": [y for ghost in ghosts for y in (*ghost.y, None)],
            },
            "truth": {"x": (given.mu, given.mu), "y": (0, 100 * top)},
            "prior": prior.trace,
            "posterior": posterior.trace,
        },
        axes={"yaxis": {"range": (0, top)}},
        labels=[
            Label("True μ", given.mu, top),
            posterior.label("Posterior", "posterior", given.mu < 0.5),
            Label("Prior", far_side, prior.at(far_side), "prior"),
        ],
    )


EXPLORER = Explorer(
    name="coin-flips",
    title="Learning from coin flips",
    summary="Flips arrive one at a time, and each updates what we know about the coin.",
    position=0,
    parameters=Coin,
    result=Flips,
    compute=compute,
    view=view,
    table=table,
    panels=[Panel(share_figure), Panel(belief_figure)],
    heavy=lambda given: given.n > 500,
    presets=[
        Preset("Before any flip", {"n": 0}),
        Preset("200 fair flips", {"n": 200, "mu": 0.5}),
        Preset("A misleading prior", {"n": 30, "mu": 0.3, "a": 16, "b": 4}),
    ],
)
