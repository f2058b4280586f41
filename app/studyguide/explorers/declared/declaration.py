"""A slider chart as its author declared it."""

from collections.abc import Iterator
from dataclasses import dataclass

from studyguide.explorers.declared.series.base import Series, Shadeable
from studyguide.explorers.declared.variables import Axis, ChartVariables, at
from studyguide.explorers.view import Span
from studyguide.expressions import Expression, ExpressionError, find_vals, parse
from studyguide.expressions.errors import unknown


@dataclass(frozen=True)
class Marker:
    label: str
    expression: Expression
    line: int


@dataclass(frozen=True)
class Shade:
    start: Expression
    end: Expression
    under: str  # a series' label; if empty, the first series that can be shaded
    line: int


@dataclass(frozen=True)
class DeclaredPreset:
    """Values for the sliders, offered as a preset."""

    label: str
    values: dict[str, float]
    line: int


@dataclass(frozen=True)
class Text:
    text: str = ""
    line: int = 1


@dataclass(frozen=True)
class Declaration:
    name: Text
    title: Text
    summary: Text
    says: Text
    variables: ChartVariables
    series: list[Series]
    marks: list[Marker]
    shades: list[Shade]
    presets: list[DeclaredPreset]
    seed: int
    vertical_label: str
    vertical_span: Span | None

    @property
    def axis(self) -> Axis:
        """The horizontal axis."""
        return self.variables.axes[0]

    @property
    def discrete(self) -> bool:
        return any(series.discrete for series in self.series)

    @property
    def is_random(self) -> bool:
        return any(expression.is_random for expression, _ in self.expressions())

    def expressions(self) -> Iterator[tuple[Expression, int]]:
        """Every expression, with its line."""
        yield from ((value.expression, value.line) for value in self.variables.values)
        yield from ((each, series.line) for series in self.series for each in series.expressions)
        yield from self.numbers()
        yield from ((each, self.says.line) for each in self.said())

    def numbers(self) -> Iterator[tuple[Expression, int]]:
        """The expressions that give one place on an axis, each with its line."""
        yield from ((mark.expression, mark.line) for mark in self.marks)
        ranges: list[Axis | Shade] = [*self.variables.axes, *self.shades]
        yield from ((end, each.line) for each in ranges for end in (each.start, each.end))

    def said(self) -> list[Expression]:
        with at(self.says.line):
            return [parse(body.partition(":")[0]) for _, _, body in find_vals(self.says.text)]

    def shaded(self, shade: Shade) -> tuple[int, Shadeable]:
        """The series that `shade` lies under, with its index in the chart."""
        able = [(n, each) for n, each in enumerate(self.series) if isinstance(each, Shadeable)]
        if found := [(n, each) for n, each in able if shade.under in ("", each.label)]:
            return found[0]
        if shade.under in ("", *(each.label for each in self.series)):
            raise ExpressionError("Only a curve, bars or a histogram can be shaded.")
        raise unknown("series", shade.under, [each.label for _, each in able])
