"""Numbers as they read in an explorer's sentences and labels."""

import math
import re

from studyguide.expressions import show, show_uncertain

UNDEFINED = "undefined"
_TRAILING_ZEROS = re.compile(r"\.0+\b|(\.[0-9]*[1-9])0+\b")


def up_to_figures(value: float, figures: int, unit: str = "") -> str:
    """At most that many significant figures: 0.95, not 0.950000. `unit` may be "%"."""
    return _TRAILING_ZEROS.sub(r"\1", show(value, f"{figures}{unit}"))


def as_typed(value: float, unit: str = "") -> str:
    """A parameter, with every digit that the student gave."""
    scaled = 100 * value if unit else value
    if 0.001 <= value <= 0.999 or 1 <= value < 1e12:  # the usual case, ten times sooner
        return f"{scaled:.15g}{unit}"
    return up_to_figures(value, 15, unit)


def chance(value: float, uncertain: bool, figures: int = 4, unit: str = "") -> str:
    """A probability that reads as 0 or 1 exactly when it is not `uncertain`, whatever its float."""
    if not uncertain:
        return show(round(value), unit)
    if 1e-300 < value < 1:
        return up_to_figures(value, figures, unit)
    return show_uncertain(round(value), unit)


def or_undefined(value: float | None, format: str = "") -> str:
    return UNDEFINED if value is None else show(value, format)


def resolving(low: float, high: float) -> str:
    """A format with enough figures to tell apart the ends of an interval, and points within it."""
    size = max(abs(low), abs(high))
    if not 0 < high - low < size / 100:
        return ""
    return str(min(2 + math.ceil(math.log10(size / (high - low))), 15))
