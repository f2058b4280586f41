"""Reads a number as people type it, in a problem or an explorer. Doubt becomes a question."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise

from studyguide.expressions.callables import CALLABLE
from studyguide.expressions.errors import ExpressionError, unknown
from studyguide.expressions.expression import evaluate
from studyguide.expressions.formats import show
from studyguide.expressions.library import CONSTANTS, ELEMENTWISE, FUNCTIONS
from studyguide.expressions.notation import NUMERAL, UnclearError, arithmetic, plain
from studyguide.expressions.numerals import meanings
from studyguide.expressions.syntax import COLUMN

MAX_LENGTH = 200
EXAMPLES = "Type a number or a calculation, such as 0.25, 1/4, 25% or 2.5e-1."

# The `p =` or `about` before an answer, and the unit or full stop after it.
_LEAD_IN = re.compile(r"^(?:.*[=≈])? ?(?:~|about|approx(?:imately|\.)?|roughly)? ?", re.IGNORECASE)
_TAIL = re.compile(r"(?: ?\b(?:bits?|nats?)|(?<=\d)(?:bits?|nats?))?[.…]*$", re.IGNORECASE)
_PERCENT = re.compile(r"per ?cent", re.IGNORECASE)
_CURRENCY = re.compile(r"^([-+]?) ?[$£€] ?(?=[-+]?[.\d][^$£€]*$)")
_ONE_IN = re.compile(rf"({NUMERAL}) ?(?:in|out of) ?({NUMERAL})", re.IGNORECASE)
_ROUND_FRACTION = re.compile(r"(\d+|[1-9]\d{0,2},\d\d0) ?/ ?([1-9]\d{0,2},\d\d0)")
_RATIO = re.compile(rf"({NUMERAL}) ?(?::|to) ?({NUMERAL})", re.IGNORECASE)
_JUST_A_NUMBER = re.compile(r"[-+]?[\d.]+(?:e[-+]\d+)?")
_ONE_NUMBER = re.compile(rf"({_JUST_A_NUMBER.pattern})(?:\*10\^\(?([-+]?\d{{1,3}})\)?(/100)?)?")
# Letters that no bracket follows: a misspelt function gets a message of its own.
_WORD = re.compile(r"[^\W\d]++(?!\d* ?\()")
_KNOWN_WORDS = {*FUNCTIONS, *CONSTANTS, "x", "c", "in", "out", "of"}
_WITH_UNIT = re.compile(rf"(-?{NUMERAL}%?) ?([^\W\d][^\d]*)")
_MULTIPLE = re.compile(r"(?:k|m|bn|hundred|thousand|[mb]illion|in|out|or|and)\b", re.IGNORECASE)
_TYPESET = {"*": " × ", "-": "−", ",": ", ", "pi": "π"}


@dataclass(frozen=True, slots=True)
class Reading:
    value: float
    tokens: tuple[str, ...]
    has_percent_sign: bool
    digits: Decimal | None  # as written, trailing zeros and all; None for a calculation
    one_in: Decimal | None  # the 23 of “1 in 23”

    def is_rounding_of(self, number: float) -> bool:
        """Whether `number`, rounded to as many digits as were typed, gives this."""
        if self.one_in:
            return number > 0 and _rounds_to(1 / number, self.one_in)
        return self.digits is not None and _rounds_to(number, self.digits)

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


@lru_cache(maxsize=256)  # an answer is read as it is typed, when it is marked and when it is shown
def read_number(typed: str) -> Reading:
    """Read a typed number or calculation.

    Raises `UnclearError`, with a question for the student, unless there is just one meaning.
    """
    if len(typed) > MAX_LENGTH:
        raise UnclearError(f"An answer can be up to {MAX_LENGTH} characters long.")
    text = plain(typed)
    if re.search("[<>≤≥]", text):
        raise UnclearError(f"One number is wanted, not a range. {EXAMPLES}")
    text = _PERCENT.sub("%", _TAIL.sub("", _LEAD_IN.sub("", text), count=1))
    text = _CURRENCY.sub(r"\1", text)
    if not text:
        raise UnclearError(EXAMPLES)
    if ratio := _RATIO.fullmatch(text):
        first, second = ratio.groups()
        question = "Do you mean those odds as a number, or the probability that they give?"
        raise UnclearError(question, f"{first}/{second}", f"{first}/({first}+{second})")
    _refuse_words(text)
    tokens = arithmetic(_as_fraction(text))
    try:
        value = _calculated(tokens)
    except ExpressionError as error:
        raise UnclearError(f"That could not be read. {error} {EXAMPLES}") from error
    one_in = _digits(tokens[-1]) if _ONE_IN.fullmatch(text) and tokens[0] == "1" else None
    return Reading(value, tuple(tokens), "%" in text, _digits("".join(tokens)), one_in)


def _calculated(tokens: list[str]) -> float:
    """Evaluate the tokens, refusing functions that make lists, draw at random or read files."""
    for name, following in pairwise(tokens):
        if following == "(" and name.isidentifier() and name not in ELEMENTWISE:
            if name in CALLABLE or name == COLUMN:
                raise ExpressionError(f"An answer can't use {name}().")
            raise unknown("function", name, ELEMENTWISE, f"To multiply, write * after {name}.")
    return evaluate(" ".join(tokens))


def _refuse_words(text: str) -> None:
    """Refuse prose, which would be read as names and get advice about multiplying them."""
    if all(word.lower() in _KNOWN_WORDS for word in _WORD.findall(text)):
        return
    if (found := _WITH_UNIT.fullmatch(text)) and not _MULTIPLE.match(found[2]):
        raise UnclearError("Type the number alone, without words or units.", found[1])
    raise UnclearError(f"Words and letters can't be read as a number. {EXAMPLES}")


def _digits(written: str) -> Decimal | None:
    if not (found := _ONE_NUMBER.fullmatch(written)):
        return None
    return Decimal(found[1]).scaleb(int(found[2] or 0) - 2 * bool(found[3]))


def _rounds_to(number: float, digits: Decimal) -> bool:
    place = int(digits.as_tuple().exponent)
    if digits and place >= 0:  # the zeros that end 1200 may only be holding places
        place = min(int(digits.normalize().as_tuple().exponent), Decimal(number).adjusted())
        place = max(place, 0)
    # Half may go either way, since schools and software disagree.
    return abs(Decimal(f"{number:.15g}") - digits) * 2 <= Decimal(1).scaleb(place)


def _as_fraction(text: str) -> str:
    """Rewrite `1 in 1,054` or `1/100,000` as a fraction. In counts, commas mark thousands."""
    if found := _ONE_IN.fullmatch(text) or _ROUND_FRACTION.fullmatch(text):
        part, whole = map(meanings, found.groups())
        if part and whole:
            return f"{part[0]:f}/{whole[0]:f}"
    return text
