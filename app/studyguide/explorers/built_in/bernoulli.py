"""One yes-or-no answer: two probabilities, and simulated answers piling up beside them."""

import math
from typing import Annotated

import numpy as np
import plotly.graph_objects as go
from pydantic import Field

from studyguide.explorers import drawing, simulation
from studyguide.explorers.controls import Seed, Slider
from studyguide.explorers.explorer import Explorer, Panel, Preset, Result
from studyguide.explorers.number_formats import as_typed, or_undefined
from studyguide.explorers.parameters import Parameters, Probability, SeedNumber
from studyguide.explorers.view import Fact, Frame, Label, Table, View, plotted
from studyguide.expressions import show
from studyguide.messages import counted
from studyguide.probability import binomial

# Each outcome has its bar on its left and its pile on its right, this far away and this wide.
_OFFSET, _WIDTH = 0.21, 0.36


class Poll(Parameters):
    mu: Annotated[Probability, Slider("Probability of yes μ", 0, 1, 0.01)] = 0.45
    n: Annotated[
        int, Field(ge=0, le=1000), Slider("Draws N", 0, 200, 1, role="likelihood", plays=True)
    ] = 40
    seed: Annotated[SeedNumber, Seed("Seed")] = 1


class Draws(Result):
    pmf: tuple[float, float] = Field(description="The probabilities of 0 and of 1.")
    mean: float
    variance: float
    counts: tuple[int, int] = Field(description="How many draws were 0, and how many were 1.")
    share: float | None = Field(description="The share of draws that were 1; null when n is 0.")


def compute(given: Poll) -> Draws:
    yes = int(simulation.trials(given.seed, given.n, given.mu).sum())
    return Draws(
        pmf=(1 - given.mu, given.mu),
        mean=binomial.mean(1, given.mu),
        variance=binomial.variance(1, given.mu),
        counts=(given.n - yes, yes),
        share=binomial.mle(given.n, yes),
    )


def figure() -> go.Figure:
    return drawing.figure(
        drawing.bars("pmf", "accent", ghost=True, x=(-_OFFSET, 1 - _OFFSET), width=_WIDTH),
        drawing.dots("draws", "likelihood"),
        drawing.rule("shares", "likelihood"),
        x="Each probability, beside its share of the draws",
        xaxis={"range": (-0.5, 1.5), "tickvals": (0, 1), "ticktext": ("No, x = 0", "Yes, x = 1")},
        yaxis={"range": (0, 1.1), "dtick": 0.25},
    )


def view(given: Poll, result: Draws) -> View:
    mean = Fact("Mean μ", show(result.mean), "accent")
    share = Fact("Share of yes", or_undefined(result.share), "likelihood")
    return View(
        frames=[_frame(given, result)],
        headline=[mean, share],
        facts=[
            mean,
            Fact("Variance μ(1 − μ)", show(result.variance), "accent"),
            share,
        ],
        sentence=f"Each draw is a yes with probability {as_typed(given.mu)}; "
        + (
            "with no draws yet, the share of yes is undefined."
            if result.share is None
            else f"of {counted(given.n, 'draw')}, {result.counts[1]:,} came up yes, "
            f"a share of {show(result.share)}."
        ),
    )


def table(given: Poll, result: Draws) -> Table:
    rows = [
        (outcome, show(probability), str(count), or_undefined(binomial.mle(given.n, count)))
        for outcome, probability, count in zip(
            ("No, x = 0", "Yes, x = 1"), result.pmf, result.counts, strict=True
        )
    ]
    return Table(("Outcome", "Probability", "Draws", "Share"), rows)


def _frame(given: Poll, result: Draws) -> Frame:
    traces: dict[str, dict[str, object]] = {"pmf": {"y": result.pmf}}
    labels = [Label(show(p), x - _OFFSET, p, "accent") for x, p in enumerate(result.pmf)]
    if n := given.n:
        # A row of dots stands for `across` draws, so a pile is as tall as its share.
        across = max(math.floor(math.sqrt(n / 2)), 1)
        places = np.concatenate([np.arange(count) for count in result.counts])
        row, column = np.divmod(places, across)
        x = np.repeat((0, 1), result.counts) + _OFFSET + _WIDTH * ((column + 0.5) / across - 0.5)
        size = min(round(200 * across / n), round(48 / across), 14)
        traces["draws"] = {
            "x": plotted(x, 10),
            "y": plotted((row + 0.5) * across / n, 10),
            "marker": {"size": max(size, 3), "line": {"width": 0}},
        }
        left, right = _OFFSET - _WIDTH / 2, _OFFSET + _WIDTH / 2
        no, yes = (count / n for count in result.counts)
        traces["shares"] = {
            "x": (left, right, None, 1 + left, 1 + right),
            "y": (no, no, None, yes, yes),
        }
        for outcome, count in enumerate(result.counts):
            top = math.ceil(count / across) * across / n
            labels.append(Label(f"{count} of {n}", outcome + _OFFSET, top, "likelihood"))
    return Frame(traces, labels=labels)


EXPLORER = Explorer(
    name="bernoulli",
    title="The Bernoulli distribution",
    summary="One yes-or-no answer, and how simulated answers pile up.",
    position=30,
    parameters=Poll,
    result=Draws,
    compute=compute,
    view=view,
    table=table,
    panels=[Panel(figure)],
    presets=[
        Preset("Rare: μ = 0.15", {"mu": 0.15}),
        Preset("Split: μ = 0.45", {"mu": 0.45}),
        Preset("Common: μ = 0.75", {"mu": 0.75}),
        Preset("Only four people", {"mu": 0.2, "n": 4}),
    ],
)
