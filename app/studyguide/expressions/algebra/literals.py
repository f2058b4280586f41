"""The numbers in a formula, which remember how they were written."""

import math
from decimal import Decimal

from studyguide.expressions.syntax import Call

NEGATION = (-1.0, Call("*", 2))
"""The steps that follow x in −x. No other number among a formula's steps is negative."""


class Literal(float):
    tex: str
    rounding: float
    """How far it may be from the number that was meant, if its writer rounded."""

    def __new__(cls, value: float, tex: str = "", rounding: float = 0.0) -> "Literal":
        literal = super().__new__(cls, value)
        literal.tex, literal.rounding = tex, rounding
        return literal

    @classmethod
    def written(cls, text: str, rounded_from: int = 2) -> "Literal":
        """A decimal with at least `rounded_from` significant figures may have been rounded."""
        digits, _, power = text.partition("e")
        tex = f"{digits} \\times 10^{{{int(power)}}}" if power else digits
        number = Decimal(text).as_tuple()
        if "." not in digits or len(number.digits) < rounded_from:
            return cls(float(text), tex)
        unit = float(Decimal(1).scaleb(int(number.exponent)))
        # A longer decimal is often cut short instead, as 0.666 is.
        return cls(float(text), tex, unit if len(number.digits) > 2 else unit / 2)


E = Literal(math.e, "e")
PI = Literal(math.pi, r"\pi")
CONSTANTS = {"e": E, "pi": PI, "π": PI}
