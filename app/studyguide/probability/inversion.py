"""Inverting distribution functions: the quantiles of counts, and quick quantiles for draws.

A draw is the quantile of a uniform number, so that it moves smoothly as its parameters do. Exact
quantiles are too slow for thousands of draws, so those are read from a table.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import ndtr, ndtri

from studyguide.probability.reals import Array

TABLE_SIZE = 129
_SCORES, _SCORE_STEP = np.linspace(-6.5, 6.5, TABLE_SIZE, retstep=True)  # past any uniform drawn
_COUNTS_IN_TABLE = 400
_SLACK = 1e-12  # so that the quantile of P(X ≤ k) is k, whichever way that was rounded
_ROUNDOFF = 4.5e-16


def tabulated(code: Callable[[Array], Array], uniforms: Array) -> Array:
    """A smooth, rising function of the uniforms, by cubic interpolation in their Normal scores."""
    table = code(ndtr(_SCORES))
    slopes, rises = np.gradient(table, edge_order=2), np.diff(table)
    position = (ndtri(uniforms) - _SCORES[0]) / _SCORE_STEP
    row = position.astype(int)
    t, rise = position - row, rises[row]
    bend = (1 - t) * (slopes[row] - rise) - t * (slopes[row + 1] - rise)
    return np.asarray(table[row] + np.clip(t * (rise + (1 - t) * bend), 0, rise))


def suits_table(uniforms: Array, *parameters: Array) -> bool:
    """Whether the draws are many, and all from one distribution."""
    return uniforms.size > TABLE_SIZE and all((each == each[0]).all() for each in parameters)


@dataclass(frozen=True)
class Counts:
    """A distribution over 0, 1, 2…, whose functions take an array for each parameter."""

    cdf: Callable[..., Array]
    upper_tail: Callable[..., Array]
    quick_cdf: Callable[..., Any]
    """Need not be accurate in the far tails."""
    cumulants: Callable[..., tuple[Any, Any, Any]]
    """The mean, the variance and the third central moment."""
    largest: Callable[..., Any]
    smallest: Callable[..., Any] = lambda *_: 0.0

    def quantile(self, p: Array, *parameters: Array) -> Array:
        """The least k with P(X ≤ k) ≥ p."""

        def reached(k: Array, p: Array, *parameters: Array) -> Any:
            from_below = self.cdf(k, *parameters) >= p * (1 - _SLACK)
            from_above = self.upper_tail(k, *parameters) <= (1 - p) * (1 + _SLACK) + _ROUNDOFF
            return np.where(p <= 0.5, from_below, from_above)

        inside = np.maximum(self._least(reached, p, *parameters), self.smallest(*parameters))
        return np.asarray(np.where(p == 1, self.largest(*parameters), inside))

    def draws(self, uniforms: Array, *parameters: Array) -> Array:
        def reached(k: Array, p: Array, *parameters: Array) -> Any:
            return self.quick_cdf(k, *parameters) >= p

        if not suits_table(uniforms, *parameters):
            return self._least(reached, uniforms, *parameters)
        ends = np.array([uniforms.min(), uniforms.max()])
        low, high = self._least(reached, ends, *(each[:2] for each in parameters))
        # Every count if they are few. Otherwise a spread of them, closest at the low end.
        even = np.linspace(low, high, _COUNTS_IN_TABLE)
        uneven = low - 1 + np.geomspace(1, high - low + 1, _COUNTS_IN_TABLE)
        counts = np.unique(np.rint([even, uneven]))
        below = self.quick_cdf(counts, *(np.full(counts.size, each[0]) for each in parameters))
        return np.asarray(np.ceil(np.interp(uniforms, below, counts)))

    def _least(self, reached: Callable[..., Any], p: Array, *parameters: Array) -> Array:
        """The least count that has `reached` p: doubling steps from a guess, then bisection."""
        low, high = np.full(p.size, -1.0), np.full(p.size, np.inf)
        rows, probe, step = np.arange(p.size), self._guess(p, *parameters), 1.0
        while rows.size:
            hit = reached(probe, p[rows], *(each[rows] for each in parameters))
            below, above = np.where(hit, low[rows], probe), np.where(hit, probe, high[rows])
            low[rows], high[rows] = below, above
            probe = np.clip(np.floor((below + above) / 2), probe - step, probe + step)
            is_open = (below < probe) & (probe < above)
            rows, probe, step = rows[is_open], probe[is_open], 2 * step
        return high

    def _guess(self, p: Array, *parameters: Array) -> Array:
        """The Normal approximation, with Cornish and Fisher's correction for skew."""
        mean, variance, third = self.cumulants(*parameters)
        z = ndtri(p)
        guess = np.rint(mean + np.sqrt(variance) * z + third / variance * (z * z - 1) / 6)
        return np.asarray(np.clip(np.nan_to_num(guess, posinf=0), 0, self.largest(*parameters)))
