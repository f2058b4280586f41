"""What an expression is evaluated with, besides its names, and the limits on its cost."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

import numpy as np

from studyguide.expressions.errors import ExpressionError
from studyguide.expressions.vector import Vector
from studyguide.probability.reals import Array

MAX_ITEMS = 100_000
MAX_NUMBERS = 2_000_000  # in one step: a list's items, times the points or repeats that it is for
BUDGET = 1e9
SMALL_BUDGET = 5e7  # for what is computed many times: a problem's values, an answer, a \val
_STEP_COST = 5000

ColumnReader = Callable[[str, str], Vector]


class TooCostlyError(ExpressionError):
    """An expression would take too long, or too much memory."""


@dataclass
class Context:
    seed: int | None = None
    """Fixes the draws of `rnorm` and its like. Without it or `random`, they are refused."""
    random: Random | None = None
    """A problem's source of variants, for `choice` and its like, and in place of a seed."""
    weights: Array | None = None
    """What each point of a chart's axes counts for in an area or a sum."""
    copies: int | None = None
    """Gives every draw a first dimension of this size, for as many curves."""
    read_column: ColumnReader | None = None
    budget: float = BUDGET
    cost: float = 0.0
    """Spent so far, in units of which an addition takes two."""

    def spend(self, numbers: float, each: float = 2) -> None:
        """Account for a step over so many numbers, before it is taken."""
        if numbers > MAX_NUMBERS:
            raise TooCostlyError(
                f"One step would work on {numbers:,.0f} numbers, and the most is {MAX_NUMBERS:,}. "
                "Use a shorter list or fewer draws."
            )
        self.cost += _STEP_COST + numbers * each
        if self.cost > self.budget:
            raise TooCostlyError("This is too much to compute. Use a shorter list or fewer draws.")


def check_length(length: float) -> None:
    if length > MAX_ITEMS:
        raise TooCostlyError(f"A list can have up to {MAX_ITEMS:,} items.")


def trapezoid_weights(points: Array) -> Array:
    """The width that each of the rising `points` stands for, in the area under a curve."""
    halves = np.diff(points) / 2
    return np.asarray(np.append(halves, 0) + np.append(0, halves))
