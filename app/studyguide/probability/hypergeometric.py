"""White balls among k drawn from m white and n black: p(x) = C(m, x) C(n, k − x) / C(m + n, k)."""

import math
from functools import lru_cache

import numpy as np

from studyguide.probability import binomial
from studyguide.probability.inversion import Counts
from studyguide.probability.reals import Array, Pointwise, Reals


def mass(x: Array, m: Array, n: Array, k: Array) -> Array:
    """P(X = x), as a ratio of Binomial masses, which do not overflow. NaN if k is over m + n."""
    share = k / np.maximum(m + n, 1)
    ways = binomial.mass(x, m, share) * binomial.mass(k - x, n, share)
    return np.where(k <= m + n, ways / binomial.mass(k, m + n, share), np.nan)


def cdf(x: float, m: float, n: float, k: float) -> float:
    """P(X ≤ x)."""
    counts, below, _ = _tails(m, n, k)
    return float(below[counts.searchsorted(x, "right")])


def upper_tail(x: float, m: float, n: float, k: float) -> float:
    """P(X > x)."""
    counts, _, above = _tails(m, n, k)
    return float(above[counts.searchsorted(x, "right")])


def _cumulants(m: Reals, n: Reals, k: Reals) -> tuple[Reals, Reals, Reals]:
    total = np.maximum(m + n, 1)
    variance = k * m * n / total**2 * np.maximum(total - k, 0) / np.maximum(total - 1, 1)
    return k * m / total, variance, variance * (n - m) / total * (1 - 2 * k / total)


@lru_cache(maxsize=32)
def _tails(m: float, n: float, k: float) -> tuple[Array, Array, Array]:
    """The counts whose probability a float can hold, and running totals from each end."""
    if k > m + n:
        return np.empty(0), np.full(1, np.nan), np.full(1, np.nan)
    mean, variance, _ = _cumulants(m, n, k)
    reach = 40 * math.sqrt(variance) + 400
    low, high = max(0, k - n, math.floor(mean - reach)), min(m, k, math.ceil(mean + reach))
    counts = np.arange(low, high + 1, dtype=float)
    masses = mass(*np.broadcast_arrays(counts, m, n, k))
    below, above = np.cumsum(np.append(0, masses)), np.cumsum(np.append(0, masses[::-1]))
    return counts, below / below[-1], above[::-1] / above[-1]


COUNTS = Counts(
    Pointwise(cdf),
    Pointwise(upper_tail),
    quick_cdf=Pointwise(cdf),
    cumulants=_cumulants,
    largest=lambda m, _, k: np.minimum(m, k),
    smallest=lambda _, n, k: np.maximum(k - n, 0),
)
