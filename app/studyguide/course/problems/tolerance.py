"""How close a number must be to count as another."""

import re
from dataclasses import dataclass

from studyguide.course.problems.written import Fault, Fields
from studyguide.expressions import show

# Room for floating point, so that 0.33 is within 1% of 1/3 and 0.1 + 0.2 is exactly 0.3.
ROUNDING = 1e-12

_TOLERANCE = re.compile(
    r"(?P<sign>±|\+ ?/? ?[-−]|\\pm)?\s*"
    r"(?P<size>(?:\d+(?:\.\d*)?|\.\d+)(?:e-?\d\d?)?)\s*(?P<percent>%)?"
)
_WIDEST_SHARE = 0.5


@dataclass(frozen=True, slots=True)
class Tolerance:
    share: float = 0  # of the target
    amount: float = 0
    stated: bool = True  # by the problem's author

    def is_near(self, value: float, target: float) -> bool:
        margin = self.amount * (1 + ROUNDING) + (self.share + ROUNDING) * abs(target)
        return abs(value - target) <= margin

    def accepts(self, value: float, target: float) -> bool:
        """Near enough, and not rounded to an end: 0 never passes for 0.00095, nor 1 for 0.9995."""
        if not self.is_near(value, target) or (value == 0 and target != 0):
            return False
        if not 0 < target < 1 or not self.is_near(1, target):
            return True
        if self.amount:
            return value < 1
        return abs(value - target) <= (1 - target) / 2


USUAL = Tolerance(0.01, stated=False)
EXACT = Tolerance()


def read_tolerance(fields: Fields) -> Tolerance:
    if not (field := fields["Tolerance"]).text:
        return USUAL
    if field.text.lower() == "exact":
        return EXACT
    if found := _TOLERANCE.fullmatch(field.text):
        size = float(found["size"])
        if found["sign"] and not found["percent"]:
            return Tolerance(amount=size)
        if (share := size / 100 if found["percent"] else size) <= _WIDEST_SHARE:
            if share and not found["percent"]:
                percent = show(share, "%")
                advice = f"Write “{percent}” for that, or “±{found['size']}” for a fixed amount."
                message = f"A bare {found['size']} is read as {percent} of the answer. {advice}"
                fields.faults.append(Fault(field.offset, message, "warning"))
            return Tolerance(share)
    fields.fault(
        field.offset,
        "A tolerance is “exact”, an amount such as ±0.005, "
        f"or a share of the answer up to {_WIDEST_SHARE:.0%}, such as 2%.",
    )
    return USUAL
