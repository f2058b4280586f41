"""Entropy, cross-entropy and KL divergence of Bernoulli distributions, in nats."""

import math

import numpy as np
from scipy.special import xlog1py, xlogy

from studyguide.probability.reals import Array, Reals

NATS_PER_BIT = math.log(2)


def cross_entropy(p: Reals, q: Reals) -> Array:
    """−p log q − (1 − p) log(1 − q), taking 0 log 0 = 0. Infinite if q rules out what p allows."""
    return np.asarray(np.abs(xlogy(p, q) + xlog1py(1 - p, -q)))


def entropy(p: Reals) -> Array:
    return cross_entropy(p, p)


def divergence(p: float, q: float) -> float:
    """KL(p ‖ q), accurate even when q is so near p that H(p, q) − H(p) would be rounding noise."""
    return _excess(p, q, q - p) + _excess(1 - p, 1 - q, p - q)


def _excess(p: float, q: float, gap: float) -> float:
    """p log(p/q) + gap, where gap = q − p. Never negative, and the two outcomes' gaps cancel."""
    if p == 0:
        return gap
    if q == 0:
        return math.inf
    if abs(gap) < p / 10:
        return p * sum((-gap / p) ** k / k for k in range(2, 18))
    return p * (math.log(p) - math.log(q)) + gap
