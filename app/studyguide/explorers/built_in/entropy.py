"""Entropy, cross-entropy and KL divergence for a yes/no outcome.

One picture holds all three. As the truth varies, the cost of a code built for q is a straight line
that touches the entropy curve at q. A bar at p climbs to the curve (the entropy) and on to the
line (the cross-entropy); the part between is the divergence.
"""

import math
from typing import Annotated, Any, Literal, NamedTuple

import numpy as np
import plotly.graph_objects as go
from pydantic import Field

from studyguide.explorers import drawing
from studyguide.explorers.axes import up_to
from studyguide.explorers.controls import Choice, Slider, Switch
from studyguide.explorers.explorer import Explorer, Panel, Preset, Result
from studyguide.explorers.parameters import Parameters, Probability
from studyguide.explorers.view import Fact, Frame, Label, Table, View, plotted
from studyguide.expressions import settled, show
from studyguide.probability import information

_X = np.sin(np.linspace(0, math.pi / 2, 61)) ** 2  # crowded at the ends, where the curve is steep
_ENTROPIES = information.entropy(_X)
_BAR_WIDTH = 0.05


class Side(NamedTuple):
    letter: str
    probability: float


class Pair(Parameters):
    p: Annotated[Probability, Slider("Probability p", 0, 1, 0.01)] = 0.2
    q: Annotated[Probability, Slider("Probability q", 0, 1, 0.01)] = 0.5
    unit: Annotated[Literal["bits", "nats"], Choice("Unit", {"bits": "Bits", "nats": "Nats"})] = (
        "bits"
    )
    swap: Annotated[bool, Switch("Swap p and q")] = False

    @property
    def sides(self) -> tuple[Side, Side]:
        """What the outcomes follow, and what the code is built for."""
        p, q = Side("p", self.p), Side("q", self.q)
        return (q, p) if self.swap else (p, q)

    @property
    def per_nat(self) -> float:
        return 1 / information.NATS_PER_BIT if self.unit == "bits" else 1.0


class Costs(Result):
    entropy: float = Field(description="H(p), or H(q) when swapped.")
    cross_entropy: float | None = Field(
        description="H(p, q), or H(q, p) when swapped. Null when infinite."
    )
    kl: float | None = Field(
        description="KL(p ‖ q), or KL(q ‖ p) when swapped. Null when infinite."
    )
    reverse_kl: float | None = Field(
        description="The divergence in the other direction. Null when infinite."
    )


def compute(pair: Pair) -> Costs:
    (_, truth), (_, model) = pair.sides

    def in_unit(nats: float) -> float | None:
        return nats * pair.per_nat if math.isfinite(nats) else None

    return Costs(
        entropy=float(information.entropy(truth)) * pair.per_nat,
        cross_entropy=in_unit(float(information.cross_entropy(truth, model))),
        kl=in_unit(information.divergence(truth, model)),
        reverse_kl=in_unit(information.divergence(model, truth)),
    )


def figure() -> go.Figure:
    stripes = {"fgcolor": drawing.colour("surface"), "bgcolor": drawing.colour("evidence")}
    hatched = {"pattern": {"shape": "/", "solidity": 0.2, **stripes}}
    return drawing.figure(
        drawing.bars("entropy", "accent", width=_BAR_WIDTH, hoverinfo="skip"),
        drawing.bars("kl", "evidence", width=_BAR_WIDTH, hoverinfo="skip", marker=hatched),
        drawing.curve("curve", "accent"),
        drawing.curve("code", "ink", ghost=True, line={"width": 1.75, "dash": "dash"}),
        drawing.dots("touch", "ink", marker={"size": 12}),
        x="Probability of a yes",
        y="Cost per outcome",
    )


def view(pair: Pair, costs: Costs) -> View:
    (truth, _), (model, _) = pair.sides
    entropy = Fact(f"Entropy H({truth})", _amount(costs.entropy, pair), "accent")
    divergence = Fact(f"KL({truth} ‖ {model})", _amount(costs.kl, pair), "evidence")
    facts = [
        entropy,
        divergence,
        Fact(f"Cross-entropy H({truth}, {model})", _amount(costs.cross_entropy, pair)),
        Fact(f"Reversed, KL({model} ‖ {truth})", _amount(costs.reverse_kl, pair)),
    ]
    return View(
        [_frame(pair, costs)], _sentence(pair, costs), facts, headline=[entropy, divergence]
    )


def _amount(cost: float | None, pair: Pair) -> str:
    return "infinite" if cost is None else f"{show(settled(cost), '.3')} {pair.unit}"


