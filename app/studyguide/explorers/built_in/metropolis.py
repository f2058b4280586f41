"""The Metropolis algorithm, a step at a time: propose, compare heights, and move or stay."""

import math
from typing import Annotated, Literal

import numpy as np
import plotly.graph_objects as go
from pydantic import Field
from scipy.special import betaln, ndtri

from studyguide.explorers import drawing, simulation
from studyguide.explorers.axes import round_up, up_to
from studyguide.explorers.controls import Choice, Seed, Slider
from studyguide.explorers.explorer import Explorer, Panel, Preset, Result
from studyguide.explorers.number_formats import UNDEFINED, or_undefined
from studyguide.explorers.parameters import Parameters, SeedNumber
from studyguide.explorers.view import Fact, Frame, Label, Table, View, plotted
from studyguide.expressions import show

# Each target is an equal mixture of Beta densities with these shapes.
_TARGETS = {"one-peak": [(5, 11)], "two-peaks": [(12, 48), (48, 12)]}
_EDGES = np.linspace(0, 1, 26)
_GRID = np.linspace(0, 1, 101)
_ROWS = 25


class Chain(Parameters):
    n: Annotated[
        int, Field(ge=0, le=10_000), Slider("Steps", 0, 1000, 1, role="likelihood", plays=True)
    ] = 1
    step: Annotated[
        float, Field(ge=0.0001, le=100), Slider("Proposal's sd", 0.005, 5, log=True, role="ink")
    ] = 0.2
    start: Annotated[
        float, Field(ge=0.001, le=0.999), Slider("Start", 0.01, 0.99, 0.01, role="ink")
    ] = 0.5
    target: Annotated[
        Literal["one-peak", "two-peaks"],
        Choice("Posterior", {"one-peak": "Beta(5, 11)", "two-peaks": "Two peaks"}),
    ] = "one-peak"
    seed: Annotated[SeedNumber, Seed("Seed")] = 1


class Walk(Result):
    chain: list[float] = Field(description="The start, and then the position after each step.")
    proposals: list[float] = Field(description="One for each step.")
    ratios: list[float] = Field(description="The target's height at each proposal, over its last.")
    draws: list[float] = Field(description="Uniform. A step moves if its draw is below its ratio.")
    accepted: int
    mean: float | None = Field(description="Of the positions after each step; null when n is 0.")
    target_mean: float


def compute(given: Chain) -> Walk:
    density = _Target(given.target)
    uniforms = simulation.uniforms(given.seed, 2 * given.n)
    jumps, draws = (given.step * ndtri(uniforms[::2])).tolist(), uniforms[1::2].tolist()
    chain, proposals, ratios = [given.start], [], []
    height, accepted = density(given.start), 0
    for jump, draw in zip(jumps, draws, strict=True):
        proposals.append(proposal := chain[-1] + jump)
        ratios.append((proposed_height := density(proposal)) / height)
        if draw < ratios[-1]:
            chain.append(proposal)
            height, accepted = proposed_height, accepted + 1
        else:
            chain.append(chain[-1])
    return Walk(
        chain=chain,
        proposals=proposals,
        ratios=ratios,
        draws=draws,
        accepted=accepted,
        mean=math.fsum(chain[1:]) / given.n if given.n else None,
        target_mean=density.mean,
    )


class _Target:
    """The density in plain floats, as a chain asks for it one point at a time."""

    def __init__(self, name: str) -> None:
        shapes = _TARGETS[name]
        self._parts = [(a, b, math.exp(-betaln(a, b)) / len(shapes)) for a, b in shapes]
        self.mean = sum(a / (a + b) for a, b in shapes) / len(shapes)

    def __call__(self, mu: float) -> float:
        if not 0 < mu < 1:
            return 0.0
        return math.fsum(scale * mu ** (a - 1) * (1 - mu) ** (b - 1) for a, b, scale in self._parts)


def density_figure() -> go.Figure:
    gaps = {"color": drawing.colour("surface"), "width": 0.75}
    return drawing.figure(
        drawing.area("visits", "likelihood", 0.35, mode="lines", line=gaps),
        drawing.curve("target", "posterior"),
        drawing.rule("heights"),
        drawing.dots("last", "ink"),
        drawing.dots("accepted", "good"),
        drawing.dots("rejected", "bad", marker={"symbol": "x"}),
        x="μ",
        y="Density",
        xaxis={"range": (0, 1)},
    )


def trace_figure() -> go.Figure:
    return drawing.figure(
        drawing.curve("trace", "likelihood", line={"dash": "solid", "width": 1.25}),
        drawing.dots("latest", "likelihood"),
        x="Step",
        y="Position μ",
        yaxis={"range": (0, 1), "dtick": 0.5},
    )


def view(given: Chain, result: Walk) -> View:
    accepted = Fact("Accepted", show(result.accepted / given.n, "2%") if given.n else UNDEFINED)
    mean = Fact("Chain's mean", or_undefined(result.mean), "likelihood")
    return View(
        frames=[_density_frame(given, result), _trace_frame(given, result)],
        headline=[accepted, mean],
        facts=[
            accepted,
            mean,
            Fact("Exact mean", show(result.target_mean), "posterior"),
        ],
        sentence=_latest_step(given, result),
    )


