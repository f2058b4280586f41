"""Student's t distribution: p(x) ∝ (1 + x² / ν)^(−(ν + 1) / 2)."""

import math

import numpy as np
from scipy.special import poch

from studyguide.probability import log_odds
from studyguide.probability.inversion import suits_table, tabulated
from studyguide.probability.reals import Array, Pointwise


def density(x: Array, df: Array) -> Array:
    log_base = np.logaddexp(0, 2 * np.log(np.abs(x)) - np.log(df))
    return np.asarray(poch(df / 2, 0.5) / np.sqrt(df * math.pi) * np.exp(-(df + 1) / 2 * log_base))


def cdf(x: float, df: float) -> float:
    """P(X ≤ x)."""
    if x == 0:
        return 0.5
    tail = log_odds.cdf(math.log(df) - 2 * math.log(abs(x)), df / 2, 0.5) / 2
    return tail if x < 0 else 1 - tail


def upper_tail(x: float, df: float) -> float:
    """P(X > x)."""
    return cdf(-x, df)


def quantile(p: float, df: float) -> float:
    size = np.exp((math.log(df) - log_odds.quantile(2 * min(p, 1 - p), df / 2, 0.5)) / 2)
    return math.copysign(size, p - 0.5)


def draws(uniforms: Array, df: Array) -> Array:
    if not suits_table(uniforms, df):
        return Pointwise(quantile)(uniforms, df)
    return np.sinh(tabulated(Pointwise(lambda p: math.asinh(quantile(p, float(df[0])))), uniforms))
