"""A student's own data: what is held, and exporting, importing and deleting it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime

from studyguide.store import events, students, wordings
from studyguide.store.database import Database
from studyguide.store.events import Event
from studyguide.store.outcomes import KINDS
from studyguide.store.wordings import Record
from studyguide.study.data import document
from studyguide.study.data.document import Document, UnusableFile
from studyguide.study.data.histories import ABOUT_A_FLASHCARD, add_history, in_batches
from studyguide.study.exams.papers import PAPER, STARTED
from studyguide.study.identity.edition import Edition
from studyguide.study.identity.matching import match


@dataclass(frozen=True, slots=True)
class Holdings:
    grades: int = 0
    answers: int = 0
    devices: int = 0  # none until something has been saved


def holdings(database: Database, token: str) -> Holdings:
    with database.read() as connection:
        if (student := students.find(connection, token)) is None:
            return Holdings()
        return Holdings(
            grades=len(events.standing_keys(connection, student)),
            answers=events.count_of_kind(connection, student, "attempt"),
            devices=students.count_devices(connection, student),
        )


def export(database: Database, edition: Edition, token: str, now: datetime) -> bytes:
    with database.read() as connection:
        student = students.find(connection, token)
        log = [] if student is None else events.of(connection, student)
        standing = set() if student is None else events.standing_keys(connection, student)
    studied = {event.subject for event in log}
    setups = (event.detail for event in log if (event.kind, event.outcome) == (PAPER, STARTED))
    studied |= {question["problem"] for setup in setups for question in setup["questions"]}
    # From the deck and not the database, which also remembers lectures that are now drafts.
    listed = edition.rolls["flashcard"].by_id
    texts = {id_: wording for id_, wording in listed.items() if id_ in studied}
    corrected = {
        id_: own for own, id_ in edition.problem_ids.items() if own != id_ and id_ in studied
    }
    return document.write(Document(edition.course.id, log, texts, corrected), standing, now)


def import_(database: Database, edition: Edition, token: str, content: bytes, now: datetime) -> int:
    """Add a file's history to the student's. Returns how many entries were new."""
    incoming = document.read(content, now)
    with database.read() as connection:
        fresh = events.admit(connection, students.find(connection, token), incoming.events)
        records = wordings.records(connection, "flashcard")
    local_ids = _local_ids(incoming, records)
    # A course that takes its id from its folder's name may have another on another server.
    if incoming.course != edition.course.id and 2 * len(local_ids) <= len(incoming.flashcards):
        raise UnusableFile(f"That file is from another course, “{incoming.course}”.")
    local_ids |= _local_problem_ids(incoming, edition)
    added = 0
    # Other students' grades get their turn between batches. If cut short, importing again ends it.
    for batch in in_batches(_translated(event, local_ids) for event in fresh):
        with database.write() as connection:
            added += add_history(connection, students.enrol(connection, token, now), batch)
    return added


def delete(database: Database, token: str) -> None:
    with database.write() as connection:
        if (student := students.lock(connection, token)) is not None:
            students.remove(connection, student)


def _local_ids(incoming: Document, records: Mapping[str, Record]) -> dict[str, str]:
    """A server that first met a flashcard in other words knows it by another id."""
    shared = {name: name for name in incoming.flashcards if name in records}
    strangers = [name for name in incoming.flashcards if name not in shared]
    del strangers[len(records) + 2_000 :]  # a file this unlike the course is not worth the work
    unclaimed = {name: record for name, record in records.items() if name not in shared}
    found = match([incoming.flashcards[name] for name in strangers], unclaimed)
    return shared | {strangers[position]: name for position, name in found.items()}


def _local_problem_ids(incoming: Document, edition: Edition) -> dict[str, str]:
    """Either server may have met a problem before it was corrected."""
    written = {id_: id_ for id_ in edition.problem_ids} | dict(incoming.problems)
    found = {id_: edition.problem(id_) or edition.problem(own) for id_, own in written.items()}
    return {id_: problem.id for id_, problem in found.items() if problem}


def _translated(event: Event, local_ids: Mapping[str, str]) -> Event:
    """An unknown id is kept: its flashcard or problem may be published here later."""
    if event.kind in (*ABOUT_A_FLASHCARD, *KINDS):
        return replace(event, subject=local_ids.get(event.subject, event.subject))
    if event.kind == "round" and isinstance(listed := event.detail.get("flashcards"), list):
        renamed = [local_ids.get(str(name), name) for name in listed]
        return replace(event, detail=event.detail | {"flashcards": renamed})
    if event.kind == PAPER and event.outcome == STARTED:
        asked = [
            question | {"problem": local_ids.get(question["problem"], question["problem"])}
            for question in event.detail["questions"]
        ]
        return replace(event, detail=event.detail | {"questions": asked})
    return event