def table(given: Chain, result: Walk) -> Table:
    steps = zip(result.proposals, result.ratios, result.draws, result.chain[1:], strict=True)
    rows = [["0", "", "", "", show(given.start)]]
    first = max(given.n - _ROWS, 0)
    rows += [[str(n), *map(show, step)] for n, step in enumerate(steps, 1) if n > first]
    caption = f"The start, and the last {_ROWS} steps." if first else ""
    return Table(("Step", "Proposal", "Ratio", "Uniform draw", "Position"), rows, caption)


def _latest_step(given: Chain, result: Walk) -> str:
    if not given.n:
        return f"The chain starts at μ = {show(given.start, '3')}, and has yet to take a step."
    last, proposal, ratio, draw = (
        show(each, "3")
        for each in (result.chain[-2], result.proposals[-1], result.ratios[-1], result.draws[-1])
    )
    opening = f"Step {given.n:,} proposes {proposal} from {last}."
    if not 0 < result.proposals[-1] < 1:
        return f"{opening} That is outside 0 to 1, so the ratio is 0 and the chain stays."
    if result.ratios[-1] >= 1:
        return f"{opening} The ratio of heights is {ratio}, at least 1, so the chain moves."
    test, outcome = ("below", "moves") if _moved(result) else ("not below", "stays")
    verdict = f"is {test} that, so the chain {outcome}"
    return f"{opening} The ratio of heights is {ratio}. A uniform draw, {draw}, {verdict}."


def _moved(result: Walk) -> bool:
    return result.draws[-1] < result.ratios[-1]


def _density_frame(given: Chain, result: Walk) -> Frame:
    density = _Target(given.target)
    curve = np.array([density(mu) for mu in _GRID.tolist()])
    # The first few visits are drawn as shares of a larger total, or one would fill the chart.
    visits = np.histogram(result.chain[1:], _EDGES)[0] / (max(given.n, 50) * _EDGES[1])
    _, top = up_to(max(1.25 * curve.max(), min(visits.max(), 2.2 * curve.max())))
    last = result.chain[-2 if given.n else 0]
    peak = int(curve.argmax())
    traces = {
        "visits": {
            "x": plotted(np.repeat(_EDGES, 4)[2:-2], 1),
            "y": plotted(np.outer(visits, (0, 1, 1, 0)).ravel(), top),
        },
        "target": {"x0": 0, "dx": _GRID[1], "y": plotted(curve, top)},
        "last": {"x": [last], "y": [density(last)]},
    }
    labels = [Label("Posterior", float(_GRID[peak]), 1.15 * float(curve[peak]), "posterior")]
    if given.n:
        proposal = min(max(result.proposals[-1], 0), 1)
        outcome = "accepted" if _moved(result) else "rejected"
        traces[outcome] = {"x": [proposal], "y": [density(proposal)]}
        traces["heights"] = {
            "x": [last, last, None, proposal, proposal],
            "y": [0, density(last), None, 0, density(proposal)],
        }
        labels.append(
            Label(
                f"Ratio {show(result.ratios[-1], '2')}: {outcome}",
                proposal,
                density(proposal),
                "good" if _moved(result) else "bad",
                "right" if proposal > last else "left",
            )
        )
    side: Literal["left", "right"] = "left" if given.n and result.proposals[-1] > last else "right"
    labels.append(Label("From" if given.n else "Start", last, density(last), "ink", side))
    if given.n >= 20:
        end = int(np.flatnonzero(visits)[-1])
        labels.append(Label("Visits", float(_EDGES[end + 1]), float(visits[end]), "likelihood"))
    return Frame(traces, {"yaxis": {"range": (0, top)}}, labels)


def _trace_frame(given: Chain, result: Walk) -> Frame:
    return Frame(
        traces={
            "trace": {"x0": 0, "dx": 1, "y": plotted(result.chain, 10)},
            "latest": {"x": [given.n], "y": result.chain[-1:]},
        },
        axes={"xaxis": {"range": (0, round_up(max(given.n, 20)))}},
    )


EXPLORER = Explorer(
    name="metropolis",
    title="Metropolis, a step at a time",
    summary="A random walk that lingers where the posterior is high, and so draws its shape.",
    position=150,
    parameters=Chain,
    result=Walk,
    compute=compute,
    view=view,
    table=table,
    panels=[Panel(density_figure), Panel(trace_figure)],
    heavy=lambda given: given.n > 300,
    presets=[
        Preset("A long run", {"n": 1000}),
        Preset("Steps too small", {"n": 1000, "step": 0.005}),
        Preset("Steps too large", {"n": 1000, "step": 5}),
        Preset("A missed peak", {"n": 1000, "step": 0.05, "start": 0.2, "target": "two-peaks"}),
    ],
)
