"""Reading a whole declaration, and checking that its parts fit together."""

from collections.abc import Iterator
from contextlib import contextmanager

from studyguide.explorers.declared import lines
from studyguide.explorers.declared.declaration import (
    Axis,
    ChartExpression,
    Declaration,
    DeclaredPreset,
    DeclaredSlider,
    Series,
    Shade,
    Text,
)
from studyguide.explorers.view import Span
from studyguide.expressions import Expression, ExpressionError, find_vals, parse
from studyguide.expressions.errors import unknown
from studyguide.fields import read_fields, word_of

MAX_LENGTH = 5000
MAX_CALLS = 40
MAX_SLIDERS = 8
MAX_SERIES = 6

_TEXTS = ("name", "title", "summary", "says")
_ONCE = (*_TEXTS, "shade", "vertical")
KEYS = (*_ONCE, "curve", "bars", "mark", "preset")


@contextmanager
def at(line: int) -> Iterator[None]:
    """Place any error at this line of the declaration."""
    try:
        yield
    except ExpressionError as error:
        raise ExpressionError(error.message, line) from None


def entries(source: str) -> Iterator[tuple[int, str, str]]:
    """The number, key (if any) and text of each line that is not blank or a comment."""
    tidy = "\n".join(" ".join(line.split()) for line in source.split("\n"))
    for field in read_fields(tidy, word_of):
        # A key is for its own line only; the lines below it are variables.
        for index, text in enumerate(field.lines):
            if field.name and index == 0:
                yield field.row + 1, field.name, text
            elif text and not text.startswith("#"):
                yield field.row + index + 1, "", text


def read_chart(source: str) -> Declaration:
    if len(source) > MAX_LENGTH:
        raise ExpressionError(f"A chart can be at most {MAX_LENGTH:,} characters long.")
    draft = _Draft()
    for number, key, text in entries(source):
        with at(number):
            draft.add(key, text, number)
    chart = draft.finish()
    _check_names(chart)
    return chart


class _Draft:
    def __init__(self) -> None:
        self.keys: set[str] = set()
        self.texts = dict.fromkeys(_TEXTS, Text())
        self.axis: Axis | None = None
        self.sliders: list[DeclaredSlider] = []
        self.values: list[ChartExpression] = []
        self.series: list[Series] = []
        self.marks: list[ChartExpression] = []
        self.presets: list[DeclaredPreset] = []
        self.shade: Shade | None = None
        self.vertical: tuple[str, Span | None] = ("", None)

    def add(self, key: str, text: str, line: int) -> None:
        if key in _ONCE and key in self.keys:
            raise ExpressionError(f"A chart has only one “{key}:” line.")
        self.keys.add(key)
        match key:
            case "":
                self.add_variable(lines.variable(text, line))
            case "name" | "title" | "summary" | "says":
                self.texts[key] = Text(text, line)
            case "curve" | "bars":
                self.series.append(lines.series(text, line, bars=key == "bars"))
            case "mark":
                self.marks.append(lines.mark(text, line))
            case "preset":
                self.presets.append(lines.preset(text, line))
            case "shade":
                self.shade = lines.shade(text, line)
            case "vertical":
                self.vertical = lines.vertical(text)
            case _:
                raise unknown("key", key, KEYS)
        if len(self.sliders) > MAX_SLIDERS:
            raise ExpressionError(f"A chart can have at most {MAX_SLIDERS} sliders.")
        if max(len(self.series), len(self.marks)) > MAX_SERIES:
            raise ExpressionError(f"A chart can have at most {MAX_SERIES} “{key}:” lines.")

    def add_variable(self, variable: DeclaredSlider | Axis | ChartExpression) -> None:
        if isinstance(variable, DeclaredSlider):
            self.sliders.append(variable)
        elif isinstance(variable, ChartExpression):
            self.values.append(variable)
        elif self.axis is None:
            self.axis = variable
        else:
            raise ExpressionError(
                f"The horizontal axis is already {self.axis.name}. For a slider, give a starting "
                f"value: “{variable.name} = {variable.start.source} from …”."
            )

    def finish(self) -> Declaration:
        if self.axis is None:
            raise ExpressionError("The chart needs a horizontal axis, such as “x from 0 to 1”.")
        if not self.series:
            raise ExpressionError("The chart needs a “curve:” or a “bars:” line.")
        return Declaration(
            axis=self.axis,
            **self.texts,
            sliders=self.sliders,
            values=self.values,
            series=self.series,
            marks=self.marks,
            presets=self.presets,
            shade=self.shade,
            vertical_label=self.vertical[0],
            vertical_span=self.vertical[1],
        )


def _check_names(chart: Declaration) -> None:
    """Each name is defined once, and only what is plotted varies along the axis."""
    known: set[str] = set()
    varying = chart.varying
    calls = 0

    def define(name: str, line: int) -> None:
        if name in known:
            raise ExpressionError(f"“{name}” is defined twice.", line)
        known.add(name)

    def use(expression: Expression, line: int, *, may_vary: bool = False) -> None:
        nonlocal calls
        with at(line):
            expression.check_names(known)
        if not may_vary and (names := expression.uses(varying)):
            message = f"“{names[0]}” changes along the axis, so it has no single value here."
            raise ExpressionError(message, line)
        if (calls := calls + expression.calls) > MAX_CALLS:
            raise ExpressionError(f"A chart can make at most {MAX_CALLS} function calls.", line)

    variables: list[DeclaredSlider | Axis] = [*chart.sliders, chart.axis]
    for variable in variables:
        define(variable.name, variable.line)
    for value in chart.values:
        use(value.expression, value.line, may_vary=True)
        define(value.label, value.line)
    for series in chart.series:
        use(series.expression, series.line, may_vary=True)
    for mark in chart.marks:
        use(mark.expression, mark.line)
    ranges: list[Axis | Shade] = [chart.axis, chart.shade] if chart.shade else [chart.axis]
    for ranged in ranges:
        use(ranged.start, ranged.line)
        use(ranged.end, ranged.line)
    for _, _, body in find_vals(chart.says.text):
        with at(chart.says.line):
            use(parse(body.partition(":")[0]), chart.says.line)
