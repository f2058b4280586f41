"""Mark an answer to one variant of a problem."""

from dataclasses import dataclass

from studyguide.course.problems import Reply, Variant
from studyguide.course.problems.tolerance import USUAL
from studyguide.expressions import show
from studyguide.expressions.notation import UnclearError
from studyguide.expressions.typed import Reading, read_number
from studyguide.store.outcomes import CORRECT, MISTAKE, WRONG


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
    reading = read_number(typed)
    if variant.problem.tolerance.accepts(reading.value, variant.answer):
        return Mark(True, None, reading)
    mistake = _mistake_made(variant, variant.answer, reading.value)
    if mistake is None:
        _ask_if_only_the_form_is_wrong(variant, variant.answer, reading)
    return Mark(False, mistake, reading)


def model_answer(variant: Variant, answer: float) -> str:
    """The answer with enough figures to be marked right."""
    for figures in ("", *map(str, range(5, 16))):
        shown = show(answer, figures)
        if variant.problem.tolerance.accepts(read_number(shown).value, answer):
            break
    return shown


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


def _ask_if_only_the_form_is_wrong(variant: Variant, answer: float, reading: Reading) -> None:
    tolerance, value = variant.problem.tolerance, reading.value
    if tolerance.is_near(value, answer):
        raise UnclearError(
            "So near 1, what matters is how far short of 1 it falls. Can you give more digits?"
        )
    if reading.has_percent_sign:
        if answer > 1 and tolerance.accepts(value * 100, answer):
            meant = f"{value * 100:.12g}"
            raise UnclearError(f"With its % sign that is {reading}. Did you mean this?", meant)
    elif answer <= 1 < value and tolerance.accepts(value / 100, answer):
        raise UnclearError("That is more than 1. Is it a percentage?", f"{value:.12g}%")
