"""A problem as its author wrote it, before any numbers are drawn."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from studyguide.course.problems.part import ChartSource, Part
from studyguide.course.problems.written import FieldText, Reply
from studyguide.course.references import Place
from studyguide.course.scope import Scope
from studyguide.expressions import Named


@dataclass(frozen=True, slots=True)
class Problem:
    id: str  # its label, or else made from its text; `study.identity` makes it permanent
    label: str | None  # the `#id` that its author typed
    place: Place
    title: str  # empty if the author gave none
    revision: str
    source: str
    scope: Scope
    lecture_values: Mapping[str, Named]  # those that it mentions
    values: FieldText
    given: FieldText  # the stem that its parts share; may be empty
    parts: tuple[Part, ...]
    seeds: tuple[int, ...] = (0,)  # one for each checked set of numbers; students get no other
    has_explorers: bool = False  # whether its text or its parts embed any, charts included
    text: str = ""  # for search: the words of its stem and questions, in the first variant

    def __hash__(self) -> int:
        return hash((self.id, self.revision, self.place.line))

    @property
    def question(self) -> FieldText:
        """The stem and every part's question, as one text."""
        fields = [each for each in (self.given, *(one.question for one in self.parts)) if each.text]
        return FieldText("\n\n".join(each.text for each in fields), fields[0].offset)

    @property
    def replies(self) -> list[Reply]:
        return [reply for part in self.parts for reply in part.replies]

    @property
    def marks(self) -> int:
        return sum(part.marks for part in self.parts)

    @property
    def card(self) -> str | None:
        return next((part.card for part in self.parts if part.card), None)

    @property
    def taught_at(self) -> Place:
        return replace(self.place, card=card) if (card := self.card) else self.place

    @property
    def varies(self) -> bool:
        return len(self.seeds) > 1

    def with_charts(self, sources: Mapping[str, ChartSource]) -> "Problem":
        return replace(self, parts=tuple(part.with_charts(sources) for part in self.parts))

    def renamed(self, id_: str, parts: Iterator[str], replies: Iterator[str]) -> "Problem":
        """The problem under another id, its parts and replies taking the next names in turn."""
        named = (
            replace(
                part,
                name=next(parts),
                replies=tuple(replace(reply, name=next(replies)) for reply in part.replies),
            )
            for part in self.parts
        )
        return replace(self, id=id_, parts=tuple(named))

    def letter(self, position: int) -> str:
        """“(b)” for the second part, and nothing for an only part."""
        return f"({chr(ord('a') + position)})" if len(self.parts) > 1 else ""
