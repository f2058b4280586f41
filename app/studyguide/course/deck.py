"""A course's flashcards under their permanent ids."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from studyguide.course.model import Flashcard


@dataclass(frozen=True, eq=False)
class Deck:
    by_id: Mapping[str, Flashcard]  # in course order

    def of_lecture(self, slug: str) -> tuple[str, ...]:
        return self._by_lecture.get(slug, ())

    @cached_property
    def _by_lecture(self) -> Mapping[str, tuple[str, ...]]:
        ids = defaultdict(list)
        for flashcard_id, flashcard in self.by_id.items():
            ids[flashcard.place.lecture].append(flashcard_id)
        return {slug: tuple(found) for slug, found in ids.items()}
