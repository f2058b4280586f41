"""The Poisson distribution: p(k) = λ^k e^−λ / k! for k = 0, 1, 2…"""

import numpy as np

from studyguide.probability import gamma
from studyguide.probability.inversion import Counts
from studyguide.probability.reals import Array, Reals
from studyguide.probability.saddle_point import log_gamma_kernel


def mass(k: Reals, rate: Reals) -> Array:
    """P(K = k) for whole k; zero below 0."""
    k = np.asarray(k, dtype=float)
    with np.errstate(all="ignore"):
        inside = np.exp(log_gamma_kernel(k, rate)) / k
    return np.where(k > 0, inside, np.where(k == 0, np.exp(-rate), 0.0))


def cdf(k: Array, rate: Array) -> Array:
    """P(K ≤ k)."""
    return np.where(k < 0, 0.0, gamma.upper_tail(rate, np.floor(k) + 1, 1.0))


def upper_tail(k: Array, rate: Array) -> Array:
    """P(K > k), accurate even where 1 − cdf would round to zero."""
    return np.where(k < 0, 1.0, gamma.cdf(rate, np.floor(k) + 1, 1.0))


COUNTS = Counts(
    cdf,
    upper_tail,
    quick_cdf=cdf,
    cumulants=lambda rate: (rate, rate, rate),
    largest=lambda rate: np.where(rate == 0, 0, np.inf),
)
