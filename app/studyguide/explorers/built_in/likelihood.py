"""The likelihood μ^m (1 − μ)^(N−m) of some answers, and its logarithm."""

import math
from typing import Annotated

import numpy as np
import plotly.graph_objects as go
from pydantic import Field
from scipy.special import xlog1py, xlogy

from studyguide.explorers import drawing
from studyguide.explorers.axes import round_up, up_to
from studyguide.explorers.controls import Answers, Slider
from studyguide.explorers.explorer import Explorer, Panel, Preset, Result
from studyguide.explorers.number_formats import as_typed, chance, or_undefined
from studyguide.explorers.parameters import Parameters, Probability
from studyguide.explorers.view import Fact, Frame, Label, Span, Table, View, plotted
from studyguide.expressions import show
from studyguide.messages import counted
from studyguide.probability import binomial
from studyguide.probability.reals import Array, Reals

_MOST_ANSWERS = 40
# Crowded at the ends, where the logarithm plunges.
_GRID = plotted(np.sin(np.linspace(0, math.pi / 2, 101)) ** 2, 1)


class Observations(Parameters):
    answers: Annotated[
        str, Field(pattern=f"^[01]{{0,{_MOST_ANSWERS}}}$"), Answers("Answers", _MOST_ANSWERS)
    ] = "0010"
    mu: Annotated[Probability, Slider("Candidate μ", 0, 1, 0.01, role="ink")] = 0.5


class Likelihood(Result):
    n: int
    m: int
    likelihood: float
    log_likelihood: float | None = Field(
        description="Null stands for −∞, when μ rules the answers out."
    )
    mle: float | None = Field(description="Null when there are no answers.")
    max_likelihood: float
    max_log_likelihood: float


def compute(given: Observations) -> Likelihood:
    n, m = len(given.answers), given.answers.count("1")
    mle = binomial.mle(n, m)
    here, best = float(_log_likelihood(given.mu, n, m)), float(_log_likelihood(mle or 0, n, m))
    return Likelihood(
        n=n,
        m=m,
        likelihood=math.exp(here),
        log_likelihood=here if math.isfinite(here) else None,
        mle=mle,
        max_likelihood=math.exp(best),
        max_log_likelihood=best,
    )


def figure(title: str) -> go.Figure:
    return drawing.figure(
        drawing.rule("guide", "ink"),
        drawing.curve("curve", "likelihood"),
        drawing.dots("best", "likelihood", marker={"symbol": "diamond", "size": 12}),
        drawing.dots("here", "ink", marker={"size": 14}),
        x="Candidate μ",
        y=title,
        xaxis={"range": (0, 1)},
        yaxis={"minexponent": 3},
        margin={"l": 66},
    )


def view(given: Observations, result: Likelihood) -> View:
    logs = _log_likelihood(_GRID, result.n, result.m)
    log = -math.inf if result.log_likelihood is None else result.log_likelihood
    best, depth = result.max_log_likelihood, round_up(6 + result.n / 2 - result.max_log_likelihood)
    heights, depths = up_to(result.max_likelihood), (-depth, depth / 8)
    height = Fact("Likelihood at μ", _likelihood(log))
    log_height = Fact("Log-likelihood at μ", show(log))
    return View(
        frames=[
            _frame(given, result, np.exp(logs), result.likelihood, result.max_likelihood, heights),
            _frame(given, result, logs, log, best, depths),
        ],
        headline=[height, log_height],
        facts=[
            height,
            log_height,
            Fact("MLE m/N", or_undefined(result.mle), "likelihood"),
            Fact("Likelihood at the MLE", show(result.max_likelihood), "likelihood"),
        ],
        sentence=_sentence(given, result, log),
    )


def table(given: Observations, result: Likelihood) -> Table:
    candidates = sorted({*(step / 10 for step in range(11)), given.mu, result.mle or 0})
    logs = [float(_log_likelihood(mu, result.n, result.m)) for mu in candidates]
    rows = [
        (show(mu), _likelihood(log), show(log)) for mu, log in zip(candidates, logs, strict=True)
    ]
    return Table(("μ", "Likelihood", "Log-likelihood"), rows)


def _log_likelihood(mu: Reals, n: int, m: int) -> Array:
    return np.asarray(xlogy(m, mu) + xlog1py(n - m, -mu))


def _likelihood(log: float) -> str:
    return chance(math.exp(log), uncertain=-math.inf < log < 0)


def _frame(
    given: Observations, result: Likelihood, curve: Array, here: float, best: float, span: Span
) -> Frame:
    floor, top = span
    traces: dict[str, dict[str, object]] = {
        "curve": {"x": _GRID, "y": plotted(curve, top - floor)},
        "guide": {"x": (given.mu, given.mu), "y": (floor, max(here, floor))},
    }
    labels = []
    if here >= floor:
        traces["here"] = {"x": [given.mu], "y": [here]}
    if result.mle is not None:
        traces["best"] = {"x": [result.mle], "y": [best]}
        labels.append(Label("MLE", result.mle, best + (top - floor) / 50, "likelihood"))
    text, foot = f"μ = {show(given.mu)}", floor + (top - floor) / 12
    labels.append(Label(text, given.mu, foot, "ink", "right" if given.mu < 0.6 else "left"))
    return Frame(traces, {"yaxis": {"range": span}}, labels)


def _sentence(given: Observations, result: Likelihood, log: float) -> str:
    if result.mle is None:
        return "With no answers every μ has likelihood 1, so the MLE is undefined."
    data = f"{result.m} of {counted(result.n, 'answer')} being yes"
    start = f"With {data}, μ = {as_typed(given.mu)}"
    mle = f"{result.m}/{result.n}" if 0 < result.mle < 1 else show(result.mle)
    if given.mu == result.mle:
        return f"{start} is the MLE: no other value makes these answers as probable."
    if log == -math.inf:
        return f"{start} makes these answers impossible; the MLE is {mle}."
    ratio = math.exp(log - result.max_log_likelihood)
    share = chance(ratio, uncertain=True, figures=3, unit="%")
    return f"{start} reaches {share} of the greatest likelihood, which is at {mle}."


EXPLORER = Explorer(
    name="likelihood",
    title="Likelihood and log-likelihood",
    summary="Toggle the answers, then look for the μ that explains them best.",
    position=40,
    parameters=Observations,
    result=Likelihood,
    compute=compute,
    view=view,
    table=table,
    panels=[
        Panel(lambda: figure("Likelihood"), drags=["mu"]),
        Panel(lambda: figure("Log-likelihood"), drags=["mu"]),
    ],
    presets=[
        Preset("No, no, yes, no", {"answers": "0010", "mu": 0.25}),
        Preset("Four noes", {"answers": "0000", "mu": 0.2}),
        Preset("Two of four", {"answers": "0110", "mu": 0.2}),
        Preset("Five of twenty", {"answers": "0010" * 5}),
    ],
)
