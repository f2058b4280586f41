"""The Bayes classifier for two Normal classes, beside a threshold that the student chooses."""

import math
from typing import Annotated, Any

import numpy as np
import plotly.graph_objects as go
from pydantic import Field

from studyguide.explorers import drawing
from studyguide.explorers.axes import up_to
from studyguide.explorers.controls import Slider
from studyguide.explorers.explorer import Explorer, Panel, Preset, Result
from studyguide.explorers.parameters import Parameters, Probability
from studyguide.explorers.view import Fact, Frame, Label, Table, View, plotted
from studyguide.expressions import show, show_uncertain
from studyguide.probability import normal
from studyguide.probability.reals import Array, Reals

Cost = Annotated[float, Field(ge=0.001, le=1_000_000)]

_BELL = np.linspace(-4, 4, 81)
_VISIBLE = 0.005
_STEP = 0.02


class Rule(Parameters):
    """Class 0 is Normal(0, 1) and class 1 is Normal(separation, 1). Above the threshold, say 1."""

    threshold: Annotated[float, Field(ge=-15, le=15), Slider("Your threshold", -3, 7, _STEP)] = 2
    prior: Annotated[Probability, Slider("Prior of class 1", 0, 1, 0.01, role="prior")] = 0.5
    separation: Annotated[float, Field(ge=0, le=20), Slider("Separation", 0, 4, 0.05)] = 2
    cost_miss: Annotated[Cost, Slider("Cost of a miss", 1, 20, 0.5)] = 1
    cost_false_alarm: Annotated[Cost, Slider("Cost of a false alarm", 1, 20, 0.5)] = 1


class Errors(Result):
    miss: float = Field(
        description="The probability that a case is of class 1 and falls below the threshold."
    )
    false_alarm: float = Field(
        description="The probability that a case is of class 0 and falls above the threshold."
    )
    error: float
    expected_cost: float
    best_threshold: float | None = Field(
        description="Where the expected cost is least. Null when it is best to ignore x."
    )
    best_error: float = Field(
        description="The error rate at the best threshold: with equal costs, the least possible."
    )
    best_cost: float


def compute(rule: Rule) -> Errors:
    best = _best_threshold(rule)
    miss, false_alarm = _mistakes(rule, rule.threshold)
    best_miss, best_false_alarm = _mistakes(rule, best)
    return Errors(
        miss=miss,
        false_alarm=false_alarm,
        error=miss + false_alarm,
        expected_cost=rule.cost_miss * miss + rule.cost_false_alarm * false_alarm,
        best_threshold=best if math.isfinite(best) else None,
        best_error=best_miss + best_false_alarm,
        best_cost=rule.cost_miss * best_miss + rule.cost_false_alarm * best_false_alarm,
    )


def _best_threshold(rule: Rule) -> float:
    """Where the two mistakes are equally costly: ∞ means always say 0, and −∞ always say 1."""
    if rule.prior in (0, 1):
        return math.inf if rule.prior == 0 else -math.inf
    costs = rule.cost_false_alarm / rule.cost_miss
    log_odds = math.log((1 - rule.prior) * costs) - math.log(rule.prior)
    if rule.separation == 0:
        return math.copysign(math.inf, log_odds)
    return rule.separation / 2 + log_odds / rule.separation


def _mistakes(rule: Rule, threshold: float) -> tuple[float, float]:
    miss = rule.prior * normal.cdf(threshold, rule.separation)
    return miss, (1 - rule.prior) * normal.upper_tail(threshold)


def _scaled(rule: Rule, label: int, x: Reals) -> Array:
    return normal.density(x, label * rule.separation) * (rule.prior if label else 1 - rule.prior)


def figure() -> go.Figure:
    return drawing.figure(
        drawing.area("false_alarm", "accent", opacity=0.4),
        drawing.area("miss", "evidence", opacity=0.4),
        drawing.curve("class0", "accent", ghost=True),
        drawing.curve("class1", "evidence", ghost=True),
        drawing.rule("best", "good", line={"dash": "dot", "width": 2}),
        drawing.rule("threshold", "ink", line={"width": 2}),
        drawing.dots("handle", "ink", marker={"size": 14}),
        x="Measurement x",
        y="Density × prior",
    )


def view(rule: Rule, errors: Errors) -> View:
    error = Fact("Error rate", show_uncertain(errors.error))
    cost = Fact("Expected cost", show(errors.expected_cost))
    facts = [
        Fact("Misses", _share(errors.miss, rule.prior), "evidence"),
        Fact("False alarms", _share(errors.false_alarm, 1 - rule.prior), "accent"),
        error,
        cost,
    ]
    return View([_frame(rule, errors)], _sentence(rule, errors), facts, headline=[error, cost])


def _share(mistakes: float, prior: float) -> str:
    return show_uncertain(mistakes) if prior else "0"


