"""Axis ranges that end on round numbers, so that small changes leave a chart's frame alone."""

import math
from bisect import bisect_left

from studyguide.explorers.view import Span

_ROUND = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10)


def round_up(value: float) -> float:
    """The first round number at or above `value`; 1 if that is not a positive, finite number."""
    if not 1e-300 < value < 1e300:
        return 1.0
    power = math.floor(math.log10(value))
    leading = _ROUND[bisect_left(_ROUND, value / 10.0**power, hi=len(_ROUND) - 1)]
    return float(f"{leading}e{power}")


def up_to(peak: float) -> Span:
    """An axis range from zero to above `peak`, with room for a label."""
    return 0.0, round_up(1.15 * peak)


def around(low: float, high: float, steps: int = 2) -> Span:
    """A range that holds `low` to `high`, ending on round numbers. More `steps` fit it closer."""
    step = 10.0 ** math.floor(math.log10(round_up((high - low) / steps)))
    start, end = math.floor(low / step), math.ceil(high / step)
    return start * step, max(end, start + 1) * step
