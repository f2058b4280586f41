"""Repeated samples, the interval that each gives, and how often those hold the true μ."""

from bisect import bisect_left
from typing import Annotated, Literal

import plotly.graph_objects as go
from pydantic import Field

from studyguide.explorers import drawing, simulation
from studyguide.explorers.axes import around
from studyguide.explorers.controls import Choice, Seed, Slider
from studyguide.explorers.explorer import Explorer, Panel, Preset, Result
from studyguide.explorers.number_formats import as_typed, chance
from studyguide.explorers.parameters import Level, Parameters, Probability, SeedNumber, Shape
from studyguide.explorers.view import Fact, Frame, Label, Span, Table, View, plotted
from studyguide.expressions import show
from studyguide.messages import counted
from studyguide.probability import binomial, intervals

Method = Literal["credible", "clopper-pearson", "wilson", "wald"]

_NAMES: dict[Method, str] = {
    "credible": "Credible",
    "clopper-pearson": "Clopper–Pearson",
    "wilson": "Wilson",
    "wald": "Wald",
}
_CONFIDENCE = {
    "clopper-pearson": intervals.clopper_pearson,
    "wilson": intervals.wilson,
    "wald": intervals.wald,
}
_SAMPLES = 40


class Study(Parameters):
    method: Annotated[Method, Choice("Interval", {**_NAMES})] = "clopper-pearson"
    mu: Annotated[Probability, Slider("True μ", 0, 1, 0.01, role="ink")] = 0.2
    n: Annotated[
        int, Field(ge=1, le=10_000), Slider("Sample size N", 1, 100, 1, role="likelihood")
    ] = 20
    level: Annotated[Level, Slider("Interval level", 0.5, 0.99, 0.01)] = 0.9
    a: Annotated[Shape, Slider("Prior a (credible only)", 0.1, 20, 0.1, role="prior")] = 1
    b: Annotated[Shape, Slider("Prior b (credible only)", 0.1, 20, 0.1, role="prior")] = 1
    seed: Annotated[SeedNumber, Seed("Seed", "New samples")] = 1


class Coverage(Result):
    coverage: float = Field(
        description="The exact probability that the chosen method's interval holds μ."
    )
    coverages: dict[Method, float] = Field(description="The same for every method.")
    counts: list[int] = Field(description="The number of events in each of 40 simulated samples.")
    intervals: list[tuple[float, float]]
    covered: list[bool]


def compute(given: Study) -> Coverage:
    covering = {method: _covering_counts(given, method) for method in _NAMES}
    coverages = {
        method: binomial.between(counts.start, counts.stop - 1, given.n, given.mu)
        for method, counts in covering.items()
    }
    cumulative = binomial.pmf(given.n, given.mu).cumsum()
    draws = simulation.uniforms(given.seed, _SAMPLES) * cumulative[-1]
    counts = cumulative.searchsorted(draws, side="right").tolist()
    found = {m: _interval(given, given.method, m) for m in set(counts)}
    return Coverage(
        coverage=coverages[given.method],
        coverages=coverages,
        counts=counts,
        intervals=[found[m] for m in counts],
        covered=[m in covering[given.method] for m in counts],
    )


def figure() -> go.Figure:
    return drawing.figure(
        drawing.curve("hits", "accent", line={"width": 2}),
        drawing.curve("misses", "bad", line={"width": 2}),
        drawing.dots("hits-at", "accent", marker={"size": 5, "line": {"width": 0}}),
        drawing.dots("misses-at", "bad", marker={"symbol": "x", "size": 9, "line": {"width": 0}}),
        drawing.rule("truth", "ink", y=(0, _SAMPLES + 1), line={"width": 2}),
        x="Each sample's interval, and its estimate m/N",
        yaxis={"visible": False, "range": (0, _SAMPLES + 5)},
        margin={"l": 14},
    )


