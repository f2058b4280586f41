"""The standard Cauchy distribution: p(z) = 1 / (π (1 + z²))."""

import numpy as np

from studyguide.probability.reals import Array


def density(z: Array) -> Array:
    return 1 / (np.pi * (1 + z * z))


def cdf(z: Array) -> Array:
    """P(Z ≤ z), without the cancellation of ½ + arctan(z) / π."""
    return np.asarray(np.arctan2(1, -z) / np.pi)


def quantile(p: Array) -> Array:
    """The z with P(Z ≤ z) = p. For accuracy, the tangent is taken of whichever angle is small."""
    tail = np.minimum(p, 1 - p)
    size = np.where(tail < 0.25, 1 / np.tan(np.pi * tail), np.tan(np.pi * (0.5 - tail)))
    return np.asarray(np.copysign(size, p - 0.5))
