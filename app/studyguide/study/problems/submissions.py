"""Handles a problem's form: marks what it says, records that, and gives the view to show next."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Annotated

from pydantic import BaseModel, Field
from sqlalchemy import Connection

from studyguide.course.problems import Answers, Mark, Problem, Verdict, variant_of
from studyguide.course.problems.variants import field_name
from studyguide.study.problems import attempts
from studyguide.study.problems.attempts import (
    Attempt,
    Feedback,
    Status,
    hint_entry,
    open_attempt,
)
from studyguide.study.problems.marking import answers_in, mark_parts


class Submission(BaseModel, extra="allow"):
    """A problem's form, with its answers as extra fields. An address may hold one too."""

    variant: Annotated[int | None, Field(ge=0, lt=10**9)] = None
    stamp: str | None = None  # of the variant as it was shown
    # The steps uncovered in each part, as in “0.2”.
    hints: Annotated[str, Field(pattern=r"^\d{1,9}(\.\d{1,9}){0,20}$")] = "0"
    # “hint2” is a hint for the second part.
    do: Annotated[str, Field(pattern=r"^(check|hint([2-9]|1\d)?|solution|new)?$")] = ""

    @property
    def answers(self) -> Answers:
        """A suggestion that the student picked, named `meant…`, takes the place of `answer…`."""
        fields = self.model_extra or {}
        meant = {
            name.replace("meant", "answer"): fields[name] for name in fields if "meant" in name
        }
        return answers_in(fields | meant, grades=True)


@dataclass(frozen=True, slots=True)
class ProblemView:
    feedback: Feedback
    answers: Answers = field(default_factory=dict)
    edited: bool = False  # the problem changed after it was shown, so nothing was marked
    trouble: str = ""  # why nothing could be saved
    attempt: Attempt | None = None

    @property
    def finished(self) -> bool:
        feedback = self.feedback
        pairs = list(zip(feedback.variant.problem.parts, feedback.marks, strict=False))
        return feedback.solution or (
            bool(pairs)
            and all(mark and (mark.earned or part.is_self_marked) for part, mark in pairs)
        )

    @property
    def result(self) -> Status | None:
        return self.attempt.result if self.attempt else None

    @property
    def hints(self) -> str:
        parts = range(len(self.feedback.variant.problem.parts))
        return ".".join(str(self.feedback.hints.get(position, 0)) for position in parts)

    @property
    def can_be_recalled(self) -> bool:
        """False if it says that a guess is close, which an address must not tell for free."""
        return not any(map(_is_close, self.feedback.marks))

    @property
    def fields(self) -> dict[str, object]:
        """The submission that brings this view back."""
        feedback, variant = self.feedback, self.feedback.variant
        fields: dict[str, object] = {
            "variant": variant.number,
            "stamp": "" if self.edited else variant.stamp,
            **{name: text for name, text in self.answers.items() if text},
        }
        if any(feedback.hints.values()):
            fields["hints"] = self.hints
        if feedback.solution or any(feedback.marks):
            fields["do"] = "solution" if feedback.solution else "check"
        return fields


def record(
    connection: Connection, student: int | None, view: ProblemView, checks: bool, now: datetime
) -> ProblemView:
    """Logs what a submission's view tells the student, and gives the view to show.

    `student` may be None only if there is nothing to log, as for an answer that cannot be read.
    """
    if not checks and view.feedback.marks:
        # Asking for help marks nothing new, but leaves the marks that were already given.
        logged = recall(connection, student, view, now).feedback.marks
        marks = [mark if mark and mark.earned else None for mark in logged]
        view = replace(view, feedback=replace(view.feedback, marks=marks))
    if student is not None and view.feedback.entries:
        return replace(view, attempt=attempts.record(connection, student, view.feedback, now))
    return replace(view, attempt=open_attempt(connection, student, view.feedback.variant, now))


def recall(
    connection: Connection, student: int | None, view: ProblemView, now: datetime
) -> ProblemView:
    """Shows a submission again, without writing."""
    return _as_logged(view, open_attempt(connection, student, view.feedback.variant, now))


def asked_for(problem: Problem, submission: Submission) -> ProblemView:
    """Marks a submission and gathers the help it asks for. Show it only by `record` or `recall`."""
    variant = variant_of(problem, submission.variant or 0)
    parts, answers = variant.problem.parts, submission.answers
    if submission.stamp not in (None, variant.stamp):
        # A choice's position would now point at something else; what was typed is still theirs.
        typed = [at for at, part in enumerate(parts) if not part.listed(variant.draws[at])]
        names = set(map(field_name, typed))
        kept = {name: text for name, text in answers.items() if name.partition("-")[0] in names}
        return ProblemView(Feedback(variant), kept, edited=True)
    hints = dict(enumerate(map(int, submission.hints.split("."))))
    if submission.do.startswith("hint"):
        position = int(submission.do.removeprefix("hint") or 1) - 1
        hints[position] = hints.get(position, 0) + 1
    hints = {at: min(hints.get(at, 0), len(part.steps)) for at, part in enumerate(parts)}
    is_marked = submission.do == "check" or (submission.do and len(parts) > 1)
    marks = mark_parts(variant, answers, final=submission.do != "check") if is_marked else ()
    return ProblemView(Feedback(variant, hints, submission.do == "solution", marks), answers)


def _as_logged(view: ProblemView, attempt: Attempt) -> ProblemView:
    """Removes any hint, solution or mark that the log lacks.

    A view can be asked for by its address, which must not give those away unrecorded.
    """
    feedback = view.feedback

    def allowed(position: int, mark: Mark | None) -> Mark | None:
        entry = feedback.mark_entry(position)
        return mark if (attempt.has(*entry) if entry else not _is_close(mark)) else None

    hints = {at: n for at, n in feedback.hints.items() if attempt.has(*hint_entry(at, n))}
    marks = [allowed(position, mark) for position, mark in enumerate(feedback.marks)]
    solution = feedback.solution and attempt.saw_solution
    return replace(
        view, feedback=Feedback(feedback.variant, hints, solution, marks), attempt=attempt
    )


def _is_close(mark: Mark | None) -> bool:
    return mark is not None and mark.verdict is Verdict.UNCLEAR and mark.is_telling
