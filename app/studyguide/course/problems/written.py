"""A part's fields as its author wrote them, and the faults found in them."""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

from studyguide.course.diagnostics import Diagnostic
from studyguide.course.references import Place
from studyguide.expressions.syntax import NAME
from studyguide.fingerprints import fingerprint

# An arrow in code or maths, such as R's `1 -> x`, belongs to the text. Prices are not maths.
_ARROW = re.compile(r"`[^`]*`|\$\$[^$]*\$\$|\$(?!\s)[^$]*(?<![\s\\])\$(?!\d)|\\\$|(->)")
_NAMING = re.compile(rf"({NAME})\s*=(?!=)")


@dataclass(frozen=True, slots=True)
class FieldText:
    """Markdown or an expression, and how many lines below the problem's opening it starts."""

    text: str
    offset: int

    @classmethod
    def trimmed(cls, text: str, offset: int) -> "FieldText":
        kept = text.lstrip()
        skipped = text.count("\n", 0, len(text) - len(kept)) if kept else 0
        return cls(kept.rstrip(), offset + skipped)

    def offset_of(self, position: int) -> int:
        return self.offset + self.text.count("\n", 0, position)


NOTHING = FieldText("", 0)


@dataclass(frozen=True, slots=True)
class Key:
    """A right answer, as in `A: shape = a + m`. Later parts may use it by its name."""

    name: str  # empty if it has none
    expression: FieldText

    @classmethod
    def read(cls, field: FieldText) -> "Key":
        if named := _NAMING.match(field.text):
            return cls(named[1], FieldText.trimmed(field.text[named.end() :], field.offset))
        return cls("", field)


@dataclass(frozen=True, slots=True)
class Reply:
    """Something that the author foresaw: a mistake, a choice, a line to order or a goal."""

    answer: FieldText
    explanation: FieldText
    # Its id in the log: at first made from its answer, and then kept through corrections.
    name: str
    correct: bool = False


class Fault(NamedTuple):
    """Something for a problem's author to mend."""

    offset: int  # lines below the problem's opening
    message: str
    severity: Literal["error", "warning"] = "error"

    def at(self, place: Place) -> Diagnostic:
        return Diagnostic(place.path, place.line + self.offset, self.message, self.severity)


class Fields:
    """Fields in the order written. Faults go into a list that the whole problem shares."""

    def __init__(self, faults: list[Fault], given: str = "", position: int = 0) -> None:
        self.entries: list[tuple[str, FieldText]] = []
        self.faults = faults
        self.given = given
        self.position = position

    def __contains__(self, name: str) -> bool:
        return bool(self.named(name))

    def __getitem__(self, name: str) -> FieldText:
        """The first field of that name, or an empty one."""
        return next(iter(self.named(name)), NOTHING)

    def named(self, *names: str) -> list[FieldText]:
        return [field for name, field in self.entries if name in names]

    @property
    def start(self) -> int:
        """Where to report that something is missing."""
        return self["Q"].offset if self.position else 0

    def fault(self, offset: int, message: str) -> None:
        self.faults.append(Fault(offset, message))

    def require(self, name: str, message: str) -> None:
        if name not in self:
            self.fault(self.start, message)

    def replies(self, *names: str) -> tuple[Reply, ...]:
        """The fields of those names, each as `answer -> explanation`."""
        return tuple(
            self._reply(name, field) for name, field in self.entries if name in names and field.text
        )

    def _reply(self, name: str, field: FieldText) -> Reply:
        answer, explanation = (field, NOTHING) if name == "Line" else _split_arrow(field)
        if not answer.text or (name == "Mistake" and not explanation.text):
            self.fault(field.offset, f"Write “{name}: answer -> explanation”.")
        # Two parts may well foresee the same answer.
        id_ = fingerprint("".join(answer.text.split()), *[self.position] * bool(self.position))
        return Reply(answer, explanation, id_, correct=name in ("Correct", "Line"))


def _split_arrow(field: FieldText) -> tuple[FieldText, FieldText]:
    """The two sides of `answer -> explanation`; the second is empty without an arrow."""
    arrow = next((match for match in _ARROW.finditer(field.text) if match[1]), None)
    if arrow is None:
        return field, FieldText("", field.offset)
    return (
        FieldText.trimmed(field.text[: arrow.start()], field.offset),
        FieldText.trimmed(field.text[arrow.end() :], field.offset_of(arrow.start())),
    )
