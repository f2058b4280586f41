"""The distribution of t = log(X / (1 − X)) for a Beta X, from which Student's t and F follow.

Log odds keep their digits at both ends, where X itself would round to 0 or 1.
"""

import math

import numpy as np
from scipy import special

from studyguide.probability import beta
from studyguide.probability.inversion import suits_table, tabulated
from studyguide.probability.reals import Array, Pointwise
from studyguide.probability.saddle_point import log_beta_kernel

_FAR = 600.0  # beyond which a tail is its leading term, e^(at) / (a B(a, b))


def log_density(t: Array, a: Array, b: Array) -> Array:
    a, b, t = np.where(t > 0, b, a), np.where(t > 0, a, b), -np.abs(t)
    far = a * t - special.betaln(a, b)
    return np.where(t < -_FAR, far, log_beta_kernel(a, b, special.expit(t)))


def cdf(t: float, a: float, b: float) -> float:
    """P(T ≤ t). The upper tail is cdf(−t, b, a)."""
    if t < -_FAR:
        return math.exp(a * t - _log_scale(a, b))
    if t > _FAR:
        return -math.expm1(-b * t - _log_scale(b, a))
    nearer_end = 1 / (1 + math.exp(abs(t)))
    return beta.cdf(nearer_end, a, b) if t <= 0 else beta.upper_tail(nearer_end, b, a)


def quantile(p: float, a: float, b: float) -> float:
    if p > 0.5:
        return -quantile(1 - p, b, a)
    if p == 0:
        return -math.inf
    if p <= beta.cdf(0.5, a, b):
        far = (math.log(p) + _log_scale(a, b)) / a
        return far if far < -_FAR else float(special.logit(beta.quantile(p, a, b)))
    far = (math.log1p(-p) + _log_scale(b, a)) / b
    return -far if far < -_FAR else -float(special.logit(beta.upper_quantile(p, b, a)))


def draws(uniforms: Array, a: Array, b: Array) -> Array:
    if not suits_table(uniforms, a, b):
        return Pointwise(quantile)(uniforms, a, b)
    shapes = float(a[0]), float(b[0])
    return tabulated(Pointwise(lambda p: quantile(p, *shapes)), uniforms)


def _log_scale(a: float, b: float) -> float:
    return math.log(a) + float(special.betaln(a, b))
