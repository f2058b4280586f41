"""Read an answer as people type it. What cannot be read for certain is asked about, not guessed."""

import re
from dataclasses import dataclass
from decimal import Decimal

from studyguide.expressions.errors import ExpressionError
from studyguide.expressions.expression import evaluate
from studyguide.expressions.formats import show
from studyguide.expressions.notation import NUMERAL, UnclearError, arithmetic, plain
from studyguide.expressions.numerals import meanings

MAX_LENGTH = 200
EXAMPLES = "Type a number or a calculation, such as 0.25, 1/4, 25% or 2.5e-1."

# The `p =` or `about` before an answer, and the unit or full stop after it.
_LEAD_IN = re.compile(r"^(?:.*[=≈])? ?(?:~|about|approx(?:imately|\.)?|roughly)? ?", re.IGNORECASE)
_TAIL = re.compile(r"(?: ?\b(?:bits?|nats?)|(?<=\d)(?:bits?|nats?))?[.…]*$", re.IGNORECASE)
_PERCENT = re.compile(r"per ?cent", re.IGNORECASE)
_ONE_IN = re.compile(rf"({NUMERAL}) ?(?:in|out of) ?({NUMERAL})", re.IGNORECASE)
_ROUND_FRACTION = re.compile(r"(\d+|[1-9]\d{0,2},\d\d0) ?/ ?([1-9]\d{0,2},\d\d0)")
_RATIO = re.compile(rf"({NUMERAL}) ?(?::|to) ?({NUMERAL})", re.IGNORECASE)
_JUST_A_NUMBER = re.compile(r"[-+]?[\d.]+(?:e[-+]\d+)?")
_TYPESET = {"*": " × ", "-": "−", ",": ", ", "pi": "π"}


@dataclass(frozen=True, slots=True)
class Reading:
    value: float
    tokens: tuple[str, ...]
    has_percent_sign: bool

    def __str__(self) -> str:
        """The number, after the calculation if there was one: `4 × 0.2^2 = 0.16`."""
        figures = len(Decimal(f"{self.value:.14g}").normalize().as_tuple().digits)
        exact = figures <= 12
        number = show(self.value, "" if self.value.is_integer() else str(figures if exact else 6))
        if _JUST_A_NUMBER.fullmatch("".join(self.tokens)):
            return number
        calculation = "".join(_TYPESET.get(token, token) for token in self.tokens)
        if "," not in self.tokens:
            calculation = calculation.replace("log(", "ln(")  # for anyone who meant base 10
        return f"{calculation.strip()} {'=' if exact else '≈'} {number}"


def read_number(typed: str) -> Reading:
    """Raises `UnclearError`, with a question for the student, unless there is just one meaning."""
    if len(typed) > MAX_LENGTH:
        raise UnclearError(f"An answer can be up to {MAX_LENGTH} characters long.")
    text = plain(typed)
    if re.search("[<>≤≥]", text):
        raise UnclearError(f"One number is wanted, not a range. {EXAMPLES}")
    text = _PERCENT.sub("%", _TAIL.sub("", _LEAD_IN.sub("", text), count=1))
    if not text:
        raise UnclearError(EXAMPLES)
    if ratio := _RATIO.fullmatch(text):
        first, second = ratio.groups()
        question = "Do you mean those odds as a number, or the probability that they give?"
        raise UnclearError(question, f"{first}/{second}", f"{first}/({first}+{second})")
    tokens = arithmetic(_as_fraction(text))
    try:
        return Reading(evaluate(" ".join(tokens)), tuple(tokens), "%" in text)
    except ExpressionError as error:
        raise UnclearError(f"That could not be read. {error} {EXAMPLES}") from error


def _as_fraction(text: str) -> str:
    """`1 in 1,054` and `1/100,000` count things, so their commas can only mark thousands."""
    if found := _ONE_IN.fullmatch(text) or _ROUND_FRACTION.fullmatch(text):
        part, whole = map(meanings, found.groups())
        if part and whole:
            return f"{part[0]:f}/{whole[0]:f}"
    return text
