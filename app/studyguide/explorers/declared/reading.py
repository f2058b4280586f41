"""Reading a whole declaration, and checking that its parts fit together."""

import re
from collections.abc import Iterator

from studyguide.explorers.declared import lines
from studyguide.explorers.declared.declaration import (
    Declaration,
    DeclaredPreset,
    Marker,
    Shade,
    Text,
)
from studyguide.explorers.declared.evaluation import SEED
from studyguide.explorers.declared.series import KINDS
from studyguide.explorers.declared.series.base import Series
from studyguide.explorers.declared.variables import (
    Axis,
    ChartVariables,
    DeclaredSlider,
    NamedValue,
    at,
)
from studyguide.explorers.view import Span
from studyguide.expressions import Expression, ExpressionError
from studyguide.expressions.errors import unknown
from studyguide.fields import read_fields, word_of

MAX_LENGTH = 5000
MAX_SLIDERS = 8
MAX_SERIES = 6

_TEXTS = ("name", "title", "summary", "says")
_ONCE = (*_TEXTS, "vertical", "seed")
KEYS = (*_ONCE, *KINDS, "shade", "mark", "preset")
_COUNTED_KEY = re.compile(r"(\w+ [0-9]+) ?[:：]")


def entries(source: str) -> Iterator[tuple[int, str, str]]:
    """The number, key (if any) and text of each line that is not blank or a comment."""
    tidy = "\n".join(" ".join(line.split()) for line in source.split("\n"))
    for field in read_fields(tidy, _key_of):
        # A key is for its own line only; the lines below it are variables.
        for index, text in enumerate(field.lines):
            if field.name and index == 0:
                yield field.row + 1, field.name, text
            elif text and not text.startswith("#"):
                yield field.row + index + 1, "", text


def _key_of(label: str) -> str:
    """The key of a label such as `curve:` or `curves 20:`."""
    counted = _COUNTED_KEY.fullmatch(label)
    return counted[1].lower() if counted else word_of(label)


def read_chart(source: str) -> Declaration:
    if len(source) > MAX_LENGTH:
        raise ExpressionError(f"A chart can be at most {MAX_LENGTH:,} characters long.")
    draft = _Draft()
    for number, key, text in entries(source):
        with at(number):
            draft.add(key, text, number)
    chart = draft.finish()
    _check_axes(chart)
    _check_names(chart)
    for shade in chart.shades:
        with at(shade.line):
            chart.shaded(shade)
    return chart


class _Draft:
    def __init__(self) -> None:
        self.keys: set[str] = set()
        self.texts = dict.fromkeys(_TEXTS, Text())
        self.sliders: list[DeclaredSlider] = []
        self.axes: list[Axis] = []
        self.values: list[NamedValue] = []
        self.series: list[Series] = []
        self.marks: list[Marker] = []
        self.shades: list[Shade] = []
        self.presets: list[DeclaredPreset] = []
        self.seed = 1
        self.vertical: tuple[str, Span | None] = ("", None)

    def add(self, key: str, text: str, line: int) -> None:
        if key in _ONCE and key in self.keys:
            raise ExpressionError(f"A chart has only one “{key}:” line.")
        self.keys.add(key)
        word, _, count = key.partition(" ")
        match key:
            case "":
                self.add_variable(lines.variable(text, line))
            case "name" | "title" | "summary" | "says":
                self.texts[key] = Text(text, line)
            case "mark":
                self.marks.append(lines.mark(text, line))
            case "shade":
                self.shades.append(lines.shade(text, line))
            case "preset":
                self.presets.append(lines.preset(text, line))
            case "seed":
                self.seed = lines.seed(text)
            case "vertical":
                self.vertical = lines.vertical(text)
            case _ if word in KINDS:
                self.series.append(lines.series(KINDS[word], count, text, line))
            case _:
                raise unknown("key", key, KEYS, f"A chart can have {', '.join(KEYS)}.")
        if len(self.sliders) > MAX_SLIDERS:
            raise ExpressionError(f"A chart can have at most {MAX_SLIDERS} sliders.")
        if len(self.series) > MAX_SERIES:
            raise ExpressionError(f"A chart can have at most {MAX_SERIES} series.")
        if max(len(self.marks), len(self.shades)) > MAX_SERIES:
            raise ExpressionError(f"A chart can have at most {MAX_SERIES} “{key}:” lines.")

    def add_variable(self, variable: DeclaredSlider | Axis | NamedValue) -> None:
        if isinstance(variable, DeclaredSlider):
            self.sliders.append(variable)
        elif isinstance(variable, Axis):
            self.axes.append(variable)
        else:
            self.values.append(variable)

    def finish(self) -> Declaration:
        if not self.axes:
            raise ExpressionError("The chart needs a horizontal axis, such as “x from 0 to 1”.")
        if not self.series:
            raise ExpressionError(
                "The chart needs a “curve:”, “bars:” or “points:” line, or another series."
            )
        return Declaration(
            **self.texts,
            variables=ChartVariables(self.sliders, self.axes, self.values),
            series=self.series,
            marks=self.marks,
            shades=self.shades,
            presets=self.presets,
            seed=self.seed,
            vertical_label=self.vertical[0],
            vertical_span=self.vertical[1],
        )


def _check_axes(chart: Declaration) -> None:
    """Refuse too many axes or too few. A spare one is usually a slider that lacks a value."""
    axes = chart.variables.axes
    if spare := axes[2 if any(series.in_plane for series in chart.series) else 1 :]:
        raise ExpressionError(
            f"The horizontal axis is already {chart.axis.name}. For a slider, give a starting "
            f"value: “{spare[0].name} = {spare[0].start.source} from …”.",
            spare[0].line,
        )
    if len(axes) == 2 and chart.vertical_span:
        message = f"{axes[1].name} is the vertical axis, so leave out the “vertical:” line."
        raise ExpressionError(message, axes[1].line)
    for series in chart.series:
        if series.axes > len(axes):
            message = "This needs a second axis, for the vertical, such as “y from 0 to 1”."
            raise ExpressionError(message, series.line)


def _check_names(chart: Declaration) -> None:
    """Each name is defined once, and varies only along the axes that its use allows."""
    variables = chart.variables
    known: set[str] = set()

    def define(name: str, line: int) -> None:
        if name in known:
            raise ExpressionError(f"“{name}” is defined twice.", line)
        if name == SEED and chart.is_random:
            message = "A chart that draws at random has a seed already. To set it, write “seed: 7”."
            raise ExpressionError(message, line)
        known.add(name)

    def use(expression: Expression, line: int, axes: int = 0) -> None:
        with at(line):
            expression.check_names(known)
        barred = variables.depending_on(*(axis.name for axis in variables.axes[axes:]))
        if names := expression.uses(barred):
            axis = "vertical axis" if axes else "axis"
            message = f"“{names[0]}” changes along the {axis}, so it has no single value here."
            raise ExpressionError(message, line)

    declared: list[DeclaredSlider | Axis] = [*variables.sliders, *variables.axes]
    for variable in declared:
        define(variable.name, variable.line)
    for value in variables.values:
        with at(value.line):
            value.expression.check_names(known)
        define(value.name, value.line)
    for series in chart.series:
        for expression in series.expressions:
            use(expression, series.line, series.axes)
    for expression, line in chart.numbers():
        use(expression, line)
    for expression in chart.said():
        use(expression, chart.says.line)
