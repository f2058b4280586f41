"""Adding a whole history, from a file or another device, to a student's."""

from collections.abc import Iterable, Iterator

from sqlalchemy import Connection

from studyguide.store import events
from studyguide.store.events import Event
from studyguide.study import replay

ABOUT_A_FLASHCARD = ("review", "undo")
BATCH = 1_000


def add_history(connection: Connection, student: int, history: Iterable[Event]) -> int:
    """Returns how many of the events were new."""
    added = 0
    for batch in in_batches(history):
        fresh = events.extend(connection, student, batch)
        if touched := {event.subject for event in fresh if event.kind in ABOUT_A_FLASHCARD}:
            replay.rebuild(connection, student, touched)
        added += len(fresh)
    return added


def in_batches(history: Iterable[Event]) -> Iterator[list[Event]]:
    """One flashcard's events stay together, so that it is replayed once, with all its undos."""
    batch: list[Event] = []
    for event in sorted(history, key=lambda event: event.subject):
        if len(batch) >= BATCH and event.subject != batch[-1].subject:
            yield batch
            batch = []
        batch.append(event)
    if batch:
        yield batch
