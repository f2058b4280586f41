"""A short list of the old flashcards that a new one could be, without comparing every pair."""

import re
from collections import Counter
from collections.abc import Mapping
from itertools import chain, pairwise

from studyguide.store.wordings import Wording

WORD = re.compile(r"\w+")
COMMON = 40  # a clue that more flashcards than this share points to none of them
OPENING = 500  # characters of each side that give clues
CLUES = 12
SHORT_LIST = 6


def likely_pairs(new: Mapping[int, Wording], old: Mapping[str, Wording]) -> list[tuple[int, str]]:
    """Each new wording with the old ones that ask the same, or share most of its rarest clues."""
    clues = {position: _clues(wording) for position, wording in new.items()}
    sharing: dict[str, list[str]] = {clue: [] for found in clues.values() for clue in found}
    for name in sorted(old):
        for clue in sharing.keys() & _clues(old[name]):
            sharing[clue].append(name)
    return [
        (position, name)
        for position, found in clues.items()
        for name in _short_list([sharing[clue] for clue in found])
    ]


def _short_list(groups: list[list[str]]) -> set[str]:
    telling = sorted((group for group in groups if 0 < len(group) <= COMMON), key=len)
    votes = Counter(chain.from_iterable(telling[:CLUES]))
    same_question = groups[0][:COMMON]
    return {name for name, _ in votes.most_common(SHORT_LIST)}.union(same_question)


def _clues(wording: Wording) -> dict[str, None]:
    """Its question, answer and lecture, then its words singly and in pairs, in that order."""
    words = WORD.findall(f"{wording.question[:OPENING]} {wording.answer[:OPENING]}".casefold())
    sides = (f"question {wording.question}", f"answer {wording.answer}", f"in {wording.lecture}")
    return dict.fromkeys((*sides, *words, *map("+".join, pairwise(words))))
