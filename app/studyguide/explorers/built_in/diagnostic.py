"""What a positive test means, given how rare the disease is."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import Annotated

import numpy as np
import plotly.graph_objects as go

from studyguide.explorers import drawing
from studyguide.explorers.controls import Slider
from studyguide.explorers.explorer import Explorer, Panel, Preset, Result
from studyguide.explorers.parameters import Parameters, Probability
from studyguide.explorers.view import Fact, Frame, Label, Table, View, plotted
from studyguide.explorers.wording import UNDEFINED, as_typed, or_undefined, up_to_figures
from studyguide.expressions import show
from studyguide.probability.diagnostic import diagnose

_CROWDS = [10**power for power in range(3, 16)]
_TICKS = {-6: "1 in a million", -4: "1 in 10,000", -2: "1 in 100", 0: "all"}


class Screening(Parameters):
    prevalence: Annotated[Probability, Slider("Prevalence", 1e-6, 1, log=True, role="prior")] = 1e-5
    sensitivity: Annotated[Probability, Slider("Sensitivity", 0, 1, 0.01, role="likelihood")] = 0.95
    false_positive_rate: Annotated[
        Probability, Slider("False positive rate", 0, 0.2, 0.001, role="likelihood")
    ] = 0.01


class Diagnosis(Result):
    p_positive: float
    """The probability of a positive result."""
    ppv: float | None
    """p(disease | positive); null when nobody tests positive."""
    npv: float | None
    """p(healthy | negative); null when nobody tests negative."""


def compute(given: Screening) -> Diagnosis:
    found = diagnose(given.prevalence, given.sensitivity, given.false_positive_rate)
    return Diagnosis(**found._asdict())


def figure() -> go.Figure:
    return drawing.figure(
        drawing.rule("guide"),
        drawing.curve("before", "prior"),
        drawing.curve("after", "posterior", ghost=True),
        drawing.dots("here", "posterior", marker={"size": 14}),
        x="Prevalence",
        y="p(disease)",
        xaxis={"type": "log"},
        yaxis={"range": (-0.02, 1.04), "tickformat": ".0%", "dtick": 0.25},
        margin={"l": 60},
    )


def view(given: Screening, result: Diagnosis) -> View:
    positive = _derived(result.p_positive, possible=result.ppv is not None)
    return View(
        frames=[_frame(given, result)],
        facts=[
            Fact("p(+)", positive, "evidence"),
            Fact("PPV: p(disease | +)", or_undefined(result.ppv), "posterior"),
            Fact("NPV: p(healthy | −)", or_undefined(result.npv)),
        ],
        text={**_head_counts(given), **_arithmetic(given, result), "positive": positive},
        sentence=_sentence(result),
    )


def table(given: Screening, result: Diagnosis) -> Table:
    prevalences = sorted({*(10.0**power for power in range(-6, 0)), 0.5, given.prevalence})
    rows = []
    for prevalence in prevalences:
        found = diagnose(prevalence, given.sensitivity, given.false_positive_rate)
        rows.append([as_typed(prevalence), *map(or_undefined, found)])
    return Table(("Prevalence", "p(+)", "PPV", "NPV"), rows)


def _frame(given: Screening, result: Diagnosis) -> Frame:
    prevalence = given.prevalence
    power = math.log10(max(prevalence, 1e-300)) if prevalence else -6
    rarest = min(math.floor(power / 3) * 3, -6)
    x = np.logspace(rarest, 0, 73).tolist()
    x = [float(f"{each:.3g}") for each in x]
    ppv = [diagnose(each, given.sensitivity, given.false_positive_rate).ppv for each in x]
    traces: dict[str, dict[str, object]] = {
        "before": {"x": x, "y": plotted(x, 1)},
        "after": {"x": x, "y": plotted(np.array(ppv, dtype=float), 1)},
    }
    labels = []
    if prevalence and result.ppv is not None:
        traces["here"] = {"x": [prevalence], "y": [result.ppv]}
        traces["guide"] = {"x": [prevalence] * 2, "y": [0, result.ppv]}
        text = f"PPV {up_to_figures(result.ppv, 3, '%')}"
        labels.append(Label(text, prevalence, result.ppv + 0.03, "posterior"))
    rising = next((at for at, y in enumerate(ppv) if y is not None and y >= 0.7), None)
    if rising is not None:
        labels.append(
            Label("After a positive test", x[rising], ppv[rising] or 0, "posterior", "left")
        )
    labels.append(Label("Before", 0.3, 0.3, "prior", "left"))
    axis: dict[str, object] = {"range": (rarest - 0.1, 0.05)}
    if rarest == -6:
        ticks = {10.0**power: text for power, text in _TICKS.items()}
        axis |= {"tickvals": list(ticks), "ticktext": list(ticks.values())}
    return Frame(traces, {"xaxis": axis}, labels)


def _head_counts(given: Screening) -> dict[str, str]:
    """A round crowd with at least a hundred on each branch and someone at every possible leaf."""
    # In decimals as typed: a hundred-thousandth of ten million must be exactly 100.
    prevalence, sensitivity, false_rate = (
        Fraction(repr(each))
        for each in (given.prevalence, given.sensitivity, given.false_positive_rate)
    )
    branches = {"sick": prevalence, "healthy": 1 - prevalence}
    leaves = {
        "true_positives": prevalence * sensitivity,
        "false_negatives": prevalence * (1 - sensitivity),
        "false_positives": (1 - prevalence) * false_rate,
        "true_negatives": (1 - prevalence) * (1 - false_rate),
    }
    rarest = min(filter(None, [*(share / 100 for share in branches.values()), *leaves.values()]))
    crowd = next((size for size in _CROWDS if size * rarest >= 1), _CROWDS[-1])
    # Each split is rounded once and the rest goes the other way, so that the tree adds up.
    sick = round(crowd * prevalence)
    found, alarms = round(sick * sensitivity), round((crowd - sick) * false_rate)
    counts = [sick, crowd - sick, found, sick - found, alarms, crowd - sick - alarms]
    shares = branches | leaves
    exact = all(
        count == crowd * share for count, share in zip(counts, shares.values(), strict=True)
    )
    return {
        "crowd": f"{crowd:,}",
        "rounding": "" if exact else ", to the nearest person",
        **{name: f"{count:,}" for name, count in zip(shares, counts, strict=True)},
    }


def _arithmetic(given: Screening, result: Diagnosis) -> dict[str, str]:
    prevalence, sensitivity = given.prevalence, given.sensitivity
    true_share = _derived(prevalence * sensitivity, possible=bool(prevalence and sensitivity))
    return {
        "prevalence": as_typed(prevalence),
        "sensitivity": as_typed(sensitivity),
        "false_rate": as_typed(given.false_positive_rate),
        "unaffected": as_typed(float(1 - Fraction(repr(prevalence)))),
        "true_share": true_share,
        "ppv": UNDEFINED if result.ppv is None else show(result.ppv),
    }


def _derived(probability: float, possible: bool) -> str:
    return "under 10⁻³⁰⁰" if possible and probability < 1e-300 else up_to_figures(probability, 6)


def _sentence(result: Diagnosis) -> str:
    if result.ppv is None:
        return (
            "Nobody tests positive, so there is no positive result to interpret: PPV is undefined."
        )
    odds = f", about 1 in {show(1 / result.ppv, ',')}" if 1e-15 < result.ppv < 0.1 else ""
    verdict = ": most positives are false alarms" if 0 < result.ppv < 0.5 else ""
    gap = "; nobody tests negative, so NPV is undefined" if result.npv is None else ""
    chance = up_to_figures(result.ppv, 3, "%")
    return (
        f"Someone who tests positive has the disease with probability {chance}{odds}{verdict}{gap}."
    )


def _accurate_test(prevalence: float) -> dict[str, float]:
    return {"prevalence": prevalence, "sensitivity": 0.95, "false_positive_rate": 0.01}


EXPLORER = Explorer(
    name="diagnostic",
    title="Screening for a disease",
    summary="What a positive test means, given how rare the disease is.",
    position=20,
    parameters=Screening,
    result=Diagnosis,
    compute=compute,
    view=view,
    table=table,
    panels=[Panel(figure, drags=["prevalence"])],
    board="readout",
    presets=[
        Preset("1 in 100,000", _accurate_test(0.00001)),
        Preset("1 in 1,000", _accurate_test(0.001)),
        Preset("1 in 100", _accurate_test(0.01)),
        Preset("Even odds: 1 in 96", _accurate_test(1 / 96)),
        Preset("1 in 10", _accurate_test(0.1)),
    ],
)
