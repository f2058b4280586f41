"""The Binomial distribution, with the probability of a range of counts."""

import math
from typing import Annotated

import plotly.graph_objects as go
from pydantic import Field

from studyguide.explorers import drawing
from studyguide.explorers.axes import around, up_to
from studyguide.explorers.controls import Slider
from studyguide.explorers.explorer import Explorer, Panel, Preset, Result
from studyguide.explorers.number_formats import as_typed, chance, exact
from studyguide.explorers.parameters import Parameters, Probability
from studyguide.explorers.view import Fact, Frame, Label, Table, View, plotted
from studyguide.expressions import settled, show
from studyguide.messages import counted
from studyguide.probability import binomial

Count = Annotated[int, Field(ge=0, le=10_000)]

# Up to this N every count has a bar; beyond it, only those tall enough to see.
_SHOWN_IN_FULL = 100


class Trials(Parameters):
    n: Annotated[Count, Slider("Trials N", 0, 50, 1)] = 8
    mu: Annotated[Probability, Slider("Probability μ", 0, 1, 0.01)] = 0.3
    low: Annotated[Count, Slider("Range from", 0, 50, 1, at_most="n", below="high")] = 1
    high: Annotated[Count, Slider("Range to", 0, 50, 1, at_most="n")] = 3


class Binomial(Result):
    pmf: list[float] = Field(description="The probability of each count from 0 to n.")
    mean: float
    variance: float
    modes: tuple[int, ...] = Field(description="The most probable count, or the two that tie.")
    p_range: float = Field(description="P(low ≤ m ≤ high).")


def compute(given: Trials) -> Binomial:
    n, mu = given.n, given.mu
    return Binomial(
        pmf=binomial.pmf(n, mu).tolist(),
        mean=binomial.mean(n, mu),
        variance=binomial.variance(n, mu),
        modes=binomial.modes(n, mu),
        p_range=binomial.between(given.low, given.high, n, mu),
    )


def figure() -> go.Figure:
    return drawing.figure(
        drawing.bars("outside", "muted", ghost=True, opacity=0.55, width=0.8),
        drawing.bars("inside", "accent", ghost=True, width=0.8),
        drawing.curve(
            "spread",
            "ink",
            mode="lines+markers",
            line={"width": 1.5},
            marker={"symbol": ["line-ns-open", "circle", "line-ns-open"], "size": 8},
        ),
        x="Number of events m",
        y="Probability",
        xaxis={"tickformat": ",d"},
    )


def view(given: Trials, result: Binomial) -> View:
    sd = math.sqrt(result.variance)
    event = f"m = {given.low}" if given.low == given.high else f"{given.low} ≤ m ≤ {given.high}"
    uncertain = 0 < given.mu < 1 and (given.low, given.high) != (0, given.n)
    in_range = Fact(f"P({event})", chance(result.p_range, uncertain), "accent")
    mean = Fact("Mean Nμ", show(settled(result.mean)))
    return View(
        frames=[_frame(given, result, sd)],
        headline=[in_range, mean],
        facts=[
            mean,
            Fact("Variance Nμ(1 − μ)", show(settled(result.variance))),
            Fact("Standard deviation", show(settled(sd))),
            in_range,
        ],
        text=_calls(given),
        sentence=_sentence(given, result),
    )


def table(given: Trials, result: Binomial) -> Table:
    counts = _counts_shown(given, result)
    caption = "" if len(counts) > given.n else "The counts left out are too improbable to draw."
    rows = [(f"{m:,}", _probability(given, result.pmf[m])) for m in counts]
    return Table(("Events m", "Probability"), rows, caption)


def _counts_shown(given: Trials, result: Binomial) -> range:
    if given.n <= _SHOWN_IN_FULL:
        return range(given.n + 1)
    reach = 4 * math.sqrt(result.variance) + 4
    return range(max(int(result.mean - reach), 0), min(int(result.mean + reach), given.n) + 1)


def _probability(given: Trials, value: float) -> str:
    return chance(value, given.n > 0 and 0 < given.mu < 1, figures=6)


def _frame(given: Trials, result: Binomial, sd: float) -> Frame:
    counts = _counts_shown(given, result)
    _, top = up_to(1.1 * result.pmf[result.modes[0]])
    level = 0.9 * top

    def bars(chosen: list[int]) -> dict[str, object]:
        return {
            "x": chosen,
            "y": plotted([result.pmf[m] for m in chosen], top),
            "hovertext": [f"P(m = {m}) = {_probability(given, result.pmf[m])}" for m in chosen],
        }

    first, last = (0, given.n) if given.n <= 5 * _SHOWN_IN_FULL else around(counts[0], counts[-1])
    spread = plotted([result.mean - sd, result.mean, result.mean + sd], len(counts))
    return Frame(
        traces={
            "outside": bars([m for m in counts if not given.low <= m <= given.high]),
            "inside": bars([m for m in counts if given.low <= m <= given.high]),
            "spread": {"x": spread, "y": [level] * 3},
        },
        axes={
            "xaxis": {"range": (first - 0.6, last + 0.6), "dtick": 1 if last <= 12 else None},
            "yaxis": {"range": (0, top)},
        },
        labels=[Label("Mean ± 1 sd", result.mean, level)],
    )


def _calls(given: Trials) -> dict[str, str]:
    low, high, rest = given.low, given.high, f"{given.n}, {exact(given.mu)}"
    if low == high:
        return {"r": f"dbinom({low}, {rest})", "python": f"binom.pmf({low}, {rest})"}
    return {
        "r": f"sum(dbinom({low}:{high}, {rest}))",
        "python": f"binom.pmf(range({low}, {high + 1}), {rest}).sum()",
    }


def _sentence(given: Trials, result: Binomial) -> str:
    height = _probability(given, result.pmf[result.modes[0]])
    likeliest = f"the most probable count is {result.modes[0]:,}, with probability {height}"
    if len(result.modes) == 2:
        counts = " and ".join(f"{mode:,}" for mode in result.modes)
        likeliest = f"the counts {counts} tie for most probable, at {height} each"
    return f"In {counted(given.n, 'trial')} with μ = {as_typed(given.mu)}, {likeliest}."


EXPLORER = Explorer(
    name="binomial",
    title="The Binomial distribution",
    summary="How many events to expect in N independent trials.",
    position=50,
    parameters=Trials,
    result=Binomial,
    compute=compute,
    view=view,
    table=table,
    panels=[Panel(figure, hover=True)],
    board="readout",
    heavy=lambda given: given.n > _SHOWN_IN_FULL,
    presets=[
        Preset("One yes in four", {"n": 4, "mu": 0.2, "low": 1, "high": 1}),
        Preset("Eight people", {"n": 8, "mu": 0.2}),
        Preset("Fan site: 23 of 25", {"n": 25, "mu": 0.3, "low": 23, "high": 25}),
        Preset("Hostile site: 1 of 45", {"n": 45, "mu": 0.3, "low": 0, "high": 1}),
        Preset("100 fair flips", {"n": 100, "mu": 0.5, "low": 45, "high": 55}),
    ],
)
