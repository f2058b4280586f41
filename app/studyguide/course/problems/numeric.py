"""The rules by which a typed number is right, wrong or asked about: for numbers and blanks."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from studyguide.course.problems.marks import Mark
from studyguide.course.problems.part import Values
from studyguide.course.problems.question import numbers_shown, place_asked
from studyguide.course.problems.tolerance import EXACT, ROUNDING, USUAL, Tolerance
from studyguide.course.problems.written import Fault, Reply
from studyguide.expressions import show
from studyguide.expressions.notation import UnclearError
from studyguide.expressions.typed import Reading, read_number

_GIVING_UP = re.compile(
    r"\b(?:no (?:idea|clue)|(?:do ?n.?t|do not) know|dunno|idk|not sure|unsure|help|hint|stuck"
    r"|give up|pass|skip)\b|^\s*\?+\s*$",
    re.IGNORECASE,
)
_MORE_DIGITS = "Give more digits, even if they are zeros, or type the calculation."


class StuckError(UnclearError):
    """The student typed “no idea” or the like."""


def read_typed(typed: str) -> Reading:
    if _GIVING_UP.search(typed) and not re.search(r"\d", typed):
        raise StuckError("That is not a number.")
    return read_number(typed)


def is_count(answer: float) -> bool:
    """A count is right or wrong: 251 is not nearly the 252 ways to choose five from ten."""
    # Any number that is large enough is whole, to within rounding.
    return abs(answer) < 1 / ROUNDING and EXACT.accepts(round(answer), answer)


def tolerance_for(written: Tolerance, answers: Iterable[float]) -> Tolerance:
    """Exact, if none is stated and the answer is whole in every variant."""
    is_exact = not written.stated and all(map(is_count, answers))
    return Tolerance(stated=False) if is_exact else written


def tolerance_note(tolerance: Tolerance, question: str) -> str:
    """Where the author states none, the note is the same whatever the answer, to give no clue."""
    if tolerance.amount:
        return f"Tolerance: ±{read_number(repr(tolerance.amount))}."
    if tolerance.stated and tolerance.share:
        return f"Tolerance: within {show(tolerance.share, '%')} of the answer."
    if place_asked(question, 1) is not None:
        return "Round as the question asks."
    if tolerance.stated:
        return "An exact answer is needed."
    return (
        f"Tolerance: within {show(USUAL.share, '%')} (exact if whole), "
        "but not another number from the question."
    )


@dataclass(frozen=True)
class NumericAnswer:
    """A right answer in one variant, with what it might be confused with."""

    value: float
    mistakes: Sequence[tuple[Reply, float]]
    usual_tolerance: Tolerance
    question: str
    values: Values  # that the question shows

    @property
    def tolerance(self) -> Tolerance:
        """What is usually a count need not be one when it follows from a student's own answer."""
        usual = self.usual_tolerance
        return usual if usual.stated or is_count(self.value) else USUAL

    @property
    def written(self) -> str:
        """With enough figures to be marked right."""
        for figures in ("", *map(str, range(5, 16))):
            shown = show(self.value, figures)
            if self.accepts(read_number(shown).value):
                break
        return shown

    def accepts(self, value: float) -> bool:
        if not self.tolerance.accepts(value, self.value):
            return False
        return self.tolerance.stated or not self._rivals(value)

    def clashes(self) -> Iterator[Fault]:
        """A fault for each mistake that could not be told from the answer."""
        tolerance = self.tolerance
        for mistake, value in self.mistakes:
            is_close = tolerance.accepts(value, self.value) or tolerance.accepts(self.value, value)
            if is_close and (tolerance.stated or not self._rivals(value)):
                clash = f"The answer, {show(self.value)}, is within tolerance of this mistake"
                yield Fault(mistake.answer.offset, f"{clash}, {show(value)}.")

    def mark(self, reading: Reading) -> Mark:
        logged = f"{reading.value:.12g}"
        if self.accepts(reading.value):
            return Mark.right(logged)
        mistake = self._mistake_made(reading.value)
        # Nobody rounds a count to one of its known mistakes: 20 for 24 is that mistake.
        if self._is_rounded(reading) and not (mistake and self.value.is_integer()):
            if self._is_precise_enough(reading) and self._is_unmistakable(reading):
                return Mark.right(logged)
            return Mark.close(f"That has too few digits. {_MORE_DIGITS}")
        if mistake:
            return Mark.wrong(logged, mistake)
        question = self._within_tolerance(reading.value) or self._but_for_percent_sign(reading)
        return question or Mark.wrong(logged)

    def _rivals(self, value: float) -> list[float]:
        """The other numbers in the question that are nearer to `value` than the answer is."""
        if EXACT.accepts(value, self.value):
            return []
        shown = numbers_shown(self.question, self.values, self.value)
        return [each for each in shown if abs(value - each) < abs(value - self.value)]

    def _is_rounded(self, reading: Reading) -> bool:
        """Whether it is the answer correctly rounded. A bare 0 is a guess, though 0.00 is not."""
        return reading.is_rounding_of(self.value) and str(reading.digits) not in ("0", "-0")

    def _is_precise_enough(self, reading: Reading) -> bool:
        """As precise as the question asks; or, if nothing is asked, two significant figures."""
        digits = reading.digits
        if not digits or (digits == 1 and self.value < 1):
            return False
        if (place := place_asked(self.question, self.value)) is not None:
            # With the zeros that may have been left off: 0.4 is 0.401 to two places.
            return abs(Decimal(f"{self.value:.15g}") - digits) * 2 <= Decimal(1).scaleb(place)
        significant = digits if int(digits.as_tuple().exponent) < 0 else digits.normalize()
        return self.tolerance == USUAL and len(significant.as_tuple().digits) >= 2

    def _is_unmistakable(self, reading: Reading) -> bool:
        """Whether it could be neither a known mistake, rounded, nor a number from the question."""
        return not self._rivals(reading.value) and not any(
            reading.is_rounding_of(wrong) for _, wrong in self.mistakes
        )

    def _mistake_made(self, value: float) -> Reply | None:
        """The nearest mistake within tolerance, unless the right answer is nearer still."""
        made, distance = None, abs(value - self.value)
        for mistake, wrong in self.mistakes:
            # However exact the answer must be, a mistake worked to three figures is still that one.
            roughly = not wrong.is_integer() and USUAL.accepts(value, wrong)
            if (roughly or self.tolerance.accepts(value, wrong)) and abs(value - wrong) < distance:
                made, distance = mistake, abs(value - wrong)
        return made

    def _within_tolerance(self, value: float) -> Mark | None:
        """The page states the tolerance, so within it only a number from the question is wrong."""
        if not self.tolerance.is_near(value, self.value):
            return None
        if not self.tolerance.stated and (rivals := self._rivals(value)):
            if any(EXACT.accepts(value, rival) for rival in rivals):
                return None
            return Mark.close(f"That is hard to tell from a number in the question. {_MORE_DIGITS}")
        end = "from 0" if value == 0 else "short of 1"
        return Mark.close(f"What matters here is how far it is {end}. {_MORE_DIGITS}")

    def _but_for_percent_sign(self, reading: Reading) -> Mark | None:
        def fits(power: int) -> bool:
            shifted = replace(reading, digits=reading.digits and reading.digits.scaleb(power))
            return self.accepts(reading.value * 10**power) or self._is_rounded(shifted)

        if reading.has_percent_sign:
            if self.value > 1 and fits(2):
                meant = f"{reading.value * 100:.12g}"
                return Mark.close(f"With its % sign that is {reading}. Did you mean this?", meant)
        elif self.value <= 1 < reading.value and fits(-2):
            return Mark.close("That is more than 1. Is it a percentage?", f"{reading.value:.12g}%")
        return None
