"""What an exam date changes: when flashcards fall due, and how fast new ones arrive."""

from datetime import date, timedelta
from math import ceil
from zlib import crc32

from studyguide.store.schedules import Schedule

FINAL_DAYS = 3
NEW_PER_DAY = 20


def lead_of(flashcard: str) -> int:
    """How many days before an exam this flashcard's last look falls.

    Spreading these over the final days keeps the whole deck from landing on the eve.
    """
    return 1 + crc32(flashcard.encode()) % FINAL_DAYS


def due_on(schedule: Schedule, exam: date | None) -> date:
    """The day a flashcard is due: never after its last look, nor then after the exam.

    This is applied on reading, so that moving the exam rewrites nothing.
    `store.schedules.summary` states the same rule in SQL.
    """
    if exam is None or schedule.last_day >= exam:
        return schedule.due_day
    last_look = exam - timedelta(days=schedule.lead)
    return min(schedule.due_day, last_look if schedule.last_day < last_look else exam)


def new_allowance(unseen: int, introduced: int, today: date, exam: date | None) -> int:
    """How many more flashcards to introduce today, after the `introduced` already met today."""
    quota = NEW_PER_DAY
    if exam is not None:
        days = max(1, (exam - today).days - FINAL_DAYS)
        quota = max(quota, ceil((unseen + introduced) / days))
    return max(0, min(unseen, quota - introduced))
