"""The Beta distribution: p(x) = x^(a−1) (1 − x)^(b−1) / B(a, b) on [0, 1]."""

import math
import sys
from collections.abc import Callable

import numpy as np
from scipy.special.cython_special import betainc, betaincc, betainccinv, betaincinv

from studyguide.probability.reals import Array, Interval, Reals
from studyguide.probability.saddle_point import log_beta_kernel

_QUANTILE_TOLERANCE = 1e-10
_SHORT_TAIL = 0.004
_SLIVER = 1e-3  # of the tail that it is cut from


def posterior(a: float, b: float, n: float, m: float) -> tuple[float, float]:
    """The shapes after m events in n trials."""
    # The counts go first: in (b + n) − m, a large n rounds a small b away.
    return a + m, b + (n - m)


def mean(a: float, b: float) -> float:
    return a / (a + b)


def mode(a: float, b: float) -> float | None:
    """The highest point, or None when the density is flat or U-shaped."""
    if a > 1 and b > 1:
        return (a - 1) / ((a - 1) + (b - 1))
    if a == b == 1 or (a < 1 and b < 1):
        return None
    return 0.0 if a < b else 1.0


def density(x: Reals, a: Reals, b: Reals) -> Array:
    """Zero outside [0, 1], and infinite at an end whose shape is below 1."""
    x = np.asarray(x, dtype=float)
    with np.errstate(all="ignore"):
        inside = np.exp(log_beta_kernel(a, b, x) - np.log(x * (1 - x)))
        at_zero, at_one = b * np.power(0.0, a - 1), a * np.power(0.0, b - 1)
    elsewhere = np.where(x == 0, at_zero, np.where(x == 1, at_one, 0.0))
    return np.where((x > 0) & (x < 1), inside, elsewhere)


def cdf(x: float, a: float, b: float) -> float:
    """P(X ≤ x)."""
    return _below(min(max(float(x), 0.0), 1.0), float(a), float(b))


def upper_tail(x: float, a: float, b: float) -> float:
    """P(X > x), accurate even where 1 − cdf would round to zero."""
    return _above(min(max(float(x), 0.0), 1.0), float(a), float(b))


def _below(x: float, a: float, b: float) -> float:
    return 1 - betaincc(a, b, x) if _betainc_drifts(x, a, b) else betainc(a, b, x)


def _above(x: float, a: float, b: float) -> float:
    # betainc is quicker than betaincc, and a long tail loses little by subtraction.
    if not _betainc_drifts(x, a, b) and (above := 1 - betainc(a, b, x)) > _SHORT_TAIL:
        return above
    return betaincc(a, b, x)


def _betainc_drifts(x: float, a: float, b: float) -> bool:
    """Where SciPy's betainc may keep only eight digits, though its complement keeps them all.

    Above the mean it can raise a rounded 1 − x to the power b, and for shapes of ½ it takes an
    arcsine near 1.
    """
    return (b > 1000 or a == b == 0.5) and x * (a + b) > a


def between(low: float, high: float, a: float, b: float) -> float:
    """P(low ≤ X ≤ high), measured from whichever end loses fewer digits."""
    if high <= low:
        return 0.0
    if (below := cdf(low, a, b)) < 0.5:
        outer, inner = cdf(high, a, b), below
    else:
        outer, inner = upper_tail(low, a, b), upper_tail(high, a, b)
    if outer - inner >= outer * _SLIVER:
        return outer - inner
    # Subtracting would cancel, but across so thin a slice the density is easy to integrate.
    if low > 0.5:
        low, high, a, b = 1 - high, 1 - low, b, a
    nodes, weights = np.polynomial.legendre.leggauss(16)
    half = (high - low) / 2
    return half * float(weights @ density(low + half * (1 + nodes), a, b))


def quantile(p: float, a: float, b: float) -> float:
    """The x with P(X ≤ x) = p; 0 when that x is too small for a float."""
    if p > 0.5:
        return upper_quantile(1 - p, a, b)
    if p == 0:
        return 0.0
    a, b = float(a), float(b)
    return _verified(betaincinv(a, b, float(p)), lambda x: _below(x, a, b) >= p)


def upper_quantile(tail: float, a: float, b: float) -> float:
    """The x with P(X > x) = tail."""
    if tail == 0:
        return 1.0
    a, b = float(a), float(b)
    return _verified(betainccinv(a, b, float(tail)), lambda x: _above(x, a, b) <= tail)


def median(a: float, b: float) -> float:
    return 0.5 if a == b else quantile(0.5, a, b)


def interval(a: float, b: float, level: float) -> Interval:
    """The equal-tailed interval that holds the given probability."""
    tail = (1 - level) / 2
    low, high = quantile(tail, a, b), upper_quantile(tail, a, b)
    # At a vanishing level both ends are the median, and rounding may cross them.
    return Interval(min(low, high), high)


def _verified(guess: float, reached: Callable[[float], bool]) -> float:
    """The least x that has `reached` the quantile: SciPy's guess, if it passes, else by bisection.

    SciPy's inverse is silently wrong in places: betaincinv(1000, 9090, 0.95) is 0.2508, not 0.1040.
    """
    margin = guess * _QUANTILE_TOLERANCE
    low, high = sys.float_info.min, 1.0
    if low < guess <= high and reached(min(guess + margin, high)) and not reached(guess - margin):
        return guess
    if reached(low):
        return 0.0
    # Geometric steps, since the answer may lie anywhere among 308 powers of ten.
    while low < (middle := math.sqrt(low) * math.sqrt(high)) < high:
        low, high = (low, middle) if reached(middle) else (middle, high)
    return high
