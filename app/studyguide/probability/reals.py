"""The types that numbers travel in."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Reals = float | Array


class Interval(NamedTuple):
    low: float
    high: float
