"""A prior on one weight, seen as a penalty added to the cost of fitting the data.

The data are N observations of w with unit noise, whose mean is `estimate`. Up to a constant, their
negative log-likelihood is N (w − estimate)² / 2.
"""

import math
from fractions import Fraction
from typing import Annotated, Any, Literal

import numpy as np
import plotly.graph_objects as go
from pydantic import Field

from studyguide.explorers import drawing
from studyguide.explorers.axes import round_up
from studyguide.explorers.controls import Choice, Role, Slider
from studyguide.explorers.explorer import Explorer, Panel, Preset, Result
from studyguide.explorers.number_formats import as_typed, or_undefined, resolving
from studyguide.explorers.parameters import Parameters
from studyguide.explorers.view import Fact, Frame, Label, Table, View, plotted
from studyguide.expressions import settled, show
from studyguide.probability.reals import Array

_PENALTIES = {"l2": "Gaussian (L2)", "l1": "Laplace (L1)"}
_ROLES: dict[str, Role] = {"cost": "likelihood", "penalty": "prior", "sum": "posterior"}
_AROUND = np.linspace(-1, 1, 41)


class Fit(Parameters):
    penalty: Annotated[Literal["l2", "l1"], Choice("Prior", _PENALTIES)] = "l2"
    width: Annotated[
        float, Field(ge=0.001, le=1000), Slider("Prior width", 0.05, 3, 0.05, role="prior")
    ] = 0.5
    n: Annotated[
        int, Field(ge=0, le=10**9), Slider("Observations N", 0, 50, 1, role="likelihood")
    ] = 4
    estimate: Annotated[
        float, Field(ge=-1000, le=1000), Slider("What the data say", -2, 2, 0.05, role="likelihood")
    ] = 1.5


class Estimates(Result):
    mle: float | None = Field(description="The weight with the least cost. Null with no data.")
    map: float = Field(description="The weight with the least cost plus penalty.")
    strength: float = Field(
        description="The multiplier of w² or |w| in the penalty: 1/(2 width²) or 1/width."
    )


def compute(fit: Fit) -> Estimates:
    # In the decimals as typed, so that a weight on the very edge of being zeroed is exactly 0.
    size, width = Fraction(repr(abs(fit.estimate))), Fraction(repr(fit.width))
    if fit.penalty == "l2":
        strength = 1 / (2 * width**2)
        left = size * fit.n / (fit.n + 2 * strength)
    else:
        strength = 1 / width
        left = max(size - strength / fit.n, Fraction(0)) if fit.n else Fraction(0)
    return Estimates(
        mle=fit.estimate if fit.n else None,
        map=float(left if fit.estimate >= 0 else -left),
        strength=float(strength),
    )


def _curves(fit: Fit, result: Estimates, w: Array) -> dict[str, Array]:
    cost = fit.n * (w - fit.estimate) ** 2 / 2
    penalty = result.strength * (w**2 if fit.penalty == "l2" else np.abs(w))
    return {"cost": cost, "penalty": penalty, "sum": cost + penalty}


def figure() -> go.Figure:
    return drawing.figure(
        drawing.rule("drop", "posterior"),
        *(drawing.curve(uid, role, ghost=uid == "sum") for uid, role in _ROLES.items()),
        drawing.dots("mle", "likelihood", marker={"size": 14}),
        drawing.dots("map", "posterior", marker={"size": 12}),
        x="Weight w",
        y="Cost",
    )


def view(fit: Fit, result: Estimates) -> View:
    term = "w²" if fit.penalty == "l2" else "|w|"
    offset = f"w {'−' if fit.estimate >= 0 else '+'} {show(abs(fit.estimate))}"
    mle = Fact("MLE", or_undefined(result.mle), "likelihood")
    mode = Fact("MAP", show(result.map, _digits(result)), "posterior")
    facts = [
        mle,
        mode,
        Fact("Cost", f"{as_typed(fit.n / 2)} ({offset})²", "likelihood"),
        Fact("Penalty", f"{show(result.strength)} {term}", "prior"),
    ]
    return View([_frame(fit, result)], _sentence(fit, result), facts, headline=[mode, mle])


def _digits(result: Estimates) -> str:
    """A format with enough figures to tell the MAP from the MLE, however gently the prior pulls."""
    return resolving(*sorted((result.map, result.mle or 0)))


