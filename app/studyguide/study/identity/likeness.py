"""Whether one flashcard is an edit of another, or merely looks like it.

A similarity score cannot tell. "The mean of Beta(a, b)?" and "The mode of Beta(a, b)?" are closer
than many a typo is to its fix. So each side's change is classed by what kind of edit would make
it, and the more one side has changed, the less the other may.
"""

import re
from collections import Counter
from collections.abc import Mapping
from enum import IntEnum
from itertools import chain, pairwise

from rapidfuzz.distance import OSA, Indel, Levenshtein

from studyguide.course.markdown.blocks.cloze import HIDDEN
from studyguide.store.wordings import Wording

TOKEN = re.compile(r"[^\W\d_]+|\d+(?:\.\d+)?|\S")
PUNCTUATION = frozenset(".,;:?!'\"‘’“”()*_`$-–—。、，？！")
OTHER_BLANK = re.compile("⟦[^⟦⟧]*⟧")
# A text this long could hardly belong to two flashcards by chance, as "Yes" or "$\mu$" could.
TELLING = 12
UNMISTAKABLE = 25


class Difference(IntEnum):
    NONE = 0
    SPELLING = 1  # "teh" to "the", capitals, spacing, punctuation
    ADDITION = 2  # whole words put in or taken out
    SYMBOL = 3  # slight, but perhaps the whole point: "L1" to "L2", "PDF" to "CDF"
    WORDING = 4  # different words, yet mostly the same text
    REWRITE = 5


def is_edit(old: Wording, new: Wording) -> bool:
    question, answer = change(old.question, new.question), change(old.answer, new.answer)
    if HIDDEN in old.question and HIDDEN in new.question:
        question = _cloze_change(old, new, answer)
    same_lecture = old.lecture == new.lecture
    match question:
        case Difference.NONE:
            return answer < Difference.REWRITE or same_lecture or len(new.question) >= UNMISTAKABLE
        case Difference.SPELLING:
            return answer < Difference.REWRITE
        case Difference.ADDITION | Difference.SYMBOL:
            return answer <= Difference.ADDITION
        case Difference.WORDING:
            return answer <= Difference.SPELLING and len(new.answer) >= TELLING
        case Difference.REWRITE:
            return answer is Difference.NONE and same_lecture and len(new.answer) >= UNMISTAKABLE


def _cloze_change(old: Wording, new: Wording, answer: Difference) -> Difference:
    """How a cloze's sentence changed, leaving aside what was done to its other blanks.

    The same sentence with its gap elsewhere is another flashcard, however alike the two look.
    """
    questions = old.question, new.question
    filled = [re.sub("[⟦⟧]", "", text) for text in questions]
    before, after = (TOKEN.findall(text.replace(HIDDEN, "□")) for text in filled)
    is_unique = new.answer not in new.question or before == after
    if answer is Difference.NONE and is_unique and sorted(before) == sorted(after):
        return min(change(*filled), Difference.ADDITION)  # only put in another order
    kept = Levenshtein.editops(before, after).as_matching_blocks()
    if not any("□" in before[block.a : block.a + block.size] for block in kept):
        return Difference.REWRITE
    if answer > Difference.SYMBOL:
        return change(*filled)
    return min(change(*filled), change(*(OTHER_BLANK.sub("blank", text) for text in questions)))


def is_respelling(old: Wording, new: Wording) -> bool:
    sides = change(old.question, new.question), change(old.answer, new.answer)
    return max(sides) <= Difference.SPELLING


def distance(old: Wording, new: Wording) -> tuple[int, int]:
    """Smaller is closer. The question counts first: it is what the student has been asked."""
    return OSA.distance(old.question, new.question), OSA.distance(old.answer, new.answer)


def change(old: str, new: str) -> Difference:
    """The most serious of the edits that turn one text into the other."""
    if old == new:
        return Difference.NONE
    worst = max((_kind(*edit) for edit in _edits(old, new)), default=Difference.SPELLING)
    alike = Indel.normalized_similarity(old.casefold(), new.casefold()) >= 0.6
    return worst if alike or worst is Difference.SPELLING else Difference.REWRITE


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


def _kind(old: list[str], new: list[str]) -> Difference:
    old, new = ([token for token in side if token not in PUNCTUATION] for side in (old, new))
    before, after = "".join(old), "".join(new)
    if _is_misspelling(before, after):
        return Difference.SPELLING
    if len(old) == len(new) > 1:
        return max(_kind([was], [now]) for was, now in zip(old, new, strict=True))
    if not (old and new) and (before or after).isalpha():
        return Difference.ADDITION
    is_slight = OSA.distance(before, after) <= (1 if (before + after).isalpha() else 3)
    return Difference.SYMBOL if is_slight else Difference.WORDING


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
