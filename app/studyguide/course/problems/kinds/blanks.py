r"""Numbers to fill in: `\blank{expression}` in the question's prose, table or maths."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from studyguide.course.blanks import fill_blanks, find_blanks
from studyguide.course.problems import numeric
from studyguide.course.problems.marks import Mark, Verdict
from studyguide.course.problems.numeric import NumericAnswer
from studyguide.course.problems.part import Draw, Part, Results, Typed
from studyguide.course.problems.tolerance import Tolerance, read_tolerance
from studyguide.course.problems.written import Fault, Fields, FieldText, Key, Reply
from studyguide.expressions.notation import UnclearError
from studyguide.expressions.typed import Reading

MAX_BLANKS = 40

Readings = Sequence[Reading | UnclearError]


@dataclass(frozen=True, kw_only=True)
class BlanksPart(Part):
    kind = "blanks"
    written_with = ()
    also_takes = ("Tolerance", "Mistake")

    blanks: tuple[Key, ...]
    tolerances: tuple[Tolerance, ...]

    @classmethod
    def is_written(cls, fields: Fields) -> bool:
        return bool(find_blanks(fields["Q"].text))

    @classmethod
    def parse(cls, fields: Fields, **common: Any) -> Self:
        question = fields["Q"]
        blanks = tuple(
            Key.read(FieldText.trimmed(blank.body, question.offset_of(blank.start)))
            for blank in find_blanks(question.text)
        )
        if len(blanks) > MAX_BLANKS:
            fields.fault(question.offset, f"A question can have up to {MAX_BLANKS} blanks.")
        tolerances = (read_tolerance(fields),) * len(blanks)
        return cls(
            **common, blanks=blanks, tolerances=tolerances, replies=fields.replies("Mistake")
        )

    @property
    def keys(self) -> Sequence[Key]:
        return self.blanks

    @property
    def marks(self) -> int:
        return len(self.blanks)

    @property
    def asked(self) -> list[FieldText]:
        text = fill_blanks(self.question.text, lambda _, blank: "?" + "\n" * blank.body.count("\n"))
        return [replace(self.question, text=text)]

    @cached_property
    def tolerance_note(self) -> str:
        return numeric.tolerance_note(self.tolerances[0], self._wording)

    def solution(self, draw: Draw) -> list[float]:
        return [draw.value_of(blank.expression) for blank in self.blanks]

    def mistakes(self, draw: Draw) -> list[tuple[Reply, float]]:
        return [(reply, draw.value_of(reply.answer)) for reply in self.replies]

    def settled(self, draws: Sequence[Draw]) -> Self:
        rows = [self.solution(draw) for draw in draws]
        tolerances = (
            numeric.tolerance_for(tolerance, (row[at] for row in rows))
            for at, tolerance in enumerate(self.tolerances)
        )
        return replace(self, tolerances=tuple(tolerances))

    def compute(self, draw: Draw) -> Results:
        pairs = zip(self.blanks, self._answers(draw), strict=True)
        return {blank.name: answer.value for blank, answer in pairs if blank.name}

    def unfair(self, draw: Draw) -> Iterator[Fault]:
        """One blank's answer may be a mistake in another, but not in them all."""
        first, *others = (list(answer.clashes()) for answer in self._answers(draw))
        for fault in first:
            if all(fault.offset in (each.offset for each in faults) for faults in others):
                yield fault

    def read(self, draw: Draw, typed: Typed) -> Readings:
        """Each blank stands alone, so one that can't be read does not hold up the others."""
        return [_read(typed.get(str(at + 1), "")) for at in range(len(self.blanks))]

    def query(self, draw: Draw, typed: Typed) -> Mark | None:
        pieces = tuple(
            Mark.unread(reading)
            if isinstance(reading, UnclearError) and typed.get(str(number), "").strip()
            else None
            for number, reading in enumerate(self.read(draw, typed), 1)
        )
        unread = [(number, each) for number, each in enumerate(pieces, 1) if each]
        note = " ".join(f"Blank {number}: {each.note}" for number, each in unread)
        return replace(unread[0][1], note=note, suggestions=(), pieces=pieces) if unread else None

    def mark(self, draw: Draw, reading: Readings) -> Mark:
        return _together(
            [
                Mark.unread(each) if isinstance(each, UnclearError) else answer.mark(each)
                for answer, each in zip(self._answers(draw), reading, strict=True)
            ]
        )

    def results_in(self, reading: Readings) -> Results:
        pairs = zip(self.blanks, reading, strict=True)
        return {key.name: one.value for key, one in pairs if key.name and isinstance(one, Reading)}

    def followed(self, strict: Mark, own: Mark, verdict: Verdict) -> Mark:
        better = super().followed
        pairs = zip(strict.pieces, own.pieces, strict=True)
        return _together([better(one, other, verdict) for one, other in pairs if one and other])

    def model_answer(self, draw: Draw) -> Typed:
        return {str(at + 1): answer.written for at, answer in enumerate(self._answers(draw))}

    @property
    def _wording(self) -> str:
        return f"{self.asked[0].text}\n\n{self.given}"

    def _answers(self, draw: Draw) -> list[NumericAnswer]:
        mistakes, wording = self.mistakes(draw), self._wording
        return [
            NumericAnswer(value, mistakes, tolerance, wording, draw.shown)
            for value, tolerance in zip(self.solution(draw), self.tolerances, strict=True)
        ]


def _read(text: str) -> Reading | UnclearError:
    try:
        return numeric.read_typed(text) if text.strip() else UnclearError("Fill this one in too.")
    except UnclearError as error:
        return error


def _together(marks: Sequence[Mark]) -> Mark:
    verdicts = {mark.verdict for mark in marks}
    worst_first = (Verdict.WRONG, Verdict.UNCLEAR, Verdict.FOLLOWED, Verdict.CORRECT)
    return Mark(
        next(verdict for verdict in worst_first if verdict in verdicts),
        share=sum(mark.share for mark in marks) / len(marks),
        answer="; ".join(mark.answer or "?" for mark in marks),
        replies=tuple(dict.fromkeys(reply for mark in marks for reply in mark.replies)),
        is_telling=any(mark.is_telling for mark in marks),
        pieces=tuple(marks),
    )
