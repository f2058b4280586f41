"""Where to sample a Beta density so that a few points draw it well, whatever its shapes."""

import math
from functools import cache

import numpy as np

from studyguide.probability import beta
from studyguide.probability.reals import Array

_REACH = 4.5  # standard deviations either side of the mean
_BELOW_ONE = math.nextafter(1, 0)


def curve(a: float, b: float, points: int = 81) -> tuple[Array, Array, float]:
    """The x, y and height of a line from 0 to 1. An infinite end repeats its very tall neighbour.

    Between the ends, the points are evenly spaced in arcsin √x. On that scale every Beta has a
    spread of about 1 / (2 √(a + b)), so they follow a narrow peak, and they crowd towards 0 and 1,
    where a U shape climbs.
    """
    centre = math.atan2(math.sqrt(a), math.sqrt(b))
    reach = _REACH / (2 * math.sqrt(a + b))
    first, last = max(centre - reach, 0.0), min(centre + reach, math.pi / 2)
    x = np.square(np.sin(_weights(points).dot((first, last))))
    x[-2] = x[-1] = min(x.item(-1), _BELOW_ONE)
    # The plain formula is quicker than `beta.density`, and at worst good to five figures.
    log_scale = math.lgamma(a + b) - math.lgamma(a) - math.lgamma(b)
    y: Array = np.exp((a - 1) * np.log(x) + (b - 1) * np.log1p(-x) + log_scale)
    x[0], x[-1] = 0.0, 1.0
    if a >= 1:
        y[0] = b if a == 1 else 0.0
    if b >= 1:
        y[-1] = a if b == 1 else 0.0
    return x, y, _height(a, b, log_scale)


def _height(a: float, b: float, log_scale: float) -> float:
    """How tall an axis must be: the peak, or for an unbounded density enough to show its climb."""
    if a < 1 and b < 1:
        return 3.0
    if a < 1 or b < 1:
        return 2.0 + max(a, b)
    if a == 1 or b == 1:
        return float(max(a, b))
    peak = min(beta.mode(a, b) or 0.5, _BELOW_ONE)
    return math.exp((a - 1) * math.log(peak) + (b - 1) * math.log1p(-peak) + log_scale)


@cache
def _weights(points: int) -> Array:
    """Each point as a mixture of the first and the last."""
    fractions = np.linspace(0, 1, points)
    # Just short of the ends, where the density may be infinite.
    fractions[0] = fractions[1] / 30
    fractions[-1] = 1 - fractions[0]
    fractions = np.pad(fractions, 1, mode="edge")  # a spare place for each end
    return np.column_stack((1 - fractions, fractions))
