"""The types that numbers travel in."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Reals = float | Array


class Interval(NamedTuple):
    low: float
    high: float


@dataclass(frozen=True)
class Pointwise:
    """Lifts a function of floats to a function of flat arrays, as `np.vectorize` does slowly."""

    code: Callable[..., float]

    def __call__(self, *arrays: Array) -> Array:
        return np.array(list(map(self.code, *(each.tolist() for each in arrays))), float)
