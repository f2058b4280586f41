"""Reading arithmetic into a flat list of steps, operands before their operation."""

import math
import re
from typing import NamedTuple

from studyguide.expressions.errors import ExpressionError

MAX_LENGTH = 1000
MAX_NESTING = 40

NAME = r"[^\W\d]\w*"
_NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
_TOKEN = re.compile(rf"(?P<number>{_NUMBER})|(?P<name>{NAME})|(?P<symbol>\*\*|[<>=!]=|\S)")
_SUPERSCRIPT = re.compile("⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_TYPOGRAPHY = str.maketrans(
    dict(zip("−–×·⋅÷⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--***/-0123456789", strict=True)) | {"≤": "<=", "≥": ">="}
)
COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
_ADVICE = {
    "%": "Write a percentage as a decimal, such as 0.05.",
    ",": "Write numbers with a decimal point and no thousands separators.",
    "=": "To compare two values, write ==.",
    "\\": "Write plain arithmetic here, not TeX.",
    "{": "Group with round brackets.",
    "[": "Group with round brackets.",
    ")": "It has no “(” to close, or nothing before it.",
}


class Call(NamedTuple):
    """Apply an operator or a function to that many of the latest results."""

    name: str
    arguments: int


Step = float | str | Call
"""A number, a name to look up, or a call."""


class _Token(NamedTuple):
    kind: str | None
    text: str


_END = _Token("end", "")


def read_steps(source: str) -> tuple[Step, ...]:
    if len(source) > MAX_LENGTH:
        raise ExpressionError(f"An expression can be at most {MAX_LENGTH:,} characters long.")
    plain = _SUPERSCRIPT.sub(r"^\g<0> ", source).translate(_TYPOGRAPHY)
    tokens = [_Token(found.lastgroup, found[0]) for found in _TOKEN.finditer(plain)]
    if not tokens:
        raise ExpressionError("The expression is empty.")
    return _Reader(tokens).read()


class _Reader:
    """Recursive descent, one method for each level of precedence, loosest first."""

    def __init__(self, tokens: list[_Token]) -> None:
        self.tokens = [*tokens, _END]
        self.position = 0
        self.nesting = 0
        self.steps: list[Step] = []

    def read(self) -> tuple[Step, ...]:
        self.comparison()
        if self.tokens[self.position] is not _END:
            raise self.unexpected()
        return tuple(self.steps)

    def comparison(self) -> None:
        self.sum()
        if operator := self.take(*COMPARISONS):
            self.sum()
            self.steps.append(Call(operator, 2))
            if self.take(*COMPARISONS):
                raise ExpressionError("Comparisons can't be chained. Write (a < x) * (x < b).")

    def sum(self) -> None:
        self.product()
        while operator := self.take("+", "-"):
            self.product()
            self.steps.append(Call(operator, 2))

    def product(self) -> None:
        self.signed()
        while operator := self.take("*", "/"):
            self.signed()
            self.steps.append(Call(operator, 2))

    def signed(self) -> None:
        # Every way of nesting passes through here: brackets, calls, signs and powers.
        self.nesting += 1
        if self.nesting > MAX_NESTING:
            raise ExpressionError(f"An expression can nest at most {MAX_NESTING} levels deep.")
        if sign := self.take("+", "-"):
            self.signed()
            self.steps += [-1.0, Call("*", 2)] if sign == "-" else []
        else:
            self.power()
        self.nesting -= 1

    def power(self) -> None:
        self.operand()
        if self.take("!"):
            self.steps.append(Call("factorial", 1))
        if self.take("^", "**"):
            self.signed()
            self.steps.append(Call("^", 2))

    def operand(self) -> None:
        kind, text = self.tokens[self.position]
        if self.take("("):
            self.comparison()
            self.close()
        elif kind == "number":
            self.position += 1
            if math.isinf(float(text)):
                raise ExpressionError(f"The number {text[:20]} is too large.")
            self.steps.append(float(text))
        elif kind == "name":
            self.position += 1
            self.steps.append(Call(text, self.arguments()) if self.take("(") else text)
        else:
            raise self.unexpected()

    def arguments(self) -> int:
        if self.take(")"):
            return 0
        count = 0
        while count == 0 or self.take(","):
            self.comparison()
            count += 1
        self.close()
        return count

    def close(self) -> None:
        if self.tokens[self.position] is _END:
            raise ExpressionError("A “(” is never closed.")
        if not self.take(")"):
            raise self.unexpected()

    def take(self, *symbols: str) -> str | None:
        text = self.tokens[self.position].text
        if text not in symbols:
            return None
        self.position += 1
        return text

    def unexpected(self) -> ExpressionError:
        token, previous = self.tokens[self.position], self.tokens[self.position - 1]
        if token is _END:
            return ExpressionError(f"Something is missing after “{previous.text}”.")
        if token.kind != "symbol" or token.text == "(":
            return ExpressionError(
                f"An operator is missing between “{previous.text}” and “{token.text}”. "
                "To multiply, write *."
            )
        return ExpressionError(f"Unexpected “{token.text}”. {_ADVICE.get(token.text, '')}".strip())
