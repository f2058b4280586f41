"""What can be wrong with one variant of a problem."""

from collections.abc import Iterator
from typing import NamedTuple

from studyguide.course.problems.model import Passage
from studyguide.course.problems.tolerance import Tolerance
from studyguide.course.problems.variants import Variant
from studyguide.explorers.catalogue import BUILT_IN
from studyguide.expressions import ExpressionError, expand, fill_vals, find_vals, show

# Among answers of ordinary size, one as small as NOISE is a zero that floating point missed.
NOISE, ORDINARY = 1e-14, 0.01


class Fault(NamedTuple):
    offset: int  # lines below the problem's opening
    message: str


def uncomputable(variant: Variant) -> Iterator[Fault]:
    """Whatever the page or the marking would need, and could not have."""
    problem = variant.problem
    if problem.answer:
        for expression in (problem.answer, *(reply.answer for reply in problem.replies)):
            try:
                variant.compute(expression)
            except ExpressionError as error:
                yield Fault(expression.offset, str(error))
    for passage in problem.prose:
        for start, _, body in find_vals(passage.text):
            try:
                expand(body, variant.values)
            except ExpressionError as error:
                yield Fault(passage.offset + passage.text.count("\n", 0, start), str(error))
    if link := problem.explorer:
        try:
            parameters = variant.explorer_parameters
        except ExpressionError as error:
            yield Fault(link.offset, str(error))
        else:
            # Any other name is a chart, which only the whole course can vouch for.
            if link.name in BUILT_IN and (wrong := BUILT_IN[link.name].problems_with(parameters)):
                yield Fault(link.offset, " ".join(wrong))


def unfair(variant: Variant, tolerance: Tolerance, usual_size: float) -> Iterator[Fault]:
    """Whatever would have a right answer marked wrong, or a wrong one right."""
    shown: set[str] = set()
    for choice in (reply for reply in variant.problem.replies if variant.answer is None):
        if (text := _filled(choice.answer, variant)) in shown:
            yield Fault(choice.answer.offset, "This choice reads the same as an earlier one.")
        shown.add(text)
    if (answer := variant.answer) is None or (written := variant.problem.answer) is None:
        return
    if 0 < abs(answer) < NOISE and usual_size > ORDINARY:
        advice = "If it should be 0, write round(…, 12)."
        yield Fault(written.offset, f"The answer, {show(answer)}, looks like rounding. {advice}")
    for mistake, value in variant.mistakes:
        if tolerance.accepts(value, answer) or tolerance.accepts(answer, value):
            clash = f"The answer, {show(answer)}, is within tolerance of this mistake"
            yield Fault(mistake.answer.offset, f"{clash}, {show(value)}.")


def _filled(passage: Passage, variant: Variant) -> str:
    text = fill_vals(passage.text, lambda body: expand(body, variant.values))
    return "".join(text.split())
