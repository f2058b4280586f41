"""Failures before the r-th success: p(k) = C(k + r − 1, k) μ^r (1 − μ)^k. Geometric when r = 1."""

import math

import numpy as np
from scipy.special import betainc

from studyguide.probability import beta
from studyguide.probability.inversion import Counts
from studyguide.probability.reals import Array, Pointwise
from studyguide.probability.saddle_point import log_beta_kernel


def mass(k: Array, r: Array, mu: Array) -> Array:
    inside = np.exp(log_beta_kernel(r, k, mu)) / k
    return np.where(k > 0, inside, np.where(k == 0, mu**r, 0.0))


def cdf(k: float, r: float, mu: float) -> float:
    """P(K ≤ k)."""
    return 0.0 if k < 0 else beta.cdf(mu, r, math.floor(k) + 1)


def upper_tail(k: float, r: float, mu: float) -> float:
    """P(K > k)."""
    return 1.0 if k < 0 else beta.upper_tail(mu, r, math.floor(k) + 1)


def _cumulants(r: Array, mu: Array) -> tuple[Array, Array, Array]:
    mean = r * (1 - mu) / mu
    return mean, mean / mu, mean * (2 - mu) / mu**2


COUNTS = Counts(
    Pointwise(cdf),
    Pointwise(upper_tail),
    quick_cdf=lambda k, r, mu: betainc(r, k + 1, mu),
    cumulants=_cumulants,
    largest=lambda _, mu: np.where(mu == 1, 0, np.inf),
)
