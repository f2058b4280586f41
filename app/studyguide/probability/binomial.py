"""The Binomial distribution: p(m) = C(n, m) μ^m (1 − μ)^(n−m) for m = 0…n."""

import math

import numpy as np
from scipy.special import betainc, xlog1py

from studyguide.probability import beta
from studyguide.probability.inversion import Counts
from studyguide.probability.reals import Array, Pointwise, Reals
from studyguide.probability.saddle_point import log_beta_kernel


def mass(m: Reals, n: Reals, mu: Reals) -> Array:
    """P(M = m) for whole m; zero outside 0…n."""
    m = np.asarray(m, dtype=float)
    rest = np.asarray(n - m)
    with np.errstate(all="ignore"):
        inside = np.exp(log_beta_kernel(m, rest, mu)) * n / (m * rest)
        none, every = np.exp(xlog1py(n, -mu)), np.power(mu, n, dtype=float)
    elsewhere = np.where(m == 0, none, np.where(rest == 0, every, 0.0))
    return np.where((m > 0) & (rest > 0), inside, elsewhere)


def pmf(n: int, mu: float) -> Array:
    """The probabilities of all n + 1 counts."""
    return mass(np.arange(n + 1.0), n, mu)


def mean(n: int, mu: float) -> float:
    return n * mu


def variance(n: int, mu: float) -> float:
    return n * mu * (1 - mu)


def modes(n: int, mu: float) -> tuple[int, ...]:
    """The most probable count, or the two that tie when (n + 1)μ is a whole number from 1 to n."""
    turn = (n + 1) * mu
    if 1 <= round(turn) <= n and math.isclose(turn, round(turn), rel_tol=1e-12):
        return round(turn) - 1, round(turn)
    return (min(math.floor(turn), n),)


def cdf(m: float, n: float, mu: float) -> float:
    """P(M ≤ m)."""
    m = math.floor(m)
    return 0.0 if m < 0 else 1.0 if m >= n else beta.upper_tail(mu, m + 1, n - m)


def upper_tail(m: float, n: float, mu: float) -> float:
    """P(M > m), accurate even where 1 − cdf would round to zero."""
    m = math.floor(m)
    return 1.0 if m < 0 else 0.0 if m >= n else beta.cdf(mu, m + 1, n - m)


def between(low: int, high: int, n: int, mu: float) -> float:
    """P(low ≤ M ≤ high), measured from whichever end loses fewer digits."""
    if high < low:
        return 0.0
    if (below := cdf(low - 1, n, mu)) < 0.5:
        return cdf(high, n, mu) - below
    return upper_tail(low - 1, n, mu) - upper_tail(high, n, mu)


def mle(n: int, m: int) -> float | None:
    """The sample proportion, or None when there are no trials."""
    return m / n if n else None


def _cumulants(n: Array, mu: Array) -> tuple[Array, Array, Array]:
    spread = n * mu * (1 - mu)
    return n * mu, spread, spread * (1 - 2 * mu)


COUNTS = Counts(
    Pointwise(cdf),
    Pointwise(upper_tail),
    quick_cdf=lambda m, n, mu: np.where(m < n, betainc(n - m, m + 1, 1 - mu), 1.0),
    cumulants=_cumulants,
    largest=lambda n, _: n,
)
