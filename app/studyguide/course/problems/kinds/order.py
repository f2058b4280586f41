"""Lines to put in order: `Line:` fields in the right order, and any `Decoy:`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

from studyguide.course.problems.marks import Mark
from studyguide.course.problems.part import Draw, Part, Typed, repeats
from studyguide.course.problems.written import Fault, Fields, FieldText, Reply
from studyguide.expressions.notation import UnclearError
from studyguide.fingerprints import fingerprint

MAX_LINES = 20


@dataclass(frozen=True, kw_only=True)
class OrderPart(Part):
    kind = "order"
    written_with = ("Line", "Decoy")

    @classmethod
    def parse(cls, fields: Fields, **common: Any) -> Self:
        if len(fields.named("Line")) < 2:
            fields.fault(fields.start, "Give at least two “Line:” fields to put in order.")
        for field in fields.named("Line", "Decoy")[MAX_LINES:][:1]:
            fields.fault(field.offset, f"There can be up to {MAX_LINES} lines and decoys.")
        return cls(**common, replies=fields.replies("Line", "Decoy"))

    @property
    def asked(self) -> list[FieldText]:
        return [self.question, *(reply.answer for reply in self.replies)]

    @property
    def lines(self) -> list[Reply]:
        return [reply for reply in self.replies if reply.correct]

    def unfair(self, draw: Draw) -> Iterator[Fault]:
        for line in repeats(self.replies, draw):
            yield Fault(line.answer.offset, "This line reads the same as an earlier one.")

    def listed(self, draw: Draw) -> list[Reply]:
        """Never already in order, unless there are only two, which that would give away."""
        listed = sorted(self.replies, key=draw.shuffled)
        while len(self.lines) > 2 and [one for one in listed if one.correct] == self.lines:
            listed = [*listed[1:], listed[0]]
        return listed

    def rows(self, draw: Draw, typed: Typed) -> list[tuple[str, int, Reply]]:
        """Each line with its box and its step, 0 if it has none. Those with a step come first."""
        steps = {str(step): step for step in range(1, len(self.replies) + 1)}
        rows = [
            (str(at), steps.get(typed.get(str(at), ""), 0), line)
            for at, line in enumerate(self.listed(draw), 1)
        ]
        return sorted(rows, key=lambda row: row[1] or len(rows) + 1)

    def read(self, draw: Draw, typed: Typed) -> list[Reply]:
        used = [(step, line) for _, step, line in self.rows(draw, typed) if step]
        steps = [step for step, _ in used]
        if not used:
            raise UnclearError("Number the lines first.")
        if twice := [step for step in steps if steps.count(step) > 1]:
            raise UnclearError(f"Two lines are both number {twice[0]}.")
        return [line for _, line in used]

    def mark(self, draw: Draw, reading: Sequence[Reply]) -> Mark:
        logged, lines = fingerprint([line.name for line in reading]), self.lines
        if reading == lines:
            return Mark.right(logged)
        good = next(at for at in range(len(reading) + 1) if reading[: at + 1] != lines[: at + 1])
        if good == len(reading):
            return Mark.wrong(logged, note="It is right so far, but not finished.")
        ordinal = f"Your line {good + 1}"
        if not reading[good].correct:
            return Mark.wrong(logged, reading[good], note=f"{ordinal} does not belong.")
        return Mark.wrong(logged, note=f"{ordinal} is the first that is out of place.")

    def model_answer(self, draw: Draw) -> Typed:
        listed = self.listed(draw)
        return {str(listed.index(line) + 1): str(step) for step, line in enumerate(self.lines, 1)}
