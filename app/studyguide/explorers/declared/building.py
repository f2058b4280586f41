"""Turning a declaration into an explorer like any other."""

import math
import re
from collections.abc import Mapping
from functools import lru_cache, partial
from typing import Annotated, Any

import numpy as np
from pydantic import Field, create_model

from studyguide.explorers.catalogue import BUILT_IN, AnyExplorer
from studyguide.explorers.controls import Seed, Slider
from studyguide.explorers.declared import checking, display
from studyguide.explorers.declared.declaration import Declaration, DeclaredPreset
from studyguide.explorers.declared.evaluation import SEED, Evaluation
from studyguide.explorers.declared.plot import Plot, plot
from studyguide.explorers.declared.reading import entries, read_chart
from studyguide.explorers.declared.variables import Data, DeclaredSlider, at
from studyguide.explorers.explorer import Explorer, Panel, Preset, Result
from studyguide.explorers.parameters import Form, ParameterError, Parameters, SeedNumber
from studyguide.explorers.view import Frame, Table, View
from studyguide.expressions import ExpressionError, Vector
from studyguide.expressions.errors import unknown
from studyguide.fingerprints import fingerprint
from studyguide.probability.reals import Array

# The work of one drawing, in the evaluator's units. Its table is allowed as much again.
BUDGET = 2.5e8

_NAME = re.compile(r"[^\W_][\w-]{0,59}")


class SeriesPoints(Result):
    label: str
    x: list[float | None]
    y: list[float | None] = Field(
        description="Null where the expression has no value, and at a break in a curve."
    )


class Plotted(Result):
    values: dict[str, float] = Field(description="The sliders and the named numbers.")
    series: list[SeriesPoints] = Field(
        description="The points of each series as drawn; empty when nothing can be drawn."
    )


def name_of(source: str) -> str:
    """The chart's `name:`, or else its title in lower case and hyphens. Empty if it has neither."""
    texts = {key: text for _, key, text in reversed(list(entries(source)))}
    return texts.get("name") or "-".join(re.findall(r"\w+", texts.get("title", "").lower()))[:60]


def columns_of(source: str) -> dict[tuple[str, str], int]:
    """The file and name of each column of data that the chart reads, and a line that reads it."""
    expressions = read_chart(source).expressions()
    return {column: line for expression, line in expressions for column in expression.columns}


@lru_cache(maxsize=256)
def build(name: str, source: str, data: Data = ()) -> AnyExplorer:
    """The explorer that a chart's source declares.

    Raises ExpressionError, with its line, for a chart that can't be drawn or could be slow.
    """
    chart = read_chart(source)
    with at(chart.name.line):
        _check_name(name)
    live = _LiveChart(chart, data)
    checking.check_defaults(chart, live.usual)
    checking.check_cost(chart, live.evaluate)
    # Attributes are numbered, since an author's names could collide with Pydantic's own.
    fields: dict[str, Any] = {
        f"slider{index}": _field(slider, checking.is_count(chart, slider, live.evaluate))
        for index, slider in enumerate(chart.variables.sliders)
    }
    if chart.is_random:
        fields[SEED] = Annotated[SeedNumber, Seed("Seed")], chart.seed
    model = create_model("ChartParameters", __base__=Parameters, **fields)
    return Explorer(
        name=name,
        title=chart.title.text or name.replace("-", " ").capitalize(),
        summary=chart.summary.text,
        parameters=model,
        result=Plotted,
        compute=live.compute,
        view=live.view,
        table=live.table,
        panels=[
            Panel(partial(display.figure, chart), hover=any(series.bars for series in chart.series))
        ],
        presets=[_preset(preset, Form(model)) for preset in chart.presets],
        heavy=lambda _: True,
        source=source,
        data_revision=fingerprint(*(values.items.tobytes() for _, _, values in data)),
    )


class _LiveChart:
    def __init__(self, chart: Declaration, data: Data) -> None:
        self._chart = chart
        self._data = data
        self._defaults = {slider.name: slider.default for slider in chart.variables.sliders}
        if chart.is_random:
            self._defaults[SEED] = chart.seed
        self.usual = plot(chart, self.evaluate({}))
        # One reply asks for the same plot up to three times: for its result, view and table.
        self._plot = lru_cache(maxsize=2)(self._work_out)

    def evaluate(self, sliders: Mapping[str, float]) -> Evaluation:
        return Evaluation(self._chart.variables, self._data, {**self._defaults, **sliders}, BUDGET)

    def compute(self, parameters: Parameters) -> Plotted:
        if isinstance(drawn := self._plot(parameters), str):
            return Plotted(values=parameters.model_dump(by_alias=True), series=[])
        series = [
            SeriesPoints(label=series.label, x=_with_nulls(sample.x), y=_with_nulls(sample.y))
            for series, sample in zip(self._chart.series, drawn.samples, strict=True)
        ]
        names = drawn.state.names
        numbers = {
            name: float(each) for name, each in names.items() if not isinstance(each, Vector)
        }
        return Plotted(values=numbers, series=series)

    def view(self, parameters: Parameters, _: Plotted) -> View:
        if isinstance(drawn := self._plot(parameters), str):
            axes = display.frame(self._chart, self.usual, self.usual).axes
            return View([Frame({}, axes)], drawn)
        return View([display.frame(self._chart, drawn, self.usual)], drawn.sentence)

    def table(self, parameters: Parameters, _: Plotted) -> Table:
        if isinstance(drawn := self._plot(parameters), str):
            return Table([self._chart.axis.label], [], drawn)
        return display.table(self._chart, drawn.state.afresh())

    def _work_out(self, parameters: Parameters) -> Plot | str:
        """The plot, or a sentence on why there is none."""
        try:
            return plot(self._chart, self.evaluate(parameters.model_dump(by_alias=True)))
        except ExpressionError as error:
            return f"There is nothing to draw with these values. {error.message}"


def _with_nulls(values: Array) -> list[float | None]:
    listed: list[float | None] = values.tolist()
    for index in np.flatnonzero(np.isnan(values)):
        listed[index] = None
    return listed


def _check_name(name: str) -> None:
    if not name:
        raise ExpressionError("The chart needs a “name:” or a “title:” line.")
    if not _NAME.fullmatch(name):
        raise ExpressionError("A chart's name is up to 60 letters, digits and hyphens.")
    if name in BUILT_IN:
        raise ExpressionError(f"“{name}” is a built-in explorer. Give the chart another “name:”.")


def _field(slider: DeclaredSlider, counts: bool) -> tuple[Any, float]:
    start, end = slider.span
    fine = 10.0 ** math.floor(math.log10((end - start) / 50))
    step = 0 if slider.log else slider.step or (1 if counts else fine)
    kind = int if counts else float
    limits = Field(ge=kind(slider.typed[0]), le=kind(slider.typed[1]), alias=slider.name)
    control = Slider(
        slider.label, start, end, step, log=slider.log, role=display.role_named(slider.label)
    )
    return Annotated[kind, limits, control], kind(slider.default)


def _preset(preset: DeclaredPreset, form: Form[Parameters]) -> Preset:
    with at(preset.line):
        for name in sorted(preset.values.keys() - form.by_name.keys()):
            raise unknown("slider", name, form.by_name)
        try:
            values = form.values(form.read(preset.values))
        except ParameterError as error:
            raise ExpressionError(f"In this preset, {error}") from None
    return Preset(preset.label, {name: values[name] for name in preset.values})
