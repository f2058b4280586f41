"""Writing a number for a reader.

Whatever the format, rounding never turns a small number into 0, nor a probability just short of
certainty into 1 or 100%: digits are added until the difference shows.
"""

import math
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from studyguide.expressions.errors import ExpressionError
from studyguide.expressions.vector import Named, Vector

_FORMAT = re.compile(r"(,)?(?:\.([0-9]{1,2})|([1-9][0-9]?))?([%e])?")
_DEFAULT_FIGURES = 4
_MAX_DIGITS = 15
_PLAIN_EXPONENTS = range(-6, 15)  # outside these, a number is written with a power of ten
_MAX_DENOMINATOR = 10**6
_LONGEST_LIST = 30  # that is shown whole
_START_OF_LIST = 5
_BY_HAND = Context(prec=400, rounding=ROUND_HALF_UP)
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class _Style(NamedTuple):
    thousands: bool
    places: int | None
    figures: int | None
    percent: bool
    scientific: bool


def show(value: Named, format: str = "", tex: bool = False) -> str:
    """`value` as text or TeX.

    With no format: four significant figures without trailing zeros, and every digit before the
    point. Otherwise `3` (significant figures), `.3` (decimal places), `%`, `3%`, `.1%`,
    `,` (a whole number with thousands separators), `,.2`, `e` or `2e` (× 10^k), or `frac`.
    """
    if isinstance(value, Vector):
        return _listed(value, format, tex)
    if not format and (0.0001 <= value < 0.9999 or 1 <= value < 9999):
        # A fast path for sliders. Python rounds as the rest does, unless the value is on a half.
        text = f"{value:.4g}"
        if text == f"{value * (1 + 1e-12):.4g}":
            return text
    format = format.strip()
    style = _read_style("" if format == "frac" else format)
    if math.isnan(value):
        return r"\text{undefined}" if tex else "undefined"
    sign = "" if value >= 0 else "-" if tex else "−"
    size = abs(float(value))
    if math.isinf(size):
        return sign + (r"\infty" if tex else "∞")
    if format == "frac":
        return sign + _fraction(size, tex)
    unit = "" if not style.percent else r"\%" if tex else "%"
    return sign + _write(_rounded(size, style), style, tex) + unit


def show_uncertain(probability: float, format: str = "") -> str:
    """Format a probability strictly between 0 and 1. A float of 1 is shown as “almost 1”."""
    if 0 < probability < 1:
        return show(probability, format)
    return f"almost {show(round(probability), '%' if '%' in format else '')}"


def settled(value: float) -> float:
    """Round a value within noise of ±1 to it, or `show` would keep 0.7 + 0.2 + 0.1 short of 1."""
    return math.copysign(1, value) if abs(abs(value) - 1) < 5e-14 else value


def _listed(values: Vector, format: str, tex: bool) -> str:
    """The items between commas. A long list shows its start and its end."""
    is_long = len(values) > _LONGEST_LIST
    items = values.items[[*range(_START_OF_LIST), -1]] if is_long else values.items
    shown = [show(settled(item), format, tex) for item in items.tolist()]
    if is_long:
        shown.insert(-1, r"\ldots" if tex else "…")
    separator = (";" if "," in format else ",") + (r"\ " if tex else " ")
    return separator.join(shown) or (r"\text{none}" if tex else "none")


@lru_cache(maxsize=64)
def _read_style(format: str) -> _Style:
    if not (found := _FORMAT.fullmatch(format)):
        raise ExpressionError(
            f"Unknown format “{format[:20]}”. Use 3 (significant figures), .3 (decimal places), "
            "%, .1%, a comma (thousands), e or frac."
        )
    comma, places, figures, suffix = found.groups()
    if int(places or figures or 0) > _MAX_DIGITS:
        raise ExpressionError(f"A format can ask for at most {_MAX_DIGITS} digits.")
    if places and suffix == "e":
        places, figures = "", str(int(places) + 1)
    return _Style(
        thousands=bool(comma),
        places=0 if format == "," else int(places) if places else None,
        figures=int(figures) if figures else None,
        percent=suffix == "%",
        scientific=suffix == "e",
    )


def _rounded(size: float, style: _Style) -> Decimal:
    shift = 2 if style.percent else 0
    exact = Decimal(repr(size)).scaleb(shift)
    if not exact:
        return _to_place(exact, -(style.places or 0))
    if style.places is not None and exact.adjusted() < _PLAIN_EXPONENTS.stop:
        rounded = _to_place(exact, -style.places) or _to_figures(exact, 2).normalize()
    elif style.figures:
        rounded = _to_figures(exact, style.figures)
    else:
        in_full = not style.scientific and exact.adjusted() in _PLAIN_EXPONENTS
        figures = max(_DEFAULT_FIGURES, exact.adjusted() + 1 if in_full else 0)
        rounded = _to_figures(exact, figures).normalize()
    if size < 1 and rounded >= 10**shift:
        return exact.quantize(_unit((10**shift - exact).adjusted()), context=_BY_HAND)
    return rounded


def _to_figures(number: Decimal, figures: int) -> Decimal:
    rounded = _to_place(number, number.adjusted() - figures + 1)
    # 0.0996 to two figures carries into a new digit: 0.10, not 0.100.
    return rounded.quantize(_unit(rounded.adjusted() - figures + 1), context=_BY_HAND)


def _to_place(number: Decimal, exponent: int) -> Decimal:
    # Noise goes first: 3/8 computed as 0.37499999999999994 must still round up to 0.38.
    if (noise := number.adjusted() - 12) < exponent:
        number = number.quantize(_unit(noise), context=_BY_HAND)
    return number.quantize(_unit(exponent), context=_BY_HAND)


@lru_cache(maxsize=128)
def _unit(exponent: int) -> Decimal:
    return Decimal(1).scaleb(exponent)


def _write(number: Decimal, style: _Style, tex: bool) -> str:
    exponent = number.adjusted()
    if number and (style.scientific or exponent not in _PLAIN_EXPONENTS):
        mantissa = f"{number.scaleb(-exponent):f}"
        if tex:
            return rf"{mantissa}\times 10^{{{exponent}}}"
        return f"{mantissa} × 10{str(exponent).translate(_SUPERSCRIPTS)}"
    if not style.thousands:
        return f"{number:f}"
    return f"{number:,f}".replace(",", "{,}") if tex else f"{number:,f}"


def _fraction(size: float, tex: bool) -> str:
    fraction = Fraction(size).limit_denominator(_MAX_DENOMINATOR)
    if not math.isclose(fraction, size, rel_tol=1e-14):
        raise ExpressionError(
            f"{show(size)} is not a fraction with a denominator of {_MAX_DENOMINATOR:,} or less."
        )
    if fraction.denominator == 1 or not tex:
        return str(fraction)
    return rf"\frac{{{fraction.numerator}}}{{{fraction.denominator}}}"
