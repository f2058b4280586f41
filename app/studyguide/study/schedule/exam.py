"""What an exam date changes: when flashcards fall due, and how fast new ones arrive."""

from datetime import date, timedelta
from math import ceil
from typing import TypeGuard

from fsrs import Rating

from studyguide.store.schedules import Schedule

DAY = timedelta(days=1)
NEAR_DAYS = 28  # from here on, reviews are chosen for what they add on exam day
CRAMMING_DAYS = 2  # from here on, a shaky flashcard is worth repeating within the day
SPARE_DAYS = 3  # between meeting the last new flashcard and the exam
NEW_PER_DAY = 20


def is_near(exam: date | None, day: date) -> TypeGuard[date]:
    return exam is not None and 0 <= (exam - day).days <= NEAR_DAYS


def due_on(schedule: Schedule, exam: date | None) -> date:
    """The day a flashcard is due: no later than the exam's eve, and after that the exam itself.

    This is applied on reading, so that moving the exam rewrites nothing.
    """
    if exam is None or schedule.last_day >= exam:
        return schedule.due_day
    due = schedule.due_day
    if schedule.due_at and is_near(exam, schedule.last_day) and not _needs_repeat(schedule, exam):
        due = schedule.last_day + DAY * max(1, round(schedule.stability))
    eve = exam - DAY
    return min(due, eve if schedule.last_day < eve else exam)


def new_allowance(unseen: int, introduced: int, today: date, exam: date | None) -> int:
    """How many more flashcards to introduce today, after the `introduced` already met today."""
    quota = NEW_PER_DAY
    if exam is not None:
        quota = max(quota, ceil((unseen + introduced) / days_for_new(today, exam)))
    return max(0, min(unseen, quota - introduced))


def days_for_new(today: date, exam: date) -> int:
    """How many days there are in which to meet the unseen flashcards, counting today."""
    return max(1, (exam - today).days - SPARE_DAYS)


def _needs_repeat(schedule: Schedule, exam: date) -> bool:
    """Whether to keep FSRS's step of a few minutes, which adds little once a flashcard is known."""
    is_cramming = (exam - schedule.last_day).days <= CRAMMING_DAYS
    return schedule.last_grade == Rating.Again or (is_cramming and schedule.stability < 1)
