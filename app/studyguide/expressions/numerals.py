"""One typed number, whichever marks its writer uses for decimals and thousands."""

import re
from decimal import Decimal

_GROUPED = r"[1-9]\d{{0,2}}(?:[{marks}]\d{{3}}){repeat}"
_GROUPED_DECIMALS = r"(?:\d{3}[ '])+\d{1,3}"
_ONE_COMMA = re.compile(_GROUPED.format(marks=",", repeat=""))
# Each way of writing a number, with the marks in it that only group digits. The first fit wins.
_STYLES = [
    (re.compile(pattern), re.compile(f"[{marks}]"))
    for pattern, marks in [
        (r"\d+\.?\d*|\.\d+|\d*,\d+", " "),  # 1234.5  0,333
        (_GROUPED.format(marks=",", repeat="+") + r"(?:\.\d*)?", ","),  # 1,234.5  1,000,000
        (r"[1-9]\d?(?:,\d\d)+,\d{3}(?:\.\d*)?", ","),  # 1,00,000
        (_GROUPED.format(marks=".", repeat="+") + r"(?:,\d+)?", "."),  # 1.234,5  1.000.000
        (_GROUPED.format(marks=" '", repeat="+") + r"(?:[.,]\d+)?", " '"),  # 1 234,5  1'000
        (r"\d*[.,]" + _GROUPED_DECIMALS, " '"),  # 0.000 949
        (_GROUPED.format(marks=" '", repeat="+") + "[.,]" + _GROUPED_DECIMALS, " '"),  # 1 234.567 8
        (_GROUPED.format(marks=",", repeat="+") + r"\." + _GROUPED_DECIMALS, ", '"),  # 1,234.567 8
    ]
]


def meanings(numeral: str) -> list[Decimal]:
    """The numbers that a numeral may mean: none for nonsense, and 1000 and 1 for `1,000`."""
    if _ONE_COMMA.fullmatch(numeral):
        return [Decimal(numeral.replace(",", "")), Decimal(numeral.replace(",", "."))]
    for style, grouping in _STYLES:
        if style.fullmatch(numeral):
            return [Decimal(grouping.sub("", numeral).replace(",", "."))]
    return []