def _place(threshold: float) -> str:
    return show(round(threshold, 12))  # a sum of logarithms, which is seldom exactly 0 or 1


def _frame(rule: Rule, errors: Errors) -> Frame:
    cut, best, far = rule.threshold, errors.best_threshold, _BELL + rule.separation
    start, end = min(-3, math.floor(cut)), max(7, math.ceil(max(cut, rule.separation + 3)))
    peak = float(normal.density(0)) * max(rule.prior, 1 - rule.prior)
    _, top = up_to(1.1 * peak)
    bells = {
        "class0": (0, _BELL),
        "class1": (1, far),
        "false_alarm": (0, np.append(cut, _BELL[cut < _BELL])),
        "miss": (1, np.append(far[far < cut], cut)),
    }
    traces: dict[str, Any] = {
        uid: {"x": plotted(x, 10), "y": plotted(_scaled(rule, label, x), top)}
        for uid, (label, x) in bells.items()
    }
    traces["threshold"] = {"x": [cut, cut], "y": [0, 1]}
    traces["handle"] = {"x": [cut], "y": [0]}
    labels = [
        Label("← say 0", cut, 1, side="left"),
        Label("say 1 →", cut, 1, side="right"),
        Label("class 0", -0.6, float(_scaled(rule, 0, -0.3)), "accent", "left"),
        Label("class 1", float(far[46]), float(_scaled(rule, 1, far[43])), "evidence", "right"),
    ]
    # Each shaded mistake is named once it is large enough to see.
    if errors.miss > _VISIBLE:
        labels.append(Label("misses", cut, 0.1 * top, "evidence", "left"))
    if errors.false_alarm > _VISIBLE:
        labels.append(Label("false alarms", cut, 0.1 * top, "accent", "right"))
    if best is not None and start <= best <= end:
        traces["best"] = {"x": [best, best], "y": [0, 0.82 * top]}
        labels.append(Label("best", best, 0.78 * top, "good", "right" if best >= cut else "left"))
    axes: dict[str, Any] = {"xaxis": {"range": (start, end)}, "yaxis": {"range": (0, top)}}
    return Frame(traces, axes, labels)


def _sentence(rule: Rule, errors: Errors) -> str:
    """The closing sentence, about errors if both mistakes cost the same, or else about costs."""
    even = rule.cost_miss == rule.cost_false_alarm
    if even:
        yours, least = show_uncertain(errors.error, "%"), show(errors.best_error, "%")
        score = f"Your threshold gets {yours} of cases wrong"
    else:
        yours, least = show(errors.expected_cost), show(errors.best_cost)
        score = f"Your threshold costs {yours} a case"
    if errors.best_threshold is None:
        why = (
            "only one class ever occurs" if rule.prior in (0, 1) else "x says nothing of the class"
        )
        return (
            f"{score}; since {why}, no rule beats always saying {int(_best_threshold(rule) < 0)}."
        )
    best = _place(errors.best_threshold)
    if not even:
        balance = rule.cost_false_alarm / (rule.cost_false_alarm + rule.cost_miss)
        best += f", where p(1 | x) = {show(balance)}"
    if abs(rule.threshold - errors.best_threshold) <= _STEP / 2:
        aim = "errs less often" if even else "costs less"
        return f"{score}. You have found the best boundary, at {best}: no other rule {aim}."
    gain = "gains only a sliver" if least == yours else f"cuts that to {least}"
    where = ", where the curves cross" if even else ""
    return f"{score}; moving it to {best}{where}, {gain}."


def table(rule: Rule, _: Errors) -> Table:
    points = sorted({rule.threshold, *range(-3, math.ceil(rule.separation) + 4)})
    rows = [
        [
            show(x),
            *(show(float(_scaled(rule, label, x))) for label in (0, 1)),
            show_uncertain(sum(_mistakes(rule, x))),
        ]
        for x in points
    ]
    return Table(["x", "p(x | 0) p(0)", "p(x | 1) p(1)", "Error with the threshold here"], rows)


EXPLORER = Explorer(
    name="classifier",
    title="The Bayes classifier",
    summary="Drag a threshold between two classes, and try to make the shaded mistakes smaller.",
    parameters=Rule,
    result=Errors,
    compute=compute,
    view=view,
    table=table,
    panels=[Panel(figure, drags=("threshold",))],
    presets=[
        Preset("Equal priors", {"threshold": 1}),
        Preset("Priors 0.7 and 0.3", {"prior": 0.3, "threshold": 1.424}),
        Preset("A rare class", {"prior": 0.05, "threshold": 1}),
        Preset("Costly misses", {"cost_miss": 10, "threshold": 1}),
        Preset("Hard to tell apart", {"separation": 0.5, "threshold": 0.25}),
    ],
    position=100,
)
