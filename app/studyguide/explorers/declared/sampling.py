"""Choosing the points of a curve whose shape is not known in advance."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from studyguide.explorers.view import Span, plotted
from studyguide.probability.reals import Array

_POINTS = 201
_ROUNDS = 4
_MOST_SPLIT = 24  # intervals in one round, which bounds the work for a wildly oscillating curve
_STEEP = 0.1  # of the curve's whole height, within one interval
_EIGHTHS = np.arange(1, 8) / 8


class Sample(NamedTuple):
    """The points of one series."""

    x: Array
    y: Array
    """NaN leaves a gap."""
    spread: Span
    """The heights that the vertical axis should show."""

    @property
    def drawn(self) -> bool:
        return bool(np.isfinite(self.y).any())


def even_grid(span: Span, points: int) -> Array:
    """Evenly spaced points, rounded so that 0.3 is exactly 0.3 and a pole there is seen as one."""
    return np.clip(plotted(np.linspace(*span, points), (span[1] - span[0]) / 1e6), *span)


def spread_of(y: Array) -> Span:
    """The range of the values, widened to include zero."""
    return float(np.nanmin(y, initial=0)), float(np.nanmax(y, initial=0))


def joined(lines: Iterable[Array]) -> Array:
    """Several lines' coordinates as one trace's, with a gap after each."""
    return np.concatenate([np.empty(0), *(np.append(line, np.nan) for line in lines)])


def sample_curve(height: Callable[[Array], Array], span: Span) -> Sample:
    """An even grid, made finer where the curve is steep, so that a narrow peak has its true top.

    An interval that stays steep however finely it is split holds a jump or a pole. The line breaks
    there, and the heights found near it don't stretch the axis.
    """
    x = even_grid(span, _POINTS)
    y = height(x)
    if np.isnan(y[:-1] + y[1:]).all():  # isolated points, as a mass function gives, draw no line
        return Sample(x, np.full_like(x, np.nan), (0.0, 0.0))
    coarse = y
    for _ in range(_ROUNDS):
        steep = _steep(y)
        if not 0 < len(steep) <= _MOST_SPLIT:
            return Sample(x, y, spread_of(y))
        extra = (x[steep, None] + np.diff(x)[steep, None] * _EIGHTHS).ravel()
        places = np.repeat(steep + 1, len(_EIGHTHS))
        x, y = np.insert(x, places, extra), np.insert(y, places, height(extra))
    breaks = _steep(y)
    spread = spread_of(y)
    if len(breaks) and np.ptp(spread) > 2 * np.ptp(spread_of(coarse)):  # still climbing: a pole
        spread = spread_of(np.nanquantile(coarse, [0.02, 0.98]))
    return Sample(np.insert(x, breaks + 1, x[breaks]), np.insert(y, breaks + 1, np.nan), spread)


def _steep(y: Array) -> NDArray[np.intp]:
    low, high = spread_of(y)
    return np.flatnonzero(np.abs(np.diff(y)) > _STEEP * (high - low))
