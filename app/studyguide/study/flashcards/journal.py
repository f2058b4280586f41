"""A device's journal: the rounds started and the grades given on it, which may arrive days later.

Each entry becomes one event, under a key that the device chose, so sending it again adds nothing.
"""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from typing import Annotated, Literal

from pydantic import BaseModel, Field
from sqlalchemy import Connection

from studyguide.store import events, students
from studyguide.store.events import INSTANT, Event
from studyguide.store.schedules import Schedule
from studyguide.study import replay
from studyguide.study.flashcards import grading, rounds
from studyguide.study.flashcards.rounds import FLASHCARD_PATTERN, KEY_PATTERN, Contents, Mode, Round
from studyguide.study.schedule.days import zones

MOST_ENTRIES = 100  # in one request, since other writers wait while they are saved
LONGEST_WAIT = timedelta(days=366)

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)

FlashcardId = Annotated[str, Field(pattern=FLASHCARD_PATTERN)]
Name = Annotated[str, Field(pattern=r"^[^\x00-\x1f]*$", max_length=300)]


class _Entry(BaseModel):
    """One thing done on a device. Times are in milliseconds since 1970, by the server's clock."""

    round: str = Field(pattern=KEY_PATTERN)
    at: int  # as the device reckoned it, from how far off its own clock was at `since`
    since: int  # when the device had last heard from the server
    age: int  # how long the entry then waited, by the device's clock
    zone: Name = ""

    def made_at(self, now: datetime) -> datetime:
        """When the entry was made: between `since` and now, whatever the device's clock says.

        `at` is trusted if it lies there, and otherwise `age`. Failing both, `at` is clamped.
        """
        latest = milliseconds(now)
        earliest = min(latest, max(self.since, milliseconds(now - LONGEST_WAIT)))
        estimates = (self.at, latest - self.age, min(latest, max(earliest, self.at)))
        return _EPOCH + _MILLISECOND * next(at for at in estimates if earliest <= at <= latest)


class Start(_Entry):
    kind: Literal["start"]
    mode: Mode
    lecture: Name = ""
    parent: str = Field("", pattern=r"^[a-z0-9]{0,32}$")
    flashcards: tuple[FlashcardId, ...] = Field((), max_length=100)


class Review(_Entry):
    kind: Literal["review"]
    key: str = Field(pattern=r"^[a-z0-9]{8,32}\.[a-z0-9]{8,32}$")
    flashcard: FlashcardId
    grade: int = Field(ge=1, le=4)


class Undo(_Entry):
    kind: Literal["undo"]
    review: str = Field(pattern=r"^[!-~]{1,190}$")
    flashcard: FlashcardId


class Skip(_Entry):
    kind: Literal["skip"]
    problem: Name


Entry = Annotated[Start | Review | Undo | Skip, Field(discriminator="kind")]


def milliseconds(moment: datetime) -> int:
    return (moment - _EPOCH) // _MILLISECOND


def owner_of(connection: Connection, student: int | None) -> str:
    """A name for the student's history, or "" before they have one: the key of its first event.

    That event stays through a merge with another device's history, and goes with a deletion.
    """
    return "" if student is None else events.first_key(connection, student)


def lock_owner(connection: Connection, token: str, owner: str, now: datetime) -> int | None:
    """The visitor's student, locked. None if that is no longer who `owner` names."""
    if not owner:
        return students.enrol(connection, token, now)
    student = students.lock(connection, token)
    return student if student and events.has(connection, student, owner) else None


def save(
    connection: Connection, student: int, entries: Sequence[Entry], now: datetime, zone: str | None
) -> dict[str, Schedule | None]:
    """Log the entries, and return the schedule of each flashcard that they are about."""
    logged: list[Event] = []
    for entry, at in zip(entries, _times(entries, now), strict=True):
        match entry:
            case Start():
                contents = Contents(
                    lecture=entry.lecture, parent=entry.parent, flashcards=entry.flashcards
                )
                rounds.begin(connection, student, Round(entry.round, entry.mode, at, contents))
            case Review():
                there = entry.zone if entry.zone in zones() else zone
                graded = (entry.round, entry.flashcard, entry.grade)
                logged.append(grading.review_event(entry.key, at, there, *graded))
            case Undo():
                is_in_batch = any(event.key == entry.review for event in logged)
                if is_in_batch or events.has(connection, student, entry.review):
                    logged.append(grading.undo_event(entry.review, at, entry.flashcard))
            case Skip():
                if round_ := rounds.find(connection, student, entry.round):
                    rounds.skip(connection, student, round_, entry.problem, at)
    return replay.record_all(connection, student, logged)


def _times(entries: Sequence[Entry], now: datetime) -> Iterator[datetime]:
    """When each was made. They are in the order of their making, whatever the estimates say."""
    at = _EPOCH
    for entry in entries:
        at = max(entry.made_at(now), at + INSTANT)
        yield at
