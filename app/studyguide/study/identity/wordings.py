"""Flashcards as the text by which they are recognised."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from operator import attrgetter

from studyguide.course.model import Flashcard
from studyguide.store.flashcards import Wording

_as_written = attrgetter("question", "answer", "place.lecture", "explicit_id")


def wording_of(flashcard: Flashcard) -> Wording:
    question, answer = _tidy(flashcard.question), _tidy(flashcard.answer)
    return Wording(question, answer, flashcard.place.lecture, flashcard.explicit_id)


def wordings_of(cards: Iterable[Flashcard]) -> list[Wording]:
    """A label used twice, which `check` reports, counts only where it is first used."""
    wordings, labels = [], set()
    for wording in map(wording_of, cards):
        is_repeat = wording.label and wording.label in labels
        wordings.append(wording._replace(label=None) if is_repeat else wording)
        labels.add(wording.label)
    return wordings


def untouched(before: Mapping[str, Flashcard], cards: Sequence[Flashcard]) -> dict[int, str]:
    """By position, the ids of the flashcards on which an edit has no bearing."""
    unclaimed = {_as_written(card): name for name, card in before.items()}
    found = [unclaimed.pop(_as_written(card), None) for card in cards]
    touched = [card for card, name in zip(cards, found, strict=True) if name is None]
    touched += [before[name] for name in before.keys() - found]
    # Two flashcards with one question or one label can only be told apart together.
    questions = {card.question for card in touched}
    labels = {card.explicit_id for card in touched} - {None}
    return {
        position: name
        for position, (card, name) in enumerate(zip(cards, found, strict=True))
        if name and card.question not in questions and card.explicit_id not in labels
    }


def _tidy(text: str) -> str:
    """Rewrapping a line, or saving on another system, is no change at all."""
    return " ".join(unicodedata.normalize("NFC", text).split())
