"""The textbook formulas in 60-digit arithmetic, sharing no code or method with the product."""

import math

import mpmath
import pytest

mp = mpmath.mp.clone()
mp.dps = 60


def close(expected):
    """Equal to the accuracy that the API promises. None matches only None."""
    return None if expected is None else pytest.approx(float(expected), rel=1e-9, abs=1e-300)


def binomial_mass(m, n, mu):
    return mp.binomial(n, m) * mp.mpf(mu) ** m * (1 - mp.mpf(mu)) ** (n - m)


def beta_density(x, a, b):
    x, a, b = mp.mpf(x), mp.mpf(a), mp.mpf(b)
    return x ** (a - 1) * (1 - x) ** (b - 1) / mp.beta(a, b)


def beta_tails(x, a, b):
    """P(X ≤ x) and P(X > x)."""
    x, a, b = mp.mpf(x), mp.mpf(a), mp.mpf(b)
    if not 0 < x < 1:
        return (0, 1) if x <= 0 else (1, 0)
    front = beta_density(x, a, b) * x * (1 - x)
    if x < (a + 1) / (a + b + 2):
        below = front / (a * _continued_fraction(x, a, b))
        return below, 1 - below
    above = front / (b * _continued_fraction(1 - x, b, a))
    return 1 - above, above


def _continued_fraction(x, a, b):
    """The incomplete beta function's, by Lentz's method: mpmath's own stalls on large shapes."""
    value, c, d, k = mp.one, mp.one, mp.zero, 0
    while True:
        before = value
        odd = -(a + k) * (a + b + k) * x / ((a + 2 * k) * (a + 2 * k + 1))
        k += 1
        even = k * (b - k) * x / ((a + 2 * k - 1) * (a + 2 * k))
        for term in (odd, even):
            c, d = 1 + term / c, 1 / (1 + term * d)
            value *= c * d
        if abs(value / before - 1) < 1e-25:
            return value


def is_beta_quantile(x, tail, a, b, *, upper=False):
    """Whether the point with `tail` below it (or above it) is within 1e-9 of x, relatively."""
    margin = max(x * 1e-9, 1e-300)
    left, right = (beta_tails(mp.mpf(x) + offset, a, b)[upper] for offset in (-margin, margin))
    return math.isfinite(x) and min(left, right) <= tail <= max(left, right)
