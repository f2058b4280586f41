"""Gives the things of one kind their permanent ids, and records how each is now worded."""

import logging
from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cache, partial

from sqlalchemy import Connection

from studyguide.store import events, wordings
from studyguide.store.database import Database
from studyguide.store.errors import StoreError
from studyguide.store.locks import hold
from studyguide.store.wordings import Kind, Record, Wording
from studyguide.study.identity.matching import Clues, assign

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Roll:
    """The things of one kind in the course, in order, by permanent id."""

    by_id: Mapping[str, Wording]
    # False if the database could not confirm the ids: good for reading, and to be worked out again.
    settled: bool = True


def permanent_ids(
    database: Database,
    kind: Kind,
    current: Sequence[Wording],
    lectures: Set[str],
    previous: Roll | None,
    first_id: Callable[[Wording], str],
) -> Roll:
    """The ids of `current`. If the database fails, the best guess at them, marked as not settled.

    Only what has changed since `previous` is looked up, so that an edit costs little.
    """
    kept = _untouched(previous.by_id, current) if previous and previous.settled else {}
    touched = [wording for position, wording in enumerate(current) if position not in kept]
    edit = _Edit(kind, touched, {id_: current[n] for n, id_ in kept.items()}, lectures, first_id)
    settled = True
    if touched or not (previous and previous.settled and len(kept) == len(previous.by_id)):
        try:
            edit.record(database)
        except StoreError as error:
            if previous is None or previous.settled:
                log.warning("Changes to the course's %s ids are not recorded yet. %s", kind, error)
            edit.guess(previous or Roll({}))
            settled = False
    ids = iter(edit.ids)
    return Roll({kept.get(n) or next(ids): wording for n, wording in enumerate(current)}, settled)


def _untouched(before: Mapping[str, Wording], current: Sequence[Wording]) -> dict[int, str]:
    """By position, the ids on which an edit has no bearing."""
    if {each.lecture for each in current} - {each.lecture for each in before.values()}:
        return {}  # a lecture that comes back may take an id from any other
    unclaimed = {wording: name for name, wording in before.items()}
    found = [unclaimed.pop(wording, None) for wording in current]
    touched = [wording for wording, name in zip(current, found, strict=True) if name is None]
    touched += [before[name] for name in before.keys() - found]
    # Two things with one question or one label can only be told apart together.
    questions = {wording.question for wording in touched}
    labels = {wording.label for wording in touched} - {None}
    return {
        position: name
        for position, (wording, name) in enumerate(zip(current, found, strict=True))
        if name and wording.question not in questions and wording.label not in labels
    }


class _Edit:
    """What a change to the course touched. The `kept` ids are not in question."""

    def __init__(
        self,
        kind: Kind,
        touched: Sequence[Wording],
        kept: Mapping[str, Wording],
        lectures: Set[str],
        first_id: Callable[[Wording], str],
    ) -> None:
        self.kind: Kind = kind
        self.touched = touched
        self.kept = kept
        self.lectures = lectures
        self.first_id = first_id
        self.records: Mapping[str, Record] | None = None
        self.ids: list[str] = []

    def record(self, database: Database) -> None:
        # Matching can be slow, so it is done before the lock, and again only if overtaken.
        with database.read() as connection:
            changes = self._changes(connection)
        if changes:
            with database.write() as connection:
                hold(connection, "wordings")
                wordings.save(connection, self.kind, self._changes(connection))

    def guess(self, previous: Roll) -> None:
        """If the database could not even be read, the last roll stands in for it."""
        if self.records is None:
            left = previous.by_id.items()
            self._assign({name: Record(was) for name, was in left if name not in self.kept}, set)

    def _changes(self, connection: Connection) -> dict[str, Record]:
        """Sets `ids`, and returns the records that must change to agree with them."""
        records = wordings.records(connection, self.kind, leaving_out=self.kept.keys())
        if records != self.records:
            self._assign(records, cache(partial(events.subjects, connection)))
            self.records = records
        updated = {name: record._replace(present=False) for name, record in records.items()}
        for name, wording in zip(self.ids, self.touched, strict=True):
            updated[name] = Record(wording, withdrawn=self._owner(records.get(name), wording))
        return {name: new for name, new in updated.items() if records.get(name) != new}

    def _assign(self, records: Mapping[str, Record], studied: Callable[[], Set[str]]) -> None:
        earlier = {r.wording.lecture for r in records.values() if r.present}
        earlier |= {wording.lecture for wording in self.kept.values()}
        may_move = self.kind not in ("part", "reply")
        context = Clues(self.first_id, studied, self.lectures, earlier, may_move)
        self.ids = assign(self.touched, records, context, self.kept.keys())

    def _owner(self, record: Record | None, now: Wording) -> Wording | None:
        """The wording in a withdrawn lecture that has first claim on this record's id, if any."""
        if record is None:
            return None
        was = record.wording
        if record.withdrawn:
            return None if record.withdrawn.lecture == now.lecture else record.withdrawn
        only_renamed = record.present and was[:2] == now[:2]
        return None if was.lecture in self.lectures or only_renamed else was
