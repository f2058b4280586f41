"""Reading arithmetic into a flat list of steps, operands before their operation."""

import math
import re
from typing import NamedTuple

from studyguide.expressions.errors import ExpressionError

MAX_LENGTH = 1000
MAX_NESTING = 40

NAME = r"[^\W\d]\w*"
_NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
_QUOTED = "|".join(('"[^"]*"', "“[^“”]*”", "'[^']*'"))
_DOTTED = r"[a-z]+(?:\.[a-z]+)+(?=\s*[(=])"  # as in R's t.test( and lower.tail =
_TOKEN = re.compile(
    rf"(?P<number>{_NUMBER})|(?P<name>{_DOTTED}|{NAME})|(?P<text>{_QUOTED})"
    r"|(?P<symbol>\*\*|[<>=!]=|\S)"
)
_SUPERSCRIPT = re.compile("⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_TYPOGRAPHY = str.maketrans(
    dict(zip("−–×·⋅÷⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--***/-0123456789", strict=True)) | {"≤": "<=", "≥": ">="}
)
COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
# The calls that have a syntax of their own. REPEAT comes between replicate's two arguments.
LIST, INDEX, FILTER, REPEAT = "[…]", "x[i]", "x[condition]", "replicate(n,"
COLUMN, REPLICATE = "column", "replicate"
_ADVICE = {
    "%": "Write a percentage as a decimal, such as 0.05.",
    ",": "Write numbers with a decimal point and no thousands separators.",
    "=": "To compare two values, write ==.",
    "\\": "Write plain arithmetic here, not TeX.",
    "{": "Group with round brackets.",
    "]": "It has no “[” to close, or nothing before it.",
    ":": "For a run of numbers, write seq(1, 10).",
    ")": "It has no “(” to close, or nothing before it.",
    "$": "Write plain arithmetic here, without dollar signs.",
}
_WORD_ADVICE = {
    "and": "For both of two conditions, write (a > 0) * (b > 0).",
    "or": "For either of two conditions, write max(a > 0, b > 0).",
    "by": "A range takes “step”, as in “from 0 to 1 step 0.1”.",
}


class Call(NamedTuple):
    """Apply an operator or a function to that many of the latest results."""

    name: str
    arguments: int
    texts: tuple[str, ...] = ()
    """The file and the heading, for a column."""
    is_proportional: bool = False
    """Whether it is a factor of what is normalised, so that its scale does not matter."""


Step = float | str | Call
"""A number, a name to look up, or a call."""


class _Token(NamedTuple):
    kind: str | None
    text: str


_END = _Token("end", "")


def read_steps(source: str) -> tuple[Step, ...]:
    if len(source) > MAX_LENGTH:
        raise ExpressionError(f"An expression can be at most {MAX_LENGTH:,} characters long.")
    parts = re.split(f"({_QUOTED})", source)
    parts[::2] = (_SUPERSCRIPT.sub(r"^\g<0> ", part).translate(_TYPOGRAPHY) for part in parts[::2])
    plain = "".join(parts)
    tokens = [_Token(found.lastgroup, found[0]) for found in _TOKEN.finditer(plain)]
    if not tokens:
        raise ExpressionError("The expression is empty.")
    return _with_proportional_factors(_Reader(tokens).read())


def _with_proportional_factors(steps: tuple[Step, ...]) -> tuple[Step, ...]:
    """Marks each prod() and exp() that is a factor of normalise()'s argument."""
    marked = list(steps)
    factors: list[dict[int, Call]] = []  # for each result that is waiting to be used
    for at, step in enumerate(steps):
        if not isinstance(step, Call):
            factors.append({})
            continue
        first = len(factors) - step.arguments
        inner = {place: call for each in factors[first:] for place, call in each.items()}
        if step.name == "normalise":
            for place, call in inner.items():
                marked[place] = call._replace(is_proportional=True)
        own = {at: step} if step.name in ("prod", "exp") else {}
        factors[first:] = [inner if step.name == "*" else own]
    return tuple(marked)


def without_comment(line: str) -> str:
    """The line up to its first # outside quotes."""
    marks = (found.start() for found in re.finditer(f"{_QUOTED}|#", line) if found[0] == "#")
    return line[: next(marks, None)]


def split_commas(text: str) -> list[str]:
    """The expressions between the commas that are outside all brackets and quotes."""
    parts, start, depth = [], 0, 0
    for found in re.finditer(rf"{_QUOTED}|[][(),]", text):
        depth += (found[0] in ("(", "[")) - (found[0] in (")", "]"))
        if found[0] == "," and depth == 0:
            parts.append(text[start : found.start()].strip())
            start = found.end()
    return [*parts, text[start:].strip()]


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
        while self.tokens[self.position - 1].kind != "number" and self.take("["):
            self.comparison()
            self.close("[", "]")
            last = self.steps[-1]
            is_condition = isinstance(last, Call) and last.name in COMPARISONS
            self.steps.append(Call(FILTER if is_condition else INDEX, 2))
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
        elif self.take("["):
            self.steps.append(Call(LIST, self.items()))
        elif kind == "number":
            self.position += 1
            if math.isinf(float(text)):
                raise ExpressionError(f"The number {text[:20]} is too large.")
            self.steps.append(float(text))
        elif kind == "name":
            self.position += 1
            self.steps.append(self.call(text) if self.take("(") else text)
        else:
            raise self.unexpected()

    def items(self) -> int:
        count = 0
        while count == 0 or self.take(","):
            self.comparison()
            count += 1
        self.close("[", "]")
        return count

    def call(self, name: str) -> Call:
        if name == COLUMN:
            return self.column()
        if self.take(")"):
            return Call(name, 0)
        count = 0
        while count == 0 or self.take(","):
            self.refuse_named_argument()
            self.comparison()
            count += 1
            if name == REPLICATE and count == 1:
                self.steps.append(Call(REPEAT, 1))
        self.close()
        return Call(name, count)

    def column(self) -> Call:
        match self.tokens[self.position : self.position + 4]:
            case [("text", file), (_, ","), ("text", heading), (_, ")")]:
                self.position += 4
                return Call(COLUMN, 0, (file[1:-1], heading[1:-1]))
        raise ExpressionError('Write column("file.csv", "heading"), with both in quotes.')

    def refuse_named_argument(self) -> None:
        match self.tokens[self.position : self.position + 2]:
            case [("name", "lower.tail"), (_, "=")]:
                raise ExpressionError("lower.tail is not supported. Use pnorm_upper() or its like.")
            case [("name", name), (_, "=")]:
                raise ExpressionError(
                    f"Named arguments are not supported. Give them in order, without “{name} =”."
                )

    def close(self, opening: str = "(", closing: str = ")") -> None:
        if self.tokens[self.position] is _END:
            raise ExpressionError(f"A “{opening}” is never closed.")
        if not self.take(closing):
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
        if token.kind == "text":
            return ExpressionError(f"Unexpected {token.text[:40]}. Only column() takes words.")
        if advice := _WORD_ADVICE.get(token.text):
            return ExpressionError(f"Unexpected “{token.text}”. {advice}")
        if token.kind != "symbol" or token.text in ("(", "["):
            return ExpressionError(
                f"An operator is missing between “{previous.text}” and “{token.text}”. "
                "To multiply, write *."
            )
        return ExpressionError(f"Unexpected “{token.text}”. {_ADVICE.get(token.text, '')}".strip())
