"""One exchange about a problem: what the student's form says, and what they may see next."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from studyguide.course.problems import Problem, Variant, variant_of
from studyguide.expressions.notation import UnclearError
from studyguide.store.database import Database
from studyguide.study.problems.attempts import Work, open_sitting, record
from studyguide.study.problems.marking import CloseError, mark
from studyguide.study.problems.sittings import Result, Sitting


class Turn(BaseModel):
    """A problem's form. The same fields in an address show the same thing again."""

    variant: Annotated[int | None, Field(ge=0, lt=10**9)] = None
    stamp: str | None = None  # of the variant as it was shown
    answer: str = ""
    hints: Annotated[int, Field(ge=0)] = 0
    do: Literal["", "check", "hint", "solution", "new"] = ""


@dataclass(frozen=True, slots=True)
class Scene:
    work: Work
    typed: str = ""
    query: UnclearError | None = None
    edited: bool = False  # the problem changed after it was shown, so nothing was marked
    sitting: Sitting | None = None

    @property
    def finished(self) -> bool:
        return self.work.solution or bool(self.work.mark and self.work.mark.correct)

    @property
    def result(self) -> Result | None:
        return self.sitting.result if self.sitting else None

    @property
    def turn(self) -> Turn:
        """The turn that brings this scene back."""
        work = self.work
        checked = work.mark or self.query
        return Turn(
            variant=work.variant.number,
            stamp="" if self.edited else work.variant.stamp,
            answer=self.typed,
            hints=work.hints,
            do="solution" if work.solution else "check" if checked else "",
        )


def take(database: Database, token: str, problem: Problem, turn: Turn, now: datetime) -> Scene:
    """Act on a turn. Nothing is recorded for an answer that had to be asked about."""
    scene = _wanted(variant_of(problem, turn.variant or 0), turn)
    if scene.query or not scene.work.entries:
        return _allowed(scene, open_sitting(database, token, scene.work.variant, now))
    return replace(scene, sitting=record(database, token, scene.work, now))


def recall(database: Database, token: str, problem: Problem, turn: Turn, now: datetime) -> Scene:
    """Show a turn again, without writing."""
    scene = _wanted(variant_of(problem, turn.variant or 0), turn)
    if isinstance(scene.query, CloseError):  # or guesses could be tried in the address, for free
        scene = replace(scene, query=None)
    return _allowed(scene, open_sitting(database, token, scene.work.variant, now))


def _wanted(variant: Variant, turn: Turn) -> Scene:
    if turn.stamp not in (None, variant.stamp):
        # A choice's position would now point at something else; typed digits are still theirs.
        return Scene(Work(variant), turn.answer if variant.problem.answer else "", edited=True)
    hints = min(turn.hints + (turn.do == "hint"), len(variant.problem.steps))
    work = Work(variant, hints, solution=turn.do == "solution")
    if turn.do != "check":
        return Scene(work, turn.answer)
    try:
        return Scene(replace(work, mark=mark(variant, turn.answer)), turn.answer)
    except UnclearError as query:
        return Scene(work, turn.answer, query)


def _allowed(scene: Scene, sitting: Sitting) -> Scene:
    """Less whatever the log does not have, so that no address gives anything away unrecorded."""
    work, verdict = scene.work, scene.work.mark
    logged = verdict and sitting.has("attempt", verdict.outcome, verdict.answer)
    work = Work(
        work.variant,
        work.hints if sitting.has("hint", str(work.hints)) else 0,
        work.solution and sitting.saw_solution,
        verdict if logged else None,
    )
    return replace(scene, work=work, sitting=sitting)
