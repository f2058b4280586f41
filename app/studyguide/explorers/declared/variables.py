"""A chart's variables as its author declared them: sliders, axes and named values."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property

from studyguide.explorers.view import Span
from studyguide.expressions import Expression, ExpressionError, Vector

Data = tuple[tuple[str, str, Vector], ...]
"""The file, name and numbers of each `column(…)` that a chart reads."""


@contextmanager
def at(line: int) -> Iterator[None]:
    """Place any error at this line of the declaration."""
    try:
        yield
    except ExpressionError as error:
        error.line = line
        raise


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
    """A variable that runs along the chart, or up it. Its ends may depend on the sliders."""

    name: str
    label: str
    start: Expression
    end: Expression
    line: int


@dataclass(frozen=True)
class NamedValue:
    name: str
    expression: Expression
    line: int


@dataclass(frozen=True)
class ChartVariables:
    sliders: list[DeclaredSlider]
    axes: list[Axis]  # the horizontal one, and then the vertical one if there is one
    values: list[NamedValue]

    def depending_on(self, *names: str) -> set[str]:
        """These names, and the named values that are computed from them."""
        found = set(names)
        for value in self.values:
            if value.expression.uses(found):
                found.add(value.name)
        return found

    def needed_by(self, expression: Expression) -> list[NamedValue]:
        """The named values that `expression` is computed from, in order."""
        defined = {value.name for value in self.values}
        needed = set(expression.uses(defined))
        for value in reversed(self.values):
            if value.name in needed:
                needed.update(value.expression.uses(defined))
        return [value for value in self.values if value.name in needed]

    @cached_property
    def varying(self) -> set[str]:
        """The names whose values change along an axis."""
        return self.depending_on(*(axis.name for axis in self.axes))

    @cached_property
    def random(self) -> set[str]:
        """The named values that depend on a random draw."""
        return self.depending_on(*(each.name for each in self.values if each.expression.is_random))
