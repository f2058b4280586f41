"""Number formats for an explorer's sentences, labels and boxes."""

import math
import re
from decimal import Decimal
from fractions import Fraction

from studyguide.expressions import show, show_uncertain

UNDEFINED = "undefined"
_TRAILING_ZEROS = re.compile(r"\.0+\b|(\.[0-9]*[1-9])0+\b")


def up_to_figures(value: float, figures: int, unit: str = "") -> str:
    """At most that many significant figures: 0.95, not 0.950000. `unit` may be "%"."""
    return _TRAILING_ZEROS.sub(r"\1", show(value, f"{figures}{unit}"))


def as_typed(value: float, unit: str = "") -> str:
    """A parameter with every digit that was typed, but rounded if it is one such as 1/96."""
    text = f"{100 * value if unit else value:.15g}"
    if _runs_on(text):
        whole_digits = Decimal(text).adjusted() + 1
        return up_to_figures(value, max(6, whole_digits + 2), unit)
    if 0.001 <= value <= 0.999 or 1 <= value < 1e12:  # needs no power of ten, and is not nearly 1
        return text + unit
    return up_to_figures(value, 15, unit)


def exact(value: float) -> str:
    """Text that reads back as the same float, in a box or in code: 0.3, 12, 1e-07 or 1/96."""
    text = repr(value).removesuffix(".0")
    if _runs_on(text):
        fraction = Fraction(value).limit_denominator(max(10_000, round(min(1 / abs(value), 1e12))))
        if float(fraction) == value:
            return str(fraction)
    # Python turns to powers of ten sooner than the script that writes the same box does.
    return f"{Decimal(text):f}" if 1e-6 <= abs(value) < 1e-4 else text


def _runs_on(numeral: str) -> bool:
    """Whether it has more decimals than anyone types, as the result of a division does."""
    if len(numeral) <= 12:
        return False
    _, digits, exponent = Decimal(numeral).as_tuple()
    return len(digits) > 12 and int(exponent) < -6


def chance(value: float, uncertain: bool, figures: int = 4, unit: str = "") -> str:
    """Format a probability. One that is `uncertain` never shows as 0 or 1, even if its float is."""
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
