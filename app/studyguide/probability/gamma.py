"""The gamma distribution: p(x) = rate^shape x^(shape−1) e^(−rate·x) / Γ(shape) for x ≥ 0."""

import sys

import numpy as np
from numpy.typing import NDArray
from scipy import special

from studyguide.probability.inversion import suits_table, tabulated
from studyguide.probability.reals import Array, Reals
from studyguide.probability.saddle_point import log_gamma_kernel

_LARGE_SHAPE = 1e4
_NEWTON_STEPS = 4
_NODES, _WEIGHTS = np.polynomial.laguerre.laggauss(24)


def density(x: Reals, shape: Reals, rate: Reals) -> Array:
    """Zero below 0, and infinite at 0 when the shape is below 1."""
    x = np.asarray(x, dtype=float)
    with np.errstate(all="ignore"):
        inside = np.exp(log_gamma_kernel(shape, rate * x) - np.log(x))
        at_zero = rate * np.power(0.0, shape - 1)
    return np.where(x > 0, inside, np.where(x == 0, at_zero, 0.0))


def cdf(x: Array, shape: Array, rate: Reals) -> Array:
    """P(X ≤ x)."""
    x = rate * np.maximum(x, 0)
    below = np.asarray(special.gammainc(shape, x))
    if (far := _is_far_below(x, shape)).any():
        below[far] = np.exp(log_gamma_kernel(shape[far], x[far])) * _tail_ratio(x[far], shape[far])
    return below


def upper_tail(x: Array, shape: Array, rate: Reals) -> Array:
    """P(X > x), accurate even where 1 − cdf would round to zero."""
    above = np.asarray(special.gammaincc(shape, rate * np.maximum(x, 0)))
    if (far := _is_far_below(rate * x, shape)).any():
        above[far] = 1 - cdf((rate * x)[far], shape[far], 1.0)
    return above


def quantile(p: Array, shape: Array, rate: Reals) -> Array:
    x = special.gammaincinv(shape, p)
    if (far := _is_far_below(x, shape)).any():
        for _ in range(_NEWTON_STEPS):  # on log P, as a function of log x
            ratio = _tail_ratio(x[far], shape[far])
            excess = log_gamma_kernel(shape[far], x[far]) + np.log(ratio) - np.log(p[far])
            x[far] *= np.exp(-excess * ratio)
    return np.asarray(x / rate)


def draws(uniforms: Array, shape: Array, rate: Reals) -> Array:
    def log_quantiles(p: Array) -> Array:
        return np.log(np.maximum(quantile(p, np.full(p.size, shape[0]), 1.0), sys.float_info.min))

    if not suits_table(uniforms, shape):
        return quantile(uniforms, shape, rate)
    return np.asarray(np.exp(tabulated(log_quantiles, uniforms)) / rate)


def _is_far_below(x: Array, shape: Array) -> NDArray[np.bool_]:
    """Where SciPy cuts its series short: gammainc(5.379e8, 5.3774e8) is under half the truth."""
    return np.asarray((shape > _LARGE_SHAPE) & (x > 0) & (x < shape - 4 * np.sqrt(shape)))


def _tail_ratio(x: Array, shape: Array) -> Array:
    """P(X ≤ x) over x p(x), far below the mean, where the density falls almost exponentially."""
    gap = shape - x
    s = _NODES[:, np.newaxis] / gap
    return np.asarray(_WEIGHTS @ np.exp(-x * (np.expm1(-s) + s)) / gap)
