"""Students' error reports, gathered by the card that they are about."""

from collections.abc import Mapping
from dataclasses import dataclass

from studyguide.course.model import Card, Course, Lecture
from studyguide.store import reports
from studyguide.store.database import Database
from studyguide.store.reports import Note
from studyguide.store.tallies import Period


@dataclass(frozen=True, slots=True)
class Thread:
    lecture: Lecture | None  # None once it, or the card, has left the course
    card: Card | None
    notes: list[Note]  # newest first, and all open or all dealt with

    @property
    def title(self) -> str:
        if self.card and self.lecture:
            return self.card.title or self.lecture.title
        return self.notes[0].card or "The lecture as a whole"

    @property
    def senders(self) -> int:
        return len({note.sender for note in self.notes})

    @property
    def dealt_with(self) -> bool:
        return self.notes[0].dealt_with


def locate(course: Course, slug: str, anchor: str) -> tuple[Lecture | None, Card | None]:
    lecture = course.by_slug.get(slug) or course.by_slug.get(course.redirects.get(slug, ""))
    return lecture, lecture.card(anchor) if lecture else None


def threads(
    database: Database, course: Course, cards: Mapping[str, Card], period: Period = None
) -> list[Thread]:
    """Open ones first; then those that most students wrote about; then the newest.

    `cards` has the course's cards by permanent id: the slug and the anchor that each first had.
    """
    grouped: dict[object, Thread] = {}
    with database.read() as connection:
        for note in reports.everything(connection):
            if period and not period[0] <= note.at < period[1]:
                continue
            card = cards.get(f"{note.lecture}#{note.card}")
            slug, anchor = (
                (card.place.lecture, card.place.card) if card else (note.lecture, note.card)
            )
            lecture, card = locate(course, slug, anchor)
            subject = lecture.slug if lecture else slug, anchor, note.dealt_with
            grouped.setdefault(subject, Thread(lecture, card, [])).notes.append(note)
    return sorted(grouped.values(), key=lambda thread: (thread.dealt_with, -thread.senders))
