"""How a parameter is set on the page. One of these annotates each field of a parameter model."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Literal

# Each role is a colour variable of the theme.
Role = Literal[
    "prior", "likelihood", "posterior", "evidence", "accent", "ink", "muted", "good", "bad", "warn"
]


@dataclass(frozen=True)
class Control:
    kind: ClassVar[str]
    label: str


@dataclass(frozen=True)
class Slider(Control):
    """A slider from `start` to `end`. The field's own limits say what may be typed beside it."""

    kind = "slider"
    start: float
    end: float
    step: float = 0  # a log slider has none: it stops at round numbers
    log: bool = False
    role: Role | None = None
    at_most: str | None = None  # the parameter at which this slider ends, as m ends at N
    below: str | None = None  # a parameter that this one pushes along rather than passes
    plays: bool = False  # offer buttons that advance it, by one step or steadily


@dataclass(frozen=True)
class Choice(Control):
    """One of a few words, for a `Literal` field. `options` gives each word's caption."""

    kind = "choice"
    options: Mapping[str, str]
    # Dependent defaults: for each word, the defaults that other parameters have under it.
    defaults: Mapping[str, Mapping[str, float]] = field(default_factory=dict)

    def __hash__(self) -> int:  # typing caches annotations by hash
        return hash((self.label, *self.options.items()))


@dataclass(frozen=True)
class Switch(Control):
    kind = "switch"


@dataclass(frozen=True)
class Seed(Control):
    """The seed of a simulation, with a button that moves on to the next one."""

    kind = "seed"
    again: str = "Draw again"


@dataclass(frozen=True)
class Answers(Control):
    """A string of 0s and 1s, shown as a row of no/yes toggles."""

    kind = "answers"
    most: int


@dataclass(frozen=True)
class OnBoard(Control):
    """A parameter whose input is part of the explorer's own board, such as a table's cell."""

    kind = "on-board"
