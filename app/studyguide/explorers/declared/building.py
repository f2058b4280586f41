"""Turning a declaration into an explorer like any other."""

import math
import re
from functools import lru_cache, partial
from typing import Annotated, Any

from pydantic import Field, create_model

from studyguide.explorers.catalogue import BUILT_IN, AnyExplorer
from studyguide.explorers.controls import Slider
from studyguide.explorers.declared import display
from studyguide.explorers.declared.declaration import Declaration, DeclaredPreset, DeclaredSlider
from studyguide.explorers.declared.plot import Plot, plot, why_undefined
from studyguide.explorers.declared.reading import at, entries, read_chart
from studyguide.explorers.explorer import Explorer, Panel, Preset, Result
from studyguide.explorers.parameters import Form, ParameterError, Parameters
from studyguide.explorers.view import Frame, Table, View
from studyguide.expressions import ExpressionError, expand, find_vals
from studyguide.expressions.errors import unknown

_NAME = re.compile(r"[^\W_][\w-]{0,59}")


class Points(Result):
    label: str
    x: list[float]
    y: list[float | None] = Field(
        description="Null where the expression has no value, and at a break in a curve."
    )


class Plotted(Result):
    values: dict[str, float] = Field(description="The sliders and the named values.")
    series: list[Points] = Field(
        description="One for each curve or set of bars; empty when nothing can be drawn."
    )


def name_of(source: str) -> str:
    """The chart's `name:`, or else its title in lower case and hyphens. Empty if it has neither."""
    texts = {key: text for _, key, text in reversed(list(entries(source)))}
    return texts.get("name") or "-".join(re.findall(r"\w+", texts.get("title", "").lower()))[:60]


@lru_cache(maxsize=256)
def build(name: str, source: str) -> AnyExplorer:
    """Raises ExpressionError, with its line, for a chart that can't be drawn at its defaults."""
    chart = read_chart(source)
    with at(chart.name.line):
        _check_name(name)
    defaults = {slider.name: slider.default for slider in chart.sliders}
    usual = plot(chart, defaults)
    _check_defaults(chart, usual)
    # Attributes are numbered, since an author's names could collide with Pydantic's own.
    fields: dict[str, Any] = {
        f"slider{index}": _field(slider, _counts(chart, slider, defaults))
        for index, slider in enumerate(chart.sliders)
    }
    model = create_model("ChartParameters", __base__=Parameters, **fields)
    live = _LiveChart(chart, usual)
    return Explorer(
        name=name,
        title=chart.title.text or name.replace("-", " ").capitalize(),
        summary=chart.summary.text,
        parameters=model,
        result=Plotted,
        compute=live.compute,
        view=live.view,
        table=live.table,
        panels=[Panel(partial(display.figure, chart), hover=chart.has_bars)],
        presets=[_preset(preset, Form(model)) for preset in chart.presets],
        heavy=lambda _: True,
        source=source,
    )


class _LiveChart:
    def __init__(self, chart: Declaration, usual: Plot) -> None:
        self._chart = chart
        self._usual = usual
        # One reply asks for the same plot up to three times: for its result, view and table.
        self._plot = lru_cache(maxsize=2)(self._work_out)

    def compute(self, parameters: Parameters) -> Plotted:
        if isinstance(drawn := self._plot(parameters), str):
            return Plotted(values=parameters.model_dump(by_alias=True), series=[])
        series = [
            Points(
                label=series.label,
                x=sample.x.tolist(),
                y=[None if math.isnan(y) else y for y in sample.y.tolist()],
            )
            for series, sample in zip(self._chart.series, drawn.samples, strict=True)
        ]
        return Plotted(values=drawn.names, series=series)

    def view(self, parameters: Parameters, _: Plotted) -> View:
        if isinstance(drawn := self._plot(parameters), str):
            axes = display.frame(self._chart, self._usual, self._usual).axes
            return View([Frame({}, axes)], drawn)
        frame = display.frame(self._chart, drawn, self._usual)
        return View([frame], display.sentence(self._chart, drawn))

    def table(self, parameters: Parameters, _: Plotted) -> Table:
        if isinstance(drawn := self._plot(parameters), str):
            return Table([self._chart.axis.label], [], drawn)
        return display.table(self._chart, drawn)

    def _work_out(self, parameters: Parameters) -> Plot | str:
        """The plot, or a sentence on why there is none."""
        try:
            return plot(self._chart, parameters.model_dump(by_alias=True))
        except ExpressionError as error:
            return f"There is nothing to draw with these values. {error.message}"


def _check_name(name: str) -> None:
    if not name:
        raise ExpressionError("The chart needs a “name:” or a “title:” line.")
    if not _NAME.fullmatch(name):
        raise ExpressionError("A chart's name is up to 60 letters, digits and hyphens.")
    if name in BUILT_IN:
        raise ExpressionError(f"“{name}” is a built-in explorer. Give the chart another “name:”.")


def _check_defaults(chart: Declaration, usual: Plot) -> None:
    """Raise the first error in any part of the chart at its starting values."""
    fixed = [value for value in chart.values if value.label not in chart.varying]
    singles = [(each.expression, each.line) for each in (*fixed, *chart.marks)]
    if shade := chart.shade:
        singles += [(shade.start, shade.line), (shade.end, shade.line)]
    for expression, line in singles:
        with at(line):
            expression(usual.names)
    for series, sample in zip(chart.series, usual.samples, strict=True):
        if not sample.drawn:
            raise why_undefined(chart, series, usual.names, sample)
    with at(chart.says.line):
        for _, _, body in find_vals(chart.says.text):
            expand(body, usual.names)


def _counts(chart: Declaration, slider: DeclaredSlider, defaults: dict[str, float]) -> bool:
    """Whether a slider is a count: declared in whole numbers, with no chart at values between."""
    numbers = (slider.default, *slider.span, *slider.typed, slider.step or 1.0)
    if not all(number.is_integer() for number in numbers):
        return False
    between = slider.default + (0.5 if slider.default < slider.span[1] else -0.5)
    try:
        return not all(
            each.drawn for each in plot(chart, defaults | {slider.name: between}).samples
        )
    except ExpressionError:
        return True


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
