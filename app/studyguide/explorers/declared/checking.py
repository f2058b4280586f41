"""Checks a chart by drawing it: at its starting values, and at the ends of its sliders."""

from collections.abc import Callable, Mapping

from studyguide.explorers.declared import display
from studyguide.explorers.declared.declaration import Declaration
from studyguide.explorers.declared.evaluation import Evaluation, unless_undefined
from studyguide.explorers.declared.plot import Plot, plot, why_undefined, written
from studyguide.explorers.declared.variables import DeclaredSlider, at
from studyguide.expressions import ExpressionError, TooCostlyError, find_vals, show

Evaluate = Callable[[Mapping[str, float]], Evaluation]
"""Starts an evaluation, with these sliders moved from their starting values."""


def check_defaults(chart: Declaration, usual: Plot) -> None:
    """Raise the first error in any part of the chart at its starting values."""
    state = usual.state
    for value in chart.variables.values:
        if value.name not in {*chart.variables.varying, *state.names}:
            with at(value.line):
                state.exact(value.expression, value.name)
    for expression, line in chart.numbers():
        with at(line):
            state.number(expression)
    for series, sample in zip(chart.series, usual.samples, strict=True):
        if not sample.drawn and not series.may_be_blank(state):
            raise why_undefined(state, series)
    with at(chart.says.line):
        for _, _, body in find_vals(chart.says.text):
            written(state, body)


def check_cost(chart: Declaration, evaluate: Evaluate) -> None:
    """Refuse a chart that a student could make too slow to draw.

    Each slider is tried at both ends of what may be typed, and then all at their costlier ends.
    """

    def cost(sliders: Mapping[str, float], with_table: bool = False) -> float:
        try:
            state = evaluate(sliders)
            with unless_undefined():
                plot(chart, state)
                if with_table:
                    display.table(chart, state.afresh())
        except TooCostlyError as error:
            if not (given := ", ".join(f"{name} = {show(at)}" for name, at in sliders.items())):
                raise
            message = f"With {given}, this chart is too much work to draw. {error.message}"
            raise ExpressionError(f"{message} Narrow what the sliders allow.", error.line) from None
        return state.cost

    def costlier_end(slider: DeclaredSlider) -> float:
        return max(reversed(slider.typed), key=lambda end: cost({slider.name: end}))

    cost({slider.name: costlier_end(slider) for slider in chart.variables.sliders}, with_table=True)


def is_count(chart: Declaration, slider: DeclaredSlider, evaluate: Evaluate) -> bool:
    """Whether a slider is a count: declared in whole numbers, and undefined at values between."""
    numbers = (slider.default, *slider.span, *slider.typed, slider.step or 1.0)
    if not all(number.is_integer() for number in numbers):
        return False
    between = slider.default + (0.5 if slider.default < slider.span[1] else -0.5)
    try:
        drawn = plot(chart, evaluate({slider.name: between}))
    except ExpressionError:
        return True
    if drawn.state.names.keys() != evaluate({}).names.keys():  # a named value is undefined there
        return True
    return not all(
        sample.drawn or series.may_be_blank(drawn.state)
        for series, sample in zip(chart.series, drawn.samples, strict=True)
    )
