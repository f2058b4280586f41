"""Gives each flashcard of a course its permanent id."""

from studyguide.course.deck import Deck
from studyguide.course.model import Course
from studyguide.store.database import Database
from studyguide.store.schema import digest


def identify(database: Database, course: Course, previous: Deck | None = None) -> Deck:
    return Deck({digest(card.question + card.answer)[:16]: card for card in course.flashcards})
