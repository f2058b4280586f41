"""How many flashcards the coming days hold, as things are scheduled now."""

from dataclasses import dataclass
from datetime import date, timedelta

from studyguide.study.schedule.exam import new_allowance
from studyguide.study.schedule.planning import Plan

DAYS = 14


@dataclass(frozen=True, slots=True)
class ComingDay:
    day: date
    due: int
    new: int

    @property
    def total(self) -> int:
        return self.due + self.new


def forecast(plan: Plan) -> tuple[ComingDay, ...]:
    """The due and new flashcards on each day from today.

    Each counts once, on the day that it next comes up. The overdue count today.
    """
    days = [plan.today + timedelta(days=ahead) for ahead in range(DAYS)]
    due, exam = plan.due_by_day(days[-1]), plan.exam
    coming = [ComingDay(plan.today, due[plan.today], plan.new)]
    unseen = len(plan.ids) - plan.seen
    for day in days[1:]:
        unseen -= coming[-1].new
        new = new_allowance(unseen, 0, day, exam if exam and day <= exam else None)
        coming.append(ComingDay(day, due[day], new))
    return tuple(coming)