def view(given: Study, result: Coverage) -> View:
    hits, name = sum(result.covered), _NAMES[given.method]
    shown = {method: _percent(given, method, each) for method, each in result.coverages.items()}
    return View(
        frames=[_frame(given, result)],
        headline=[
            Fact("Long-run coverage", shown[given.method], "accent"),
            Fact("Held μ here", f"{hits} of {_SAMPLES}"),
        ],
        facts=[Fact(f"{_NAMES[method]} covers", share) for method, share in shown.items()],
        sentence=f"Here {hits} of {_SAMPLES} intervals held μ = {as_typed(given.mu)}; in the long "
        f"run, with {counted(given.n, 'trial')} a sample, {shown[given.method]} of "
        f"{as_typed(given.level, '%')} {name.replace('Credible', 'credible')} intervals do.",
    )


def table(given: Study, result: Coverage) -> Table:
    samples = zip(result.counts, result.intervals, result.covered, strict=True)
    rows = [
        (str(number), str(m), show(low), show(high), "yes" if covered else "no")
        for number, (m, (low, high), covered) in enumerate(samples, 1)
    ]
    return Table(("Sample", "Events m", "From", "To", "Holds μ"), rows)


def _percent(given: Study, method: Method, coverage: float) -> str:
    uncertain = 0 < coverage < 1 or (
        0 < given.mu < 1 and 0 < len(_covering_counts(given, method)) <= given.n
    )
    return chance(coverage, uncertain, figures=3, unit="%")


def _interval(given: Study, method: Method, m: int) -> Span:
    if method == "credible":
        return intervals.credible(given.n, m, given.level, given.a, given.b)
    return _CONFIDENCE[method](given.n, m, given.level)


def _covering_counts(given: Study, method: Method) -> range:
    """The counts whose interval holds μ. For each method they are consecutive."""
    if method == "credible" and given.mu in (0, 1):
        return range(0)  # such an interval never reaches an end, though its float may
    counts, mu = range(given.n + 1), given.mu
    return range(
        bisect_left(counts, True, key=lambda m: _interval(given, method, m)[1] >= mu),
        bisect_left(counts, True, key=lambda m: _interval(given, method, m)[0] > mu),
    )


def _frame(given: Study, result: Coverage) -> Frame:
    start = min(given.mu, *(low for low, _ in result.intervals))
    end = max(given.mu, *(high for _, high in result.intervals))
    window = around(start, end) if given.n > 200 else (min(start, 0), max(end, 1))
    width = window[1] - window[0]
    traces: dict[str, dict[str, object]] = {"truth": {"x": (given.mu, given.mu)}}
    for uid, covered in (("hits", True), ("misses", False)):
        chosen = [at for at in range(_SAMPLES) if result.covered[at] is covered]
        ends = [end for at in chosen for end in (*result.intervals[at], float("nan"))]
        rows = [_SAMPLES - at for at in chosen]
        traces[uid] = {"x": plotted(ends, width), "y": [row for row in rows for _ in range(3)]}
        estimates = [result.counts[at] / given.n for at in chosen]
        traces[f"{uid}-at"] = {"x": plotted(estimates, width), "y": rows}
    misses = _SAMPLES - sum(result.covered)
    corner = window[1] if given.mu - window[0] < width / 2 else window[0]
    return Frame(
        traces,
        {"xaxis": {"range": (window[0] - width / 50, window[1] + width / 50)}},
        [
            Label("True μ", given.mu, _SAMPLES + 1),
            Label(f"✕ {misses} of {_SAMPLES} missed", corner, _SAMPLES + 1, "bad"),
        ],
    )


EXPLORER = Explorer(
    name="coverage",
    title="How often do intervals cover the truth?",
    summary="Repeat a study forty times, and count the intervals that hold the true μ.",
    position=71,
    parameters=Study,
    result=Coverage,
    compute=compute,
    view=view,
    table=table,
    panels=[Panel(figure, drags=["mu"])],
    heavy=lambda given: True,
    presets=[
        Preset("Clopper–Pearson, N = 4", {"method": "clopper-pearson", "n": 4}),
        Preset("Wald, N = 4", {"method": "wald", "n": 4}),
        Preset("Wilson, N = 40", {"method": "wilson", "n": 40}),
        Preset("A fitting prior", {"method": "credible", "n": 4, "a": 4, "b": 11}),
        Preset("A misleading prior", {"method": "credible", "a": 100, "b": 3}),
    ],
)
