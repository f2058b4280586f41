"""Handles a problem's form: marks what it says, records that, and gives the view to show next."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from studyguide.course.problems import Problem, Variant, variant_of
from studyguide.expressions.notation import UnclearError
from studyguide.store.database import Database
from studyguide.study.problems.attempts import Attempt, Feedback, Status, open_attempt, record
from studyguide.study.problems.marking import CloseError, mark


class Submission(BaseModel):
    """A problem's form. The same fields in an address show the same thing again."""

    variant: Annotated[int | None, Field(ge=0, lt=10**9)] = None
    stamp: str | None = None  # of the variant as it was shown
    answer: str = ""
    hints: Annotated[int, Field(ge=0)] = 0
    do: Literal["", "check", "hint", "solution", "new"] = ""


@dataclass(frozen=True, slots=True)
class ProblemView:
    feedback: Feedback
    typed: str = ""
    query: UnclearError | None = None
    edited: bool = False  # the problem changed after it was shown, so nothing was marked
    attempt: Attempt | None = None

    @property
    def finished(self) -> bool:
        return self.feedback.solution or bool(self.feedback.mark and self.feedback.mark.correct)

    @property
    def result(self) -> Status | None:
        return self.attempt.result if self.attempt else None

    @property
    def submission(self) -> Submission:
        """The submission that brings this view back."""
        feedback = self.feedback
        checked = feedback.mark or self.query
        return Submission(
            variant=feedback.variant.number,
            stamp="" if self.edited else feedback.variant.stamp,
            answer=self.typed,
            hints=feedback.hints,
            do="solution" if feedback.solution else "check" if checked else "",
        )


def submit(
    database: Database, token: str, problem: Problem, submission: Submission, now: datetime
) -> ProblemView:
    """Act on a submission. Nothing is recorded for an answer that had to be asked about."""
    view = _wanted(variant_of(problem, submission.variant or 0), submission)
    if view.query or not view.feedback.entries:
        return _allowed(view, open_attempt(database, token, view.feedback.variant, now))
    return replace(view, attempt=record(database, token, view.feedback, now))


def recall(
    database: Database, token: str, problem: Problem, submission: Submission, now: datetime
) -> ProblemView:
    """Show a submission again, without writing."""
    view = _wanted(variant_of(problem, submission.variant or 0), submission)
    if isinstance(view.query, CloseError):  # or guesses could be tried in the address, for free
        view = replace(view, query=None)
    return _allowed(view, open_attempt(database, token, view.feedback.variant, now))


def _wanted(variant: Variant, submission: Submission) -> ProblemView:
    if submission.stamp not in (None, variant.stamp):
        # A choice's position would now point at something else; typed digits are still theirs.
        return ProblemView(
            Feedback(variant), submission.answer if variant.problem.answer else "", edited=True
        )
    hints = min(submission.hints + (submission.do == "hint"), len(variant.problem.steps))
    feedback = Feedback(variant, hints, solution=submission.do == "solution")
    if submission.do != "check":
        return ProblemView(feedback, submission.answer)
    try:
        return ProblemView(
            replace(feedback, mark=mark(variant, submission.answer)), submission.answer
        )
    except UnclearError as query:
        return ProblemView(feedback, submission.answer, query)


def _allowed(view: ProblemView, attempt: Attempt) -> ProblemView:
    """Removes any hint, solution or mark that the log lacks.

    A view can be asked for by its address, which must not give those away unrecorded.
    """
    feedback, verdict = view.feedback, view.feedback.mark
    logged = verdict and attempt.has("attempt", verdict.outcome, verdict.answer)
    feedback = Feedback(
        feedback.variant,
        feedback.hints if attempt.has("hint", str(feedback.hints)) else 0,
        feedback.solution and attempt.saw_solution,
        verdict if logged else None,
    )
    return replace(view, feedback=feedback, attempt=attempt)
