"""The F distribution: df1 X / df2 is the odds of a Beta(df1 / 2, df2 / 2) variable."""

import math

import numpy as np

from studyguide.probability import log_odds
from studyguide.probability.reals import Array


def density(x: Array, df1: Array, df2: Array) -> Array:
    log_x = np.log(x)
    inside = np.exp(log_odds.log_density(log_x + np.log(df1 / df2), df1 / 2, df2 / 2) - log_x)
    return np.where(x > 0, inside, np.where(x == 0, np.power(0.0, df1 / 2 - 1), 0.0))


def cdf(x: float, df1: float, df2: float) -> float:
    """P(X ≤ x)."""
    return log_odds.cdf(math.log(x) + math.log(df1 / df2), df1 / 2, df2 / 2) if x > 0 else 0.0


def upper_tail(x: float, df1: float, df2: float) -> float:
    """P(X > x)."""
    return log_odds.cdf(math.log(df2 / df1) - math.log(x), df2 / 2, df1 / 2) if x > 0 else 1.0


def quantile(p: float, df1: float, df2: float) -> float:
    return float(np.exp(log_odds.quantile(p, df1 / 2, df2 / 2)) * df2 / df1)


def draws(uniforms: Array, df1: Array, df2: Array) -> Array:
    return np.asarray(np.exp(log_odds.draws(uniforms, df1 / 2, df2 / 2)) * df2 / df1)
