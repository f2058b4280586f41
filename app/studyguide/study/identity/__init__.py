"""Gives each flashcard a permanent id, so that its history survives the instructor's edits."""

import logging
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, partial

from sqlalchemy import Connection

from studyguide.course.deck import Deck
from studyguide.course.model import Course, Flashcard
from studyguide.store import flashcards
from studyguide.store.database import Database
from studyguide.store.errors import StoreError
from studyguide.store.flashcards import Record, Wording
from studyguide.store.locks import hold
from studyguide.study.identity.matching import assign

log = logging.getLogger("studyguide")


def identify(database: Database, course: Course, previous: Deck | None = None) -> Deck:
    """The course's deck. If the database fails, the best guess at it, marked as not settled."""
    if previous and previous.settled and _is_same(previous.by_id.values(), course.flashcards):
        return Deck(dict(zip(previous.by_id, course.flashcards, strict=True)))
    wordings = _wordings(course.flashcards)
    ids = None
    try:
        with database.read() as connection:
            records = flashcards.records(connection)
            ids = _assign(connection, wordings, records)
        if _changes(records, ids, wordings):
            ids = _record(database, wordings, records, ids)
    except StoreError as error:
        if previous is None or previous.settled:
            log.warning("Changes to the flashcards are not recorded yet. %s", error)
        guess = ids or assign(wordings, _remembered(previous))
        return Deck(dict(zip(guess, course.flashcards, strict=True)), settled=False)
    return Deck(dict(zip(ids, course.flashcards, strict=True)))


def wording_of(flashcard: Flashcard) -> Wording:
    question, answer = _tidy(flashcard.question), _tidy(flashcard.answer)
    return Wording(question, answer, flashcard.place.lecture, flashcard.explicit_id)


def _tidy(text: str) -> str:
    """Rewrapping a line, or saving on another system, is no change at all."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def _wordings(cards: Iterable[Flashcard]) -> list[Wording]:
    """A label used twice, which `check` reports, counts only where it is first used."""
    wordings, labels = [], set()
    for wording in map(wording_of, cards):
        is_repeat = wording.label and wording.label in labels
        wordings.append(wording._replace(label=None) if is_repeat else wording)
        labels.add(wording.label)
    return wordings


def _is_same(old: Iterable[Flashcard], new: Iterable[Flashcard]) -> bool:
    def written(card: Flashcard) -> tuple[str | None, ...]:
        return card.question, card.answer, card.place.lecture, card.explicit_id

    return list(map(written, old)) == list(map(written, new))


def _assign(
    connection: Connection, wordings: Sequence[Wording], records: Mapping[str, Record]
) -> list[str]:
    return assign(wordings, records, cache(partial(flashcards.reviewed, connection)))


def _record(
    database: Database, wordings: Sequence[Wording], seen: Mapping[str, Record], ids: list[str]
) -> list[str]:
    """Matching was done without the lock, so it is done again if another server got there first."""
    with database.write() as connection:
        hold(connection, "flashcards")
        records = flashcards.records(connection)
        if records != seen:
            ids = _assign(connection, wordings, records)
        flashcards.save(connection, _changes(records, ids, wordings))
    return ids


def _changes(
    records: Mapping[str, Record], ids: Sequence[str], wordings: Sequence[Wording]
) -> dict[str, Record]:
    now = {name: Record(wording) for name, wording in zip(ids, wordings, strict=True)}
    gone = {
        name: Record(r.wording, present=False) for name, r in records.items() if name not in now
    }
    return {name: record for name, record in (now | gone).items() if records.get(name) != record}


def _remembered(deck: Deck | None) -> dict[str, Record]:
    cards = deck.by_id if deck else {}
    return dict(zip(cards, map(Record, _wordings(cards.values())), strict=True))
