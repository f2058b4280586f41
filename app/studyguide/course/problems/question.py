"""What a question's wording says about its answer: the numbers it shows, the rounding it asks."""

import math
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from decimal import Decimal
from typing import TypeGuard

from studyguide.course.problems.tolerance import EXACT
from studyguide.expressions import Named, Vector, expand, fill_vals, find_vals, parse
from studyguide.expressions.notation import UnclearError
from studyguide.expressions.typed import read_number

_NUMERAL = r"(?:\d{1,3}(?:[, ]\d{3}){1,5}(?!\d)|\d{1,20}+)(?:\.\d{1,20}+)?|\.\d{1,20}+"
_POWER = r"e-?\d{1,3}| ?× ?10(?:\^\{?-?\d{1,3}\}?|⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]{1,3})"
_ONE = rf"(?:{_NUMERAL})(?:{_POWER})?"
# Overlapping readings: “1 in 4” shows 0.25 as well as 1 and 4, and “95%” shows 95 as well.
_READINGS = [
    re.compile(pattern)
    for pattern in (
        r"\d{1,20}+(?:\.\d{1,20}+)?",
        r"\d{1,20}+,\d{1,20}+",
        _ONE,
        rf"{_ONE} ?(?:%|per ?cent)",
        rf"{_ONE} ?(?:/|in|out of) ?{_ONE}",
    )
]
_TEX_FRACTION = re.compile(r"\\[dt]?frac ?(\{[^{}]{1,40}\}|\d) ?(\{[^{}]{1,40}\}|\d)")
_TEX = {"{,}": ",", r"\,": " ", r"\%": "%", r"\times": "×", r"\cdot": "×", "$": ""}

_COUNTS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_DIGITS_ASKED = re.compile(
    rf"\b(?P<count>\d|{'|'.join(_COUNTS)})[ -]?"
    r"(?:(?P<figures>sig(?:nificant|\.)? ?(?:fig|digit)|s\.? ?f\b)"
    r"|decimals?\b(?! digit)|d\.? ?p\b|figure table)"
)
_NEAREST = {
    "thousandth": -3,
    "hundredth": -2,
    "tenth": -1,
    "whole percent": -2,
    "percent": -2,
    "per cent": -2,
    "whole": 0,
    "integer": 0,
    "ten": 1,
    "hundred": 2,
    "thousand": 3,
}
_NEAREST_ASKED = re.compile(rf"\bnearest ({'|'.join(_NEAREST)})")


def numbers_shown(question: str, values: Mapping[str, Named], answer: float) -> set[float]:
    """The numbers in the question other than the answer itself, each given the answer's sign.

    A list's items are left out, since data often lie as near to their mean as its rounding does.
    """

    def is_other(number: Named) -> TypeGuard[float]:
        return not isinstance(number, Vector) and not EXACT.accepts(abs(number), abs(answer))

    bodies = (body for _, _, body in find_vals(question))
    exact = {body: parse(body.partition(":")[0]).result(values) for body in bodies}
    text = fill_vals(question, lambda body: expand(body, values) if is_other(exact[body]) else "?")
    found = (*exact.values(), *_numbers_in(text))
    return {math.copysign(number, answer) for number in found if is_other(number)}


def _numbers_in(text: str) -> Iterator[float]:
    for tex, plain in _TEX.items():
        text = text.replace(tex, plain)
    text = _TEX_FRACTION.sub(lambda found: f" {found[1].strip('{}')}/{found[2].strip('{}')} ", text)
    for written in {found for reading in _READINGS for found in reading.findall(text)}:
        try:
            yield read_number(written).value
        except UnclearError as unclear:
            with suppress(UnclearError):
                yield from (read_number(meant).value for meant in unclear.suggestions)


def place_asked(question: str, answer: float) -> int | None:
    """The power of ten that the question says to round to: −2 for “two decimal places”."""
    words = " ".join(re.sub(r"[*_$]", "", question).lower().split())
    if nearest := _NEAREST_ASKED.search(words):
        is_in_percent = "per" in nearest[1] and abs(answer) > 1
        return 0 if is_in_percent else _NEAREST[nearest[1]]
    if not (found := _DIGITS_ASKED.search(words)):
        return None
    count = int(found["count"]) if found["count"].isdigit() else _COUNTS.index(found["count"])
    if found["figures"]:
        return Decimal(answer).adjusted() + 1 - count
    return -count - 2 * ("percent" in words and abs(answer) <= 1)
