"""A slider chart as its author declared it."""

from dataclasses import dataclass

from studyguide.explorers.view import Span
from studyguide.expressions import Expression


@dataclass(frozen=True)
class DeclaredSlider:
    """A slider as it was written, before the details left out are filled in."""

    name: str
    label: str
    default: float
    span: Span
    typed: Span  # what may be typed beside it
    step: float | None
    log: bool
    line: int


@dataclass(frozen=True)
class Axis:
    """The variable that runs along the chart. Its ends may depend on the sliders."""

    name: str
    label: str
    start: Expression
    end: Expression
    line: int


@dataclass(frozen=True)
class ChartExpression:
    """An expression with a label, or, for a named value, with its name."""

    label: str
    expression: Expression
    line: int


@dataclass(frozen=True)
class Series(ChartExpression):
    bars: bool


@dataclass(frozen=True)
class Shade:
    start: Expression
    end: Expression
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
    axis: Axis
    name: Text
    title: Text
    summary: Text
    says: Text
    sliders: list[DeclaredSlider]
    values: list[ChartExpression]
    series: list[Series]
    marks: list[ChartExpression]
    presets: list[DeclaredPreset]
    shade: Shade | None
    vertical_label: str
    vertical_span: Span | None

    @property
    def varying(self) -> set[str]:
        """The names whose values change along the axis."""
        names = {self.axis.name}
        for value in self.values:
            if value.expression.uses(names):
                names.add(value.label)
        return names

    @property
    def has_bars(self) -> bool:
        return any(series.bars for series in self.series)
