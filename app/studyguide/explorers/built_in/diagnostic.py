"""What a positive test means, given how rare the disease is."""

import math
from fractions import Fraction
from typing import Annotated

import numpy as np
import plotly.graph_objects as go
from pydantic import Field

from studyguide.explorers import drawing
from studyguide.explorers.controls import Slider
from studyguide.explorers.explorer import Explorer, Panel, Preset, Result
from studyguide.explorers.number_formats import UNDEFINED, as_typed, chance
from studyguide.explorers.parameters import Parameters, Probability
from studyguide.explorers.view import Fact, Frame, Label, Table, View, plotted
from studyguide.expressions import show
from studyguide.probability.diagnostic import diagnose

_TICKS = {-6: "1 in a million", -4: "1 in 10,000", -2: "1 in 100", 0: "all"}
_CROWDS = [10**power for power in range(3, 16)]


class Screening(Parameters):
    prevalence: Annotated[Probability, Slider("Prevalence", 1e-6, 1, log=True, role="prior")] = 1e-5
    sensitivity: Annotated[Probability, Slider("Sensitivity", 0, 1, 0.01, role="likelihood")] = 0.95
    false_positive_rate: Annotated[
        Probability, Slider("False positive rate", 0, 0.2, 0.001, role="likelihood")
    ] = 0.01


class DiagnosticResult(Result):
    p_positive: float = Field(description="The probability of a positive result.")
    ppv: float | None = Field(description="p(disease | positive); null when nobody tests positive.")
    npv: float | None = Field(description="p(healthy | negative); null when nobody tests negative.")


def compute(given: Screening) -> DiagnosticResult:
    found = diagnose(given.prevalence, given.sensitivity, given.false_positive_rate)
    return DiagnosticResult(**found._asdict())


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


def view(given: Screening, result: DiagnosticResult) -> View:
    positive, ppv, npv = _written(given, result)
    tree = _head_counts(given.prevalence, given.sensitivity, given.false_positive_rate)
    posterior = Fact("PPV: p(disease | +)", ppv, "posterior")
    return View(
        frames=[_frame(given, result)],
        headline=[posterior],
        facts=[
            Fact("p(+)", positive, "evidence"),
            posterior,
            Fact("NPV: p(healthy | −)", npv),
        ],
        text={**tree, **_arithmetic(given), "positive": positive, "ppv": ppv},
        sentence=_sentence(given, result),
    )


def table(given: Screening, result: DiagnosticResult) -> Table:
    prevalences = sorted({*(10.0**power for power in range(-6, 0)), 0.5, given.prevalence})
    rows = []
    for prevalence in prevalences:
        other = given.model_copy(update={"prevalence": prevalence})
        rows.append([as_typed(prevalence), *_written(other, compute(other))])
    return Table(("Prevalence", "p(+)", "PPV", "NPV"), rows)


def _written(given: Screening, result: DiagnosticResult) -> tuple[str, str, str]:
    found, missed, alarmed, cleared = _possible(given)
    return (
        chance(result.p_positive, (found or alarmed) and (missed or cleared), figures=6),
        UNDEFINED if result.ppv is None else chance(result.ppv, found and alarmed),
        UNDEFINED if result.npv is None else chance(result.npv, cleared and missed),
    )


def _possible(given: Screening) -> tuple[bool, bool, bool, bool]:
    """Whether anyone at all is found, missed, falsely alarmed and cleared."""
    sick, healthy = given.prevalence > 0, given.prevalence < 1
    return (
        sick and given.sensitivity > 0,
        sick and given.sensitivity < 1,
        healthy and given.false_positive_rate > 0,
        healthy and given.false_positive_rate < 1,
    )


def _percent(given: Screening, ppv: float) -> str:
    found, _, alarmed, _ = _possible(given)
    return chance(ppv, found and alarmed, figures=3, unit="%")


def _frame(given: Screening, result: DiagnosticResult) -> Frame:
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
        text = f"PPV {_percent(given, result.ppv)}"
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


def _head_counts(prevalence: float, sensitivity: float, false_rate: float) -> dict[str, str]:
    """The probabilities as whole numbers of people, for the tree.

    The crowd is the least power of ten with a hundred on each branch and someone at every leaf.
    """
    # In decimals as typed: a hundred-thousandth of ten million must be exactly 100.
    sick, found, alarmed = (Fraction(repr(each)) for each in (prevalence, sensitivity, false_rate))
    healthy = 1 - sick
    leaves = [sick * found, sick * (1 - found), healthy * alarmed, healthy * (1 - alarmed)]
    # The positives' ratio is the PPV, so rounding may move each by no more than a hundredth.
    least = zip([sick, healthy, *leaves], [100, 100, 50, 1, 50, 1], strict=True)
    needed = max(people / share for share, people in least if share)
    crowd = next((size for size in _CROWDS if size >= needed), _CROWDS[-1])
    # Each split is rounded once and the rest goes the other way, so that the tree adds up.
    cases = round(crowd * sick)
    true_positives, false_positives = round(cases * found), round((crowd - cases) * alarmed)
    counts = {
        "crowd": crowd,
        "sick": cases,
        "healthy": crowd - cases,
        "true_positives": true_positives,
        "false_negatives": cases - true_positives,
        "false_positives": false_positives,
        "true_negatives": crowd - cases - false_positives,
    }
    exact = all(crowd % leaf.denominator == 0 for leaf in leaves)
    written = {name: f"{count:,}" for name, count in counts.items()}
    return {**written, "rounding": "" if exact else ", to the nearest person"}


def _arithmetic(given: Screening) -> dict[str, str]:
    prevalence, sensitivity = given.prevalence, given.sensitivity
    found, *others = _possible(given)
    unaffected = float(1 - Fraction(repr(prevalence)))
    return {
        "prevalence": as_typed(prevalence),
        "sensitivity": as_typed(sensitivity),
        "false_rate": as_typed(given.false_positive_rate),
        "unaffected": as_typed(unaffected)
        if 0 < unaffected < 1
        else chance(unaffected, 0 < prevalence < 1),
        "true_share": chance(prevalence * sensitivity, found and any(others), figures=6),
    }


def _sentence(given: Screening, result: DiagnosticResult) -> str:
    ppv = result.ppv
    if ppv is None:
        return "Nobody tests positive, so there is nothing to interpret: the PPV is undefined."
    odds = f", about 1 in {show(1 / ppv, ',')}" if 1e-15 < ppv < 0.1 else ""
    verdict = ": most positives are false alarms" if 0 < ppv < 0.495 else ""
    gap = "; nobody tests negative, so the NPV is undefined" if result.npv is None else ""
    return (
        f"Someone who tests positive has the disease with probability {_percent(given, ppv)}"
        f"{odds}{verdict}{gap}."
    )


def _accurate_test(prevalence: float) -> dict[str, float]:
    return {"prevalence": prevalence, "sensitivity": 0.95, "false_positive_rate": 0.01}


EXPLORER = Explorer(
    name="diagnostic",
    title="Screening for a disease",
    summary="What a positive test means, given how rare the disease is.",
    position=20,
    parameters=Screening,
    result=DiagnosticResult,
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
