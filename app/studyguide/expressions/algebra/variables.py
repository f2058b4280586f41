"""The variables of a formula, their ranges, and the points at which formulas are compared."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np

from studyguide.expressions.algebra.symbols import Symbol
from studyguide.expressions.errors import ExpressionError
from studyguide.expressions.expression import Expression, parse
from studyguide.expressions.syntax import MAX_LENGTH, NAME
from studyguide.probability.reals import Array

MAX_VARIABLES = 12

_POINTS_OF_EACH_SORT = 48
_RANGE = re.compile(rf"({NAME}) from (.+?) to (.+?)(?: step (.+))?")
_NEXT_RANGE = re.compile(rf"[,;] ?(?:and )?(?={NAME} from )")
_EXAMPLE = "such as “N from 2 to 30 step 1, mu from 0 to 1”"


@dataclass(frozen=True)
class TrialPoints:
    """Each variable's value at every point."""

    columns: Mapping[str, Array]
    continuous: frozenset[str]

    def __len__(self) -> int:
        return len(next(iter(self.columns.values())))

    def at(self, index: int) -> dict[str, float]:
        return {name: float(column[index]) for name, column in self.columns.items()}

    def nudged(self, *, off_steps: bool) -> "TrialPoints":
        """Each point moved a hair towards the middle, to find the limit at a 0/0."""
        columns = dict(self.columns)
        for place, (name, column) in enumerate(self.columns.items()):
            if off_steps or name in self.continuous:
                # At different rates, so that two variables that were equal no longer are.
                columns[name] = column + (column.mean() - column) * 1e-6 * (1 + place / 7)
        return TrialPoints(columns, self.continuous)


@dataclass(frozen=True)
class Range:
    name: str
    low: Expression
    high: Expression
    step: Expression | None

    def place(self, shares: Array, known: Mapping[str, Array | float]) -> Array:
        """The values that lie those shares of the way along. NaN where the range is empty."""
        low, high = self.low.over(known), self.high.over(known)
        width = np.where(np.isfinite(high - low) & (high >= low), high - low, np.nan)
        if self.step is None:
            return np.where(shares == 1, high + 0 * width, low + shares * width)
        step = self.step.over(known)
        if np.any(step <= 0):
            raise ExpressionError(f"The step of “{self.name}” must be above 0.")
        steps = np.floor(width / step + 1e-9)
        return np.asarray(low + step * np.minimum(np.floor(shares * (steps + 1)), steps))


@dataclass(frozen=True)
class Variables:
    ranges: tuple[Range, ...]

    @classmethod
    def parse(cls, text: str) -> "Variables":
        """Read `N from 2 to 30 step 1, m from 1 to N - 1 step 1, mu from 0 to 1`."""
        if len(text) > MAX_LENGTH:
            raise ExpressionError(f"The variables can take at most {MAX_LENGTH:,} characters.")
        parts = _NEXT_RANGE.split(" ".join(text.split()).rstrip(",."))
        if len(parts) > MAX_VARIABLES:
            raise ExpressionError(f"A formula can have at most {MAX_VARIABLES} variables.")
        ranges = tuple(map(_read_range, parts))
        declared: dict[Symbol, str] = {}
        for each in ranges:
            if twin := declared.get(Symbol.named(each.name)):
                also = "" if twin == each.name else f", once as “{twin}”"
                raise ExpressionError(f"The variable “{each.name}” is declared twice{also}.")
            declared[Symbol.named(each.name)] = each.name
        return cls(ranges)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(each.name for each in self.ranges)

    def sample(self, values: Mapping[str, float]) -> TrialPoints:
        """The same points every time. A variable hides a value of the same name."""
        known = {name: value for name, value in values.items() if name not in self.names}
        columns: dict[str, Array] = {}
        for each, shares in zip(self.ranges, _shares(len(self.ranges)), strict=True):
            self._check_order(each, set(self.names) - columns.keys())
            with np.errstate(all="ignore"):
                column = each.place(shares, {**known, **columns})
            if np.isnan(column).all():
                raise ExpressionError(
                    f"“{each.name}” has no values from {each.low.source} to {each.high.source}. "
                    "Both ends must be numbers, with the lower one first."
                )
            columns[each.name] = column
        inside = np.isfinite(list(columns.values())).all(axis=0)
        if not inside.any():
            raise ExpressionError("No values of the variables lie in all their ranges at once.")
        continuous = frozenset(each.name for each in self.ranges if each.step is None)
        return TrialPoints({name: column[inside] for name, column in columns.items()}, continuous)

    @staticmethod
    def _check_order(each: Range, later: set[str]) -> None:
        for end in (each.low, each.high, each.step):
            if end and (used := end.uses(later)):
                raise ExpressionError(
                    f"The range of “{each.name}” uses “{used[0]}”, but it can use only the "
                    "variables that are declared before it."
                )


def _read_range(text: str) -> Range:
    found = _RANGE.fullmatch(text)
    if not found or text.count(" from ") > 1:
        problem = f"“{text}” is not a range. " if text else ""
        raise ExpressionError(f"{problem}Give each variable one, with commas between, {_EXAMPLE}.")
    name, low, high, step = found.groups()
    try:
        return Range(name, parse(low), parse(high), parse(step) if step else None)
    except ExpressionError as error:
        raise ExpressionError(f"In the range of “{name}”: {error}") from error


@cache
def _shares(variables: int) -> Array:
    """A row for each variable, of numbers from 0 to 1: even spreads, then edges and corners."""
    random = np.random.default_rng(0)
    size = _POINTS_OF_EACH_SORT

    def spread() -> Array:
        slots = random.permuted(np.tile(np.arange(size), (variables, 1)), axis=1)
        return np.asarray((slots + random.random((variables, size))) / size)

    corners = (np.arange(min(2**variables, size)) >> np.arange(variables)[:, np.newaxis]) & 1
    if 2**variables > size:
        corners = np.hstack([corners[:, :1], 1 - corners[:, :1], spread().round()])
    # In a wide range, what tells N from N + 1 is near the low end.
    low = 10 ** (-5 * spread() ** 2)
    edges = np.where(spread() < 0.4, spread().round(), spread())
    return np.hstack([spread(), spread(), low, edges, corners], dtype=float)
