"""How many flashcards the coming days hold, as things are scheduled now."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta

from studyguide.store.schedules import Schedule
from studyguide.study.schedule.exam import due_on, new_allowance

DAYS = 14


@dataclass(frozen=True, slots=True)
class ComingDay:
    day: date
    due: int
    new: int

    @property
    def total(self) -> int:
        return self.due + self.new


def forecast(
    schedules: Iterable[Schedule], flashcards: int, today: date, exam: date | None, days: int = DAYS
) -> tuple[ComingDay, ...]:
    """The due and new flashcards on each coming day, out of `flashcards` in all.

    Each counts once, on the day that it next comes up. The overdue count today.
    """
    seen = list(schedules)
    due = Counter(max(today, due_on(schedule, exam)) for schedule in seen)
    unseen = flashcards - len(seen)
    introduced = sum(schedule.first_day >= today for schedule in seen)
    coming = []
    for day in (today + timedelta(days=ahead) for ahead in range(days)):
        new = new_allowance(unseen, introduced, day, exam if exam and day <= exam else None)
        coming.append(ComingDay(day, due[day], new))
        unseen, introduced = unseen - new, 0
    return tuple(coming)
