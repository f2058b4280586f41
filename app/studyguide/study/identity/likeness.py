"""Whether one flashcard is an edit of another, or merely looks like it.

A similarity score cannot tell. "The mean of Beta(a, b)?" and "The mode of Beta(a, b)?" are closer
than many a typo is to its fix. So each side's change is classed by what kind of edit would make
it, and the more one side has changed, the less the other may.
"""

import re
from enum import IntEnum

from rapidfuzz.distance import OSA, Indel, Levenshtein

from studyguide.store.wordings import Wording

TOKEN = re.compile(r"[^\W\d_]+|\d+(?:\.\d+)?|\S")
PUNCTUATION = frozenset(".,;:?!'\"‘’“”()*_`$-–—。、，？！")
# A text this long could hardly belong to two flashcards by chance, as "Yes" or "$\mu$" could.
TELLING = 12
UNMISTAKABLE = 25


class Change(IntEnum):
    NONE = 0
    SPELLING = 1  # "teh" to "the", capitals, spacing, punctuation
    ADDITION = 2  # whole words put in or taken out
    SYMBOL = 3  # slight, but perhaps the whole point: "L1" to "L2", "PDF" to "CDF"
    WORDING = 4  # different words, yet mostly the same text
    REWRITE = 5


def is_edit(old: Wording, new: Wording) -> bool:
    question, answer = change(old.question, new.question), change(old.answer, new.answer)
    same_lecture = old.lecture == new.lecture
    match question:
        case Change.NONE:
            return answer < Change.REWRITE or same_lecture or len(new.question) >= UNMISTAKABLE
        case Change.SPELLING:
            return answer < Change.REWRITE
        case Change.ADDITION | Change.SYMBOL:
            return answer <= Change.ADDITION
        case Change.WORDING:
            return answer <= Change.SPELLING and len(new.answer) >= TELLING
        case Change.REWRITE:
            return answer is Change.NONE and same_lecture and len(new.answer) >= UNMISTAKABLE


def is_respelling(old: Wording, new: Wording) -> bool:
    sides = change(old.question, new.question), change(old.answer, new.answer)
    return max(sides) <= Change.SPELLING


def distance(old: Wording, new: Wording) -> tuple[int, int]:
    """Smaller is closer. The question counts first: it is what the student has been asked."""
    return OSA.distance(old.question, new.question), OSA.distance(old.answer, new.answer)


def change(old: str, new: str) -> Change:
    """The most serious of the edits that turn one text into the other."""
    if old == new:
        return Change.NONE
    worst = max((_kind(*edit) for edit in _edits(old, new)), default=Change.SPELLING)
    alike = Indel.normalized_similarity(old.casefold(), new.casefold()) >= 0.6
    return worst if alike or worst is Change.SPELLING else Change.REWRITE


def _edits(old: str, new: str) -> list[tuple[list[str], list[str]]]:
    """The runs of tokens that differ, each as it was and as it is."""
    before, after = TOKEN.findall(old), TOKEN.findall(new)
    edits, i, j = [], 0, 0
    # The last block is an empty one at the end of both texts.
    for block in Levenshtein.editops(before, after).as_matching_blocks():
        if (i, j) != (block.a, block.b):
            edits.append((before[i : block.a], after[j : block.b]))
        i, j = block.a + block.size, block.b + block.size
    return edits


def _kind(old: list[str], new: list[str]) -> Change:
    old, new = ([token for token in side if token not in PUNCTUATION] for side in (old, new))
    before, after = "".join(old), "".join(new)
    if _is_misspelling(before, after):
        return Change.SPELLING
    if len(old) == len(new) > 1:
        return max(_kind([was], [now]) for was, now in zip(old, new, strict=True))
    if not (old and new) and (before or after).isalpha():
        return Change.ADDITION
    is_slight = OSA.distance(before, after) <= (1 if (before + after).isalpha() else 3)
    return Change.SYMBOL if is_slight else Change.WORDING


def _is_misspelling(old: str, new: str) -> bool:
    before, after = old.casefold(), new.casefold()
    if before == after:
        return True
    is_acronym = old.isupper() and new.isupper()
    if is_acronym or not (old.isalpha() and new.isalpha()) or max(len(old), len(new)) < 2:
        return False
    slips = OSA.distance(before, after)
    if slips == 1:
        return before[1:] != after[1:]  # "dbinom" is not a slip for "pbinom"
    # Opposites differ at the front: minimum and maximum, biased and unbiased.
    return slips == 2 and len(new) >= 6 and before[:2] == after[:2]
