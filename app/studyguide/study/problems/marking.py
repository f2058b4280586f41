"""Marks an answer to one variant of a problem."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal

from studyguide.course.problems import Reply, Variant
from studyguide.course.problems.question import place_asked
from studyguide.course.problems.tolerance import EXACT, USUAL
from studyguide.expressions import show
from studyguide.expressions.notation import UnclearError
from studyguide.expressions.typed import Reading, read_number
from studyguide.store.outcomes import CORRECT, MISTAKE, WRONG

_GIVING_UP = re.compile(
    r"\b(?:no (?:idea|clue)|(?:do ?n.?t|do not) know|dunno|idk|not sure|unsure|help|hint|stuck"
    r"|give up|pass|skip)\b|^\s*\?+\s*$",
    re.IGNORECASE,
)
_MORE_DIGITS = "Give more digits, even if they are zeros, or type the calculation."


class CloseError(UnclearError):
    """A question that is only put to an answer near the right one, and so is a clue to it."""


@dataclass(frozen=True, slots=True)
class Mark:
    correct: bool
    reply: Reply | None  # the choice made, or the mistake recognised
    reading: Reading | None  # None for multiple choice

    @property
    def outcome(self) -> str:
        return CORRECT if self.correct else MISTAKE + self.reply.name if self.reply else WRONG

    @property
    def answer(self) -> str | None:
        """The number given, the same however it was typed."""
        return f"{self.reading.value:.12g}" if self.reading else None


def mark(variant: Variant, typed: str) -> Mark:
    """`typed` is a choice's position, or a number. Raises `UnclearError` sooner than guess."""
    if variant.answer is None:
        by_position = {str(position): choice for position, choice in enumerate(variant.choices)}
        if typed not in by_position:
            raise UnclearError("Choose one of the answers first.")
        return Mark(by_position[typed].correct, by_position[typed], None)
    if _GIVING_UP.search(typed) and not re.search(r"\d", typed):
        offer = "Take a hint, or look at" if variant.problem.steps else "You can look at"
        raise UnclearError(f"Stuck? {offer} the solution.")
    return _mark_number(variant, variant.answer, read_number(typed))


def model_answer(variant: Variant, answer: float) -> str:
    """The answer with enough figures to be marked right."""
    for figures in ("", *map(str, range(5, 16))):
        shown = show(answer, figures)
        if variant.accepts(read_number(shown).value):
            break
    return shown


def _mark_number(variant: Variant, answer: float, reading: Reading) -> Mark:
    value = reading.value
    if variant.accepts(value):
        return Mark(True, None, reading)
    mistake = _mistake_made(variant, answer, value)
    # Nobody rounds a count to one of its known mistakes: 20 for 24 is that mistake.
    if _is_rounded(reading, answer) and not (mistake and answer.is_integer()):
        if _is_precise_enough(variant, answer, reading) and _is_unmistakable(variant, reading):
            return Mark(True, None, reading)
        raise CloseError(f"That has too few digits to mark. {_MORE_DIGITS}")
    if mistake is None:
        _ask_if_within_tolerance(variant, answer, value)
        _ask_about_percent_sign(variant, answer, reading)
    return Mark(False, mistake, reading)


def _is_rounded(reading: Reading, answer: float) -> bool:
    """Whether it is the answer correctly rounded. A bare 0 is a guess, though 0.00 is not."""
    return reading.is_rounding_of(answer) and str(reading.digits) not in ("0", "-0")


def _is_precise_enough(variant: Variant, answer: float, reading: Reading) -> bool:
    """As precise as the question asks; or, if nothing is asked, two significant figures."""
    problem, digits = variant.problem, reading.digits
    if not digits or (digits == 1 and answer < 1):
        return False
    if (place := place_asked(problem.question.text, answer)) is not None:
        # With the zeros that may have been left off: 0.4 is 0.401 to two places.
        return abs(Decimal(f"{answer:.15g}") - digits) * 2 <= Decimal(1).scaleb(place)
    significant = digits if int(digits.as_tuple().exponent) < 0 else digits.normalize()
    return problem.tolerance == USUAL and len(significant.as_tuple().digits) >= 2


def _is_unmistakable(variant: Variant, reading: Reading) -> bool:
    """Whether it could be neither a known mistake, rounded, nor a number from the question."""
    return not variant.rivals(reading.value) and not any(
        reading.is_rounding_of(wrong) for _, wrong in variant.mistakes
    )


def _mistake_made(variant: Variant, answer: float, value: float) -> Reply | None:
    """The nearest mistake within tolerance, unless the right answer is nearer still."""
    made, distance = None, abs(value - answer)
    for mistake, wrong in variant.mistakes:
        # However exact the answer must be, a mistake worked to three figures is still that mistake.
        roughly = not wrong.is_integer() and USUAL.accepts(value, wrong)
        matches = roughly or variant.problem.tolerance.accepts(value, wrong)
        if matches and abs(value - wrong) < distance:
            made, distance = mistake, abs(value - wrong)
    return made


def _ask_if_within_tolerance(variant: Variant, answer: float, value: float) -> None:
    """The page states the tolerance, so within it only a number from the question is wrong."""
    if not variant.problem.tolerance.is_near(value, answer):
        return
    if not variant.problem.tolerance.stated and (rivals := variant.rivals(value)):
        if any(EXACT.accepts(value, rival) for rival in rivals):
            return
        raise CloseError(f"That is hard to tell from a number in the question. {_MORE_DIGITS}")
    end = "from 0" if value == 0 else "short of 1"
    raise CloseError(f"What matters here is how far it is {end}. {_MORE_DIGITS}")


def _ask_about_percent_sign(variant: Variant, answer: float, reading: Reading) -> None:
    def fits(power: int) -> bool:
        shifted = replace(reading, digits=reading.digits and reading.digits.scaleb(power))
        return variant.accepts(reading.value * 10**power) or _is_rounded(shifted, answer)

    if reading.has_percent_sign:
        if answer > 1 and fits(2):
            meant = f"{reading.value * 100:.12g}"
            raise CloseError(f"With its % sign that is {reading}. Did you mean this?", meant)
    elif answer <= 1 < reading.value and fits(-2):
        raise CloseError("That is more than 1. Is it a percentage?", f"{reading.value:.12g}%")
