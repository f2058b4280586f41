"""A problem as its author wrote it, before any numbers are drawn."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from studyguide.course.diagnostics import Diagnostic
from studyguide.course.problems.tolerance import Tolerance
from studyguide.course.references import Place
from studyguide.course.scope import Scope


@dataclass(frozen=True, slots=True)
class FieldText:
    """Markdown or an expression, and how many lines below the problem's opening it starts."""

    text: str
    offset: int


@dataclass(frozen=True, slots=True)
class Reply:
    """An answer that the author foresaw: a numeric mistake, or one of the choices."""

    answer: FieldText
    explanation: FieldText
    # Its id in the log: at first made from its answer, and then kept through corrections.
    name: str
    correct: bool = False


@dataclass(frozen=True, slots=True)
class ExplorerLink:
    name: str
    parameters: tuple[tuple[str, str], ...]  # each an expression or a word
    offset: int


@dataclass(frozen=True, slots=True)
class Problem:
    id: str  # its label, or else made from its text; `study.identity` makes it permanent
    label: str | None  # the `#id` that its author typed
    place: Place
    title: str  # empty if the author gave none
    revision: str
    scope: Scope
    given: Mapping[str, float] = field(hash=False)  # the lecture's values that it mentions
    values: FieldText
    question: FieldText
    answer: FieldText | None  # None for multiple choice
    tolerance: Tolerance
    replies: tuple[Reply, ...]
    steps: tuple[FieldText, ...]
    explorer: ExplorerLink | None
    card: str | None  # the anchor of the card that teaches it, if not the one it is on
    seeds: tuple[int, ...] = (0,)  # one for each checked set of numbers; students get no other
    has_explorers: bool = False  # whether its text embeds any, charts included

    @property
    def taught_at(self) -> Place:
        return replace(self.place, card=self.card or self.place.card)

    @property
    def prose(self) -> list[FieldText]:
        """Every excerpt that is Markdown."""
        choices = [] if self.answer else [reply.answer for reply in self.replies]
        explanations = [reply.explanation for reply in self.replies if reply.explanation.text]
        return [self.question, *choices, *explanations, *self.steps]

    @property
    def varies(self) -> bool:
        return len(self.seeds) > 1


class Fault(NamedTuple):
    """Something for a problem's author to mend."""

    offset: int  # lines below the problem's opening
    message: str
    severity: Literal["error", "warning"] = "error"

    def at(self, place: Place) -> Diagnostic:
        return Diagnostic(place.path, place.line + self.offset, self.message, self.severity)