def _frame(pair: Pair, costs: Costs) -> Frame:
    (_, p), (model, q) = pair.sides
    _, top = up_to(max(costs.cross_entropy or 0, 1.25))
    total = 10 * top if costs.cross_entropy is None else costs.cross_entropy
    touch = float(information.entropy(q)) * pair.per_nat
    ends = information.cross_entropy(np.array([0.0, 1.0]), q) * pair.per_nat
    line = {"x": [0, 1], "y": ends} if 0 < q < 1 else {"x": [q, q], "y": [0, 10 * top]}
    traces: dict[str, Any] = {
        "curve": {"x": plotted(_X, 1), "y": plotted(_ENTROPIES * pair.per_nat, 1)},
        "entropy": {"x": [p], "y": [costs.entropy]},
        "kl": {"x": [p], "base": [costs.entropy], "y": [total - costs.entropy]},
        "code": line,
        "touch": {"x": [q], "y": [touch]},
    }
    labels = [*_bar_labels(pair, costs, min(total, top), top), Label(model, q, touch + 0.02 * top)]
    if 0 < q < 1:
        # At the end of the line that is further from the bar, or where it leaves the frame.
        end = int(p <= 0.5)
        share = min((0.92 * top - touch) / (ends[end] - touch), 1) if ends[end] > touch else 1
        at = q + share * (end - q), touch + share * (ends[end] - touch)
        labels.append(Label(f"cost of {model}’s code", float(at[0]), float(at[1])))
    axes: dict[str, Any] = {"xaxis": {"range": (-0.03, 1.03)}, "yaxis": {"range": (0, top)}}
    return Frame(traces, axes, labels)


def _bar_labels(pair: Pair, costs: Costs, height: float, top: float) -> list[Label]:
    (truth, p), _ = pair.sides
    side: Literal["left", "right"] = "right" if p <= 0.5 else "left"
    beside = p + _BAR_WIDTH / 2 * (1 if side == "right" else -1)
    entropy, kl = f"H({truth}) {_amount(costs.entropy, pair)}", f"KL {_amount(costs.kl, pair)}"
    roomy = height - costs.entropy > top / 4
    return [
        Label(entropy, beside, costs.entropy / 2, "accent", side),
        Label(kl, beside, (2 * costs.entropy + height) / 3, "evidence", side)
        if roomy
        else Label(kl, p, height, "evidence"),
    ]


def _sentence(pair: Pair, costs: Costs) -> str:
    (truth, p), (model, q) = pair.sides
    if p == q:
        return (
            f"With p = q the code fits the outcomes and wastes nothing: it costs "
            f"{_amount(costs.entropy, pair)} an outcome, the entropy."
        )
    if costs.kl is None:
        return (
            f"{model} rules out an outcome that {truth} allows, so its code has no word for it: "
            "the cross-entropy and the divergence are infinite."
        )
    return (
        f"When outcomes follow {truth}, a code built for {model} costs "
        f"{_amount(costs.cross_entropy, pair)} each: {_amount(costs.entropy, pair)} that no code "
        f"can avoid, and {_amount(costs.kl, pair)} wasted on the wrong probabilities."
    )


def table(pair: Pair, costs: Costs) -> Table:
    (truth, p), (model, q) = pair.sides

    def length(outcome: int, probability: float) -> str:
        return show(settled(float(information.cross_entropy(outcome, probability)) * pair.per_nat))

    average = math.inf if costs.cross_entropy is None else costs.cross_entropy
    return Table(
        ["Outcome", f"Share under {truth}", f"Code for {truth}", f"Code for {model}"],
        [
            ["Yes", show(p), length(1, p), length(1, q)],
            ["No", show(1 - p), length(0, p), length(0, q)],
            ["Average", "", show(settled(costs.entropy)), show(settled(average))],
        ],
        f"Ideal code lengths, in {pair.unit}",
    )


EXPLORER = Explorer(
    name="entropy",
    title="Entropy and KL divergence",
    summary="Outcomes follow p, but the code was built for q. See what that mistake costs.",
    parameters=Pair,
    result=Costs,
    compute=compute,
    view=view,
    table=table,
    panels=[Panel(figure, drags=("p", "q"))],
    presets=[
        Preset("0.2 coded as a fair coin", {}),
        Preset("The other way round", {"swap": True}),
        Preset("The right code", {"q": 0.2}),
        Preset("A fair coin", {"p": 0.5}),
        Preset("Confidently wrong", {"p": 0.75, "q": 0.05}),
        Preset("Ruled out", {"q": 0}),
    ],
    position=90,
)
