"""The Poisson distribution: p(k) = λ^k e^−λ / k! for k = 0, 1, 2…"""

import math

import numpy as np
from scipy.special import pdtr
from scipy.special.cython_special import gammainc, gammaincc

from studyguide.probability.inversion import Counts
from studyguide.probability.reals import Array, Pointwise, Reals
from studyguide.probability.saddle_point import log_gamma_kernel


def mass(k: Reals, rate: Reals) -> Array:
    """P(K = k) for whole k; zero below 0."""
    k = np.asarray(k, dtype=float)
    with np.errstate(all="ignore"):
        inside = np.exp(log_gamma_kernel(k, rate)) / k
    return np.where(k > 0, inside, np.where(k == 0, np.exp(-rate), 0.0))


def cdf(k: float, rate: float) -> float:
    """P(K ≤ k)."""
    return 0.0 if k < 0 else float(gammaincc(math.floor(k) + 1, rate))


def upper_tail(k: float, rate: float) -> float:
    """P(K > k), accurate even where 1 − cdf would round to zero."""
    return 1.0 if k < 0 else float(gammainc(math.floor(k) + 1, rate))


COUNTS = Counts(
    Pointwise(cdf),
    Pointwise(upper_tail),
    quick_cdf=pdtr,
    cumulants=lambda rate: (rate, rate, rate),
    largest=lambda rate: np.where(rate == 0, 0, np.inf),
)
