"""The gamma distribution: p(x) = rate^shape x^(shape−1) e^(−rate·x) / Γ(shape) for x ≥ 0."""

import math
import sys

import numpy as np
from scipy import special

from studyguide.probability.inversion import suits_table, tabulated
from studyguide.probability.reals import Array, Reals
from studyguide.probability.saddle_point import log_gamma_kernel


def density(x: Reals, shape: Reals, rate: Reals) -> Array:
    """Zero below 0, and infinite at 0 when the shape is below 1."""
    x = np.asarray(x, dtype=float)
    with np.errstate(all="ignore"):
        inside = np.exp(log_gamma_kernel(shape, rate * x) - np.log(x))
        at_zero = rate * np.power(0.0, shape - 1)
    return np.where(x > 0, inside, np.where(x == 0, at_zero, 0.0))


def cdf(x: Array, shape: Reals, rate: Reals) -> Array:
    """P(X ≤ x)."""
    return np.asarray(special.gammainc(shape, rate * np.maximum(x, 0)))


def upper_tail(x: Array, shape: Reals, rate: Reals) -> Array:
    """P(X > x), accurate even where 1 − cdf would round to zero."""
    return np.asarray(special.gammaincc(shape, rate * np.maximum(x, 0)))


def quantile(p: Reals, shape: Reals, rate: Reals) -> Array:
    return np.asarray(special.gammaincinv(shape, p) / rate)


def draws(uniforms: Array, shape: Array, rate: Reals) -> Array:
    def log_quantile(score: float) -> float:
        return math.log(max(special.gammaincinv(shape[0], special.ndtr(score)), sys.float_info.min))

    if not suits_table(uniforms, shape):
        return quantile(uniforms, shape, rate)
    return np.asarray(np.exp(tabulated(log_quantile, uniforms)) / rate)
