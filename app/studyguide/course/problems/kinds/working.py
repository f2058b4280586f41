"""Working: a formula with `Solve:`. Each line is an equation that must hold at the solution."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Self

from studyguide.course.problems.kinds.formula import FormulaPart
from studyguide.course.problems.marks import Mark
from studyguide.course.problems.part import Draw, Results, Typed
from studyguide.course.problems.written import Fields
from studyguide.expressions import ExpressionError, algebra
from studyguide.expressions.algebra import Outcome, UnclearLineError, Working
from studyguide.expressions.algebra.symbols import Symbol
from studyguide.expressions.notation import UnclearError
from studyguide.fingerprints import fingerprint


@dataclass(frozen=True, kw_only=True)
class WorkingPart(FormulaPart):
    kind = "working"
    written_with = ("Solve",)
    also_takes = ("Variables", "A", "Mistake")

    solve: str

    @classmethod
    def parse(cls, fields: Fields, **common: Any) -> Self:
        solve = fields["Solve"]
        part = super().parse(fields, **common, solve=solve.text)
        try:
            unknown, _ = algebra.read_unknown(solve.text)
        except ExpressionError as error:
            fields.fault(solve.offset, str(error))
        else:
            if Symbol.named(unknown) in map(Symbol.named, part.variables.names):
                message = f"“{unknown}” is what is solved for, so leave it out of “Variables:”."
                fields.fault(solve.offset, message)
        return part

    @property
    def unknown(self) -> str:
        """As it is printed: μ or σ²."""
        name, is_squared = algebra.read_unknown(self.solve)
        return Symbol.named(name).printed + "²" * is_squared

    @property
    def symbols(self) -> list[algebra.KeypadKey]:
        name, _ = algebra.read_unknown(self.solve)
        return algebra.keys([name, *self.variables.names], equations=True)

    def read(self, draw: Draw, typed: Typed) -> Working:
        text = typed.get("", "")
        try:
            return algebra.read_working(text, self.variables.names, self.solve)
        except UnclearLineError as error:
            lines = text.splitlines()
            wholes = (
                "\n".join([*lines[: error.line - 1], line, *lines[error.line :]])
                for line in error.suggestions
            )
            raise UnclearError(str(error), *wholes) from error

    def query(self, draw: Draw, typed: Typed) -> Mark | None:
        """Working that stops short earns nothing, which shows without knowing the answer."""
        query = super().query(draw, typed)
        if query is None and self.read(draw, typed).result is None:
            return Mark.unread(UnclearError(f"Finish with “{self.unknown} = …”."))
        return query

    def mark(self, draw: Draw, reading: Working) -> Mark:
        solution, points, result = self.solution(draw), self._points(draw), reading.result
        logged = fingerprint([(each.line, each.tex) for each in reading.equations])
        try:
            progress = reading.check(solution, points)
        except UnclearLineError as error:
            outcome = result and algebra.compare(result, solution, points).outcome
            return Mark.close(str(error), share=outcome in (Outcome.EQUAL, Outcome.ROUNDED))
        if progress.solved:
            mark = Mark.right(logged)
        elif progress.failed:
            mistakes = self._mistakes_in(result, draw) if result else ()
            note = f"Line {progress.failed} is the first that does not hold."
            mark = Mark.wrong(logged, *mistakes, note=note)
        else:
            so_far = "Every line holds so far. " * bool(progress.held)
            mark = Mark.close(f"{so_far}Finish with “{self.unknown} = …”.", share=0)
        return replace(mark, pieces=_by_line(progress.held, progress.failed))

    def results_in(self, reading: Working) -> Results:
        return super().results_in(reading.result) if reading.result else {}

    def model_answer(self, draw: Draw) -> Typed:
        return {"": f"{self.solve} = {super().model_answer(draw)['']}"}


def _by_line(held: Iterable[int], failed: int | None) -> tuple[Mark | None, ...]:
    marks = dict.fromkeys(held, Mark.right()) | ({failed: Mark.wrong()} if failed else {})
    return tuple(marks.get(line) for line in range(1, max(marks, default=0) + 1))
