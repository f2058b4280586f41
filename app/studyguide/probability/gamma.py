"""The gamma distribution: p(x) = rate^shape x^(shape−1) e^(−rate·x) / Γ(shape) for x ≥ 0."""

import numpy as np

from studyguide.probability.reals import Array, Reals
from studyguide.probability.saddle_point import log_gamma_kernel


def density(x: Reals, shape: Reals, rate: Reals) -> Array:
    """Zero below 0, and infinite at 0 when the shape is below 1."""
    x = np.asarray(x, dtype=float)
    with np.errstate(all="ignore"):
        inside = np.exp(log_gamma_kernel(shape, rate * x) - np.log(x))
        at_zero = rate * np.power(0.0, shape - 1)
    return np.where(x > 0, inside, np.where(x == 0, at_zero, 0.0))
