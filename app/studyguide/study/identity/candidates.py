"""A short list of the old flashcards that a new one could be, without comparing every pair."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import pairwise

from studyguide.store.flashcards import Wording

WORD = re.compile(r"\w+")
COMMON = 40  # a clue that more flashcards than this share points to none of them
CLUES = 12
SHORT_LIST = 6


class Candidates:
    def __init__(self, wordings: Mapping[str, Wording]) -> None:
        self._sharing: dict[str, list[str]] = defaultdict(list)
        for flashcard_id, wording in sorted(wordings.items()):
            for clue in _clues(wording):
                self._sharing[clue].append(flashcard_id)

    def of(self, wording: Wording) -> list[str]:
        """The ids that share most of this wording's rarest clues."""
        groups = [self._sharing.get(clue, ()) for clue in _clues(wording)]
        votes: Counter[str] = Counter()
        for group in sorted((g for g in groups if 0 < len(g) <= COMMON), key=len)[:CLUES]:
            votes.update(group)
        likely = [flashcard_id for flashcard_id, _ in votes.most_common(SHORT_LIST)]
        same_question = self._sharing.get(f"question {wording.question}", [])[:COMMON]
        return list(dict.fromkeys(likely + same_question))


def _clues(wording: Wording) -> dict[str, None]:
    """Its whole sides, its lecture, and its words singly and in pairs, in a repeatable order."""
    words = WORD.findall(f"{wording.question} {wording.answer}".casefold())
    sides = (f"question {wording.question}", f"answer {wording.answer}", f"in {wording.lecture}")
    return dict.fromkeys((*sides, *words, *map("+".join, pairwise(words))))
