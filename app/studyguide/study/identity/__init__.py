"""Gives each flashcard a permanent id, so that its history survives the instructor's edits."""

import logging
from collections.abc import Mapping, Sequence, Set
from functools import cache, partial

from sqlalchemy import Connection

from studyguide.course.deck import Deck
from studyguide.course.model import Course
from studyguide.store import flashcards
from studyguide.store.database import Database
from studyguide.store.errors import StoreError
from studyguide.store.flashcards import Record, Wording
from studyguide.store.locks import hold
from studyguide.study.identity.matching import assign
from studyguide.study.identity.wordings import untouched, wordings_of

log = logging.getLogger(__name__)


def identify(database: Database, course: Course, previous: Deck | None = None) -> Deck:
    """The course's deck. If the database fails, the best guess at it, marked as not settled."""
    cards = course.flashcards
    kept = untouched(previous.by_id, cards) if previous and previous.settled else {}
    if previous and kept and len(kept) == len(cards) == len(previous.by_id):
        return Deck({kept[position]: card for position, card in enumerate(cards)})

    edit = _Edit(
        wordings_of(card for position, card in enumerate(cards) if position not in kept),
        kept=set(kept.values()),
    )
    try:
        edit.record(database)
        settled = True
    except StoreError as error:
        if previous is None or previous.settled:
            log.warning("Changes to the flashcards are not recorded yet. %s", error)
        edit.guess(previous or Deck({}))
        settled = False
    ids = iter(edit.ids)
    return Deck({kept.get(n) or next(ids): card for n, card in enumerate(cards)}, settled)


class _Edit:
    """The flashcards that a change to the course touched. The `kept` ids are not in question."""

    def __init__(self, wordings: Sequence[Wording], kept: Set[str]) -> None:
        self.wordings = wordings
        self.kept = kept
        self.records: Mapping[str, Record] | None = None
        self.ids: list[str] = []

    def record(self, database: Database) -> None:
        # Matching can be slow, so it is done before the lock, and again only if overtaken.
        with database.read() as connection:
            changes = self._match(connection)
        if changes:
            with database.write() as connection:
                hold(connection, "flashcards")
                flashcards.save(connection, self._match(connection))

    def guess(self, previous: Deck) -> None:
        """If the database could not even be read, the last deck stands in for it."""
        if self.records is None:
            left = {name: card for name, card in previous.by_id.items() if name not in self.kept}
            records = dict(zip(left, map(Record, wordings_of(left.values())), strict=True))
            self.ids = assign(self.wordings, records, taken=self.kept)

    def _match(self, connection: Connection) -> dict[str, Record]:
        """Sets `ids`, and returns the records that must change to agree with them."""
        records = flashcards.records(connection, leaving_out=self.kept)
        if records != self.records:
            reviewed = cache(partial(flashcards.reviewed, connection))
            self.ids = assign(self.wordings, records, reviewed, self.kept)
            self.records = records
        now = dict(zip(self.ids, map(Record, self.wordings), strict=True))
        gone = {name: Record(records[name].wording, False) for name in records.keys() - now.keys()}
        return {name: new for name, new in (now | gone).items() if records.get(name) != new}
