"""A problem as its author wrote it, before any numbers are drawn."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from studyguide.course.model import Place
from studyguide.course.problems.tolerance import Tolerance
from studyguide.course.scope import Scope
from studyguide.fingerprints import fingerprint


@dataclass(frozen=True, slots=True)
class Passage:
    """Markdown or an expression, and how many lines below the problem's opening it starts."""

    text: str
    offset: int


@dataclass(frozen=True, slots=True)
class Reply:
    """An answer that the author foresaw: a numeric mistake, or one of the choices."""

    answer: Passage
    explanation: Passage
    correct: bool = False

    @property
    def name(self) -> str:
        """What the log calls it. Reordering replies or rewording an explanation keeps it."""
        return fingerprint("".join(self.answer.text.split()))


@dataclass(frozen=True, slots=True)
class ExplorerLink:
    name: str
    parameters: tuple[tuple[str, str], ...]  # each an expression or a word
    offset: int


@dataclass(frozen=True, slots=True)
class Problem:
    id: str
    place: Place
    title: str  # empty if the author gave none
    revision: str
    scope: Scope
    given: Mapping[str, float] = field(hash=False)  # the lecture's values that it mentions
    values: Passage
    question: Passage
    answer: Passage | None  # None for multiple choice
    tolerance: Tolerance
    replies: tuple[Reply, ...]
    steps: tuple[Passage, ...]
    explorer: ExplorerLink | None
    card: str | None  # the anchor of the card that teaches it, if not the one it is on
    seeds: tuple[int, ...] = (0,)  # one for each checked set of numbers; students get no other

    @property
    def taught_at(self) -> Place:
        return replace(self.place, card=self.card or self.place.card)

    @property
    def prose(self) -> list[Passage]:
        """Every passage that is Markdown."""
        choices = [] if self.answer else [reply.answer for reply in self.replies]
        explanations = [reply.explanation for reply in self.replies if reply.explanation.text]
        return [self.question, *choices, *explanations, *self.steps]

    @property
    def varies(self) -> bool:
        return len(self.seeds) > 1
