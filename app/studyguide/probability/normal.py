"""The Normal distribution: p(x) = exp(−z² / 2) / (σ √(2π)), where z = (x − mean) / σ."""

import math

import numpy as np
from scipy.special.cython_special import erfinv, ndtr, ndtri

from studyguide.probability.reals import Array, Reals


def density(x: Reals, mean: Reals = 0.0, sd: Reals = 1.0) -> Array:
    z = (x - mean) / sd
    return np.asarray(np.exp(-z * z / 2) / (sd * math.sqrt(math.tau)))


def cdf(x: float, mean: float = 0.0, sd: float = 1.0) -> float:
    """P(X ≤ x)."""
    return float(ndtr((x - mean) / sd))


def upper_tail(x: float, mean: float = 0.0, sd: float = 1.0) -> float:
    """P(X > x), accurate even where 1 − cdf would round to zero."""
    return float(ndtr((mean - x) / sd))


def quantile(p: float, mean: float = 0.0, sd: float = 1.0) -> float:
    return mean + sd * float(ndtri(p))


def critical_value(level: float) -> float:
    """The z with P(−z ≤ Z ≤ z) = level."""
    return math.sqrt(2) * float(erfinv(float(level)))
