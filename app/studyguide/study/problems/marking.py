"""Marks a problem's parts, following errors through. Nothing is recorded or revealed here."""

import re
from collections.abc import Mapping
from contextlib import suppress

from studyguide.course.problems import Answers, Draw, Mark, Part, Variant, Verdict
from studyguide.course.problems.kinds.own import GRADE
from studyguide.course.problems.numeric import StuckError
from studyguide.course.problems.part import FaultError, Results, Typed
from studyguide.course.problems.variants import field_name, typed_in
from studyguide.expressions import ExpressionError
from studyguide.expressions.notation import UnclearError

MAX_FIELDS = 500
MAX_LENGTH = 3_100  # a little more than any kind reads, so that too much is still refused
_FIELD = re.compile(r"answer\d{0,2}(?:-\w{1,40})?")


def answers_in(
    form: Mapping[str, object], suffix: str = "", grades: bool = False
) -> dict[str, str]:
    """The answers in a form whose fields' names end in `suffix`, less any self-given grades."""
    fields = (
        (name.removesuffix(suffix), text[:MAX_LENGTH])
        for name, text in form.items()
        if name.endswith(suffix) and isinstance(text, str)
    )
    answers = [
        (name, text)
        for name, text in fields
        if _FIELD.fullmatch(name) and (grades or not name.endswith(f"-{GRADE}"))
    ]
    return dict(answers[:MAX_FIELDS])


def grades_in(form: Mapping[str, object], suffix: str = "") -> dict[str, str]:
    """Only the grades that the student has given their own answers."""
    answers = answers_in(form, suffix, grades=True)
    return {name: text[:10] for name, text in answers.items() if name.endswith(f"-{GRADE}")}


def model_answers(variant: Variant) -> dict[str, str]:
    """Answers that earn every mark."""
    return {
        field_name(position, box): text
        for position, part in enumerate(variant.problem.parts)
        for box, text in part.model_answer(variant.draws[position]).items()
    }


def queries(variant: Variant, answers: Answers) -> list[Mark | None]:
    """For each part that cannot be read, what to ask. This never looks at the right answer."""
    return [
        part.query(variant.draws[position], typed_in(answers, position)) if answered else None
        for position, (part, answered) in enumerate(
            zip(variant.problem.parts, variant.answered(answers), strict=True)
        )
    ]


def mark_parts(variant: Variant, answers: Answers, final: bool = False) -> list[Mark | None]:
    """A mark for each part, or None for one that is unanswered or awaits the student's grade.

    Unless the answers are `final`, an empty form is asked about.
    """
    parts = variant.problem.parts
    answered = variant.answered(answers)
    marks: list[Mark | None] = []
    own = variant.draws[0]  # with the student's answers so far in place of the right ones
    is_astray = False
    for position, part in enumerate(parts):
        draw, typed = variant.draws[position], typed_in(answers, position)
        mark = None
        results: Results = {}
        if typed.get(GRADE) if part.is_self_marked else answered[position]:
            mark, results = _mark(part, typed, draw, own, is_astray)
        elif not (final or position or any(answered) or part.is_self_marked):
            # Sliders that are left where they start are an answer, and the goals can say why not.
            mark = part.query(draw, typed) or _unanswered(part, typed, draw)
        is_astray |= bool(results and mark and mark.verdict is not Verdict.CORRECT)
        carried = {**own.results, **_implied(part, own, draw), **results}
        own = variant.draws[position + 1].knowing(carried)
        marks.append(mark)
    return marks


def _unanswered(part: Part, typed: Typed, draw: Draw) -> Mark:
    mark = part.mark(draw, part.read(draw, typed))
    return mark if mark.is_telling else Mark.unread(UnclearError("Give an answer first."))


def _implied(part: Part, own: Draw, draw: Draw) -> Results:
    """The part's named answers as they follow from the student's `own`, in case it is skipped."""
    if own.results != draw.results and any(key.name for key in part.keys):
        with suppress(FaultError):
            return part.compute(own)
    return {}


def _mark(part: Part, typed: Typed, draw: Draw, own: Draw, is_astray: bool) -> tuple[Mark, Results]:
    """The better of its marks by `draw` and by the student's `own`, and its named answers."""
    try:
        reading = part.read(draw, typed)
    except StuckError:
        offer = "Take a hint, or look at" if part.steps else "You can look at"
        return Mark.unread(UnclearError(f"Stuck? {offer} the solution.")), {}
    except UnclearError as error:
        return Mark.unread(error), {}
    mark = part.mark(draw, reading)
    if own.results != draw.results:
        # Following on from a right answer that was only rounded is simply correct.
        verdict = Verdict.FOLLOWED if is_astray else Verdict.CORRECT
        with suppress(FaultError, ExpressionError):  # their earlier answer leads nowhere
            mark = part.followed(mark, part.mark(own, reading), verdict)
    return mark, part.results_in(reading)