def _reach(fit: Fit) -> float:
    return round_up(max(3, 1.25 * abs(fit.estimate)))


def _frame(fit: Fit, result: Estimates) -> Frame:
    least = float(_curves(fit, result, np.array([result.map]))["sum"][0])
    reach, top = _reach(fit), round_up(max(10, 1.6 * least))
    # Each curve gets points across its own visible part too, however narrow that is.
    cost_reach = math.sqrt(2 * top / fit.n) if fit.n else reach
    penalty_reach = (top / result.strength) ** (0.5 if fit.penalty == "l2" else 1)
    near = [(0, reach), (fit.estimate, cost_reach), (0, penalty_reach), (result.map, 0)]
    w = np.concatenate([centre + half * _AROUND for centre, half in near])
    w = np.unique(np.clip(w, -reach, reach))
    curves = _curves(fit, result, w)
    traces: dict[str, Any] = {
        "drop": {"x": [result.map] * 2, "y": [0, least]},
        "map": {"x": [result.map], "y": [least]},
    }
    for uid, y in curves.items():
        traces[uid] = {"x": plotted(w, reach), "y": plotted(np.minimum(y, 100 * top), top)}
    outwards: Literal["left", "right"] = "right" if fit.estimate >= 0 else "left"
    inwards: Literal["left", "right"] = "left" if fit.estimate >= 0 else "right"
    labels = [Label("MAP", result.map, least + 0.02 * top, "posterior")]
    if result.mle is not None:
        traces["mle"] = {"x": [result.mle], "y": [0]}
        labels.append(Label("MLE", result.mle, 0.03 * top, "likelihood"))
    # The penalty is named on the side away from the data, and the others on the side towards it.
    for uid, side, share in (
        ("penalty", inwards, 0.4),
        ("cost", outwards, 0.3),
        ("sum", outwards, 0.9),
    ):
        visible = np.flatnonzero(curves[uid] <= share * top)
        end = visible[0 if side == "left" else -1]
        labels.append(Label(uid, float(w[end]), float(curves[uid][end]), _ROLES[uid], side))
    axes: dict[str, Any] = {"xaxis": {"range": (-reach, reach)}, "yaxis": {"range": (0, top)}}
    return Frame(traces, axes, labels)


def _sentence(fit: Fit, result: Estimates) -> str:
    if result.mle is None:
        return "With no data there is no cost to minimise, so the MAP is the prior's peak at 0."
    if result.mle == 0:
        return "The data and the prior both favour 0, so the penalty has nothing to pull against."
    digits = _digits(result)
    move = f"from {as_typed(result.mle)} to {show(result.map, digits)}"
    if fit.penalty == "l2":
        kept = show(result.map / result.mle, "%")
        return (
            f"The Gaussian prior shrinks the weight {move}, keeping {kept} of it: "
            "an L2 penalty scales a weight down, but never to exactly 0."
        )
    pull = show(result.strength / fit.n)
    if result.map == 0:
        return (
            "The Laplace prior sets the weight to exactly 0, as it does any estimate within "
            f"{pull} of 0: this is how an L1 penalty removes weights."
        )
    return (
        f"The Laplace prior moves the weight {move}: an L1 penalty takes off a fixed {pull}, "
        f"and would remove any estimate within {pull} of 0 altogether."
    )


def table(fit: Fit, result: Estimates) -> Table:
    w = np.unique([*(_reach(fit) * np.arange(-6, 7) / 6), fit.estimate, result.map])
    rows = zip(w, *_curves(fit, result, w).values(), strict=True)
    return Table(
        ["w", "Cost", "Penalty", "Sum"], [[show(settled(each)) for each in row] for row in rows]
    )


EXPLORER = Explorer(
    name="regularisation",
    title="Priors as penalties",
    summary="A Gaussian prior is an L2 penalty, a Laplace prior an L1. See each pull on a weight.",
    parameters=Fit,
    result=Estimates,
    compute=compute,
    view=view,
    table=table,
    panels=[Panel(figure, drags=("estimate",))],
    presets=[
        Preset("L2 shrinks", {}),
        Preset("L1 subtracts", {"penalty": "l1"}),
        Preset("L1 reaches zero", {"penalty": "l1", "width": 0.2, "estimate": 1}),
        Preset("A wide prior", {"width": 3}),
        Preset("Plenty of data", {"n": 50}),
    ],
    position=110,
)
