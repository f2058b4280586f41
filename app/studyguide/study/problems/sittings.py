"""A student's history with one problem, read from the log as a series of sittings.

A sitting is the work on one set of numbers, from however many tabs, until half a day's break.
Whatever was given away during it counts against it: a reload cannot turn a solution into mastery.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from itertools import takewhile

from studyguide.store.events import Event
from studyguide.store.outcomes import CORRECT, SOLUTION

BREAK = timedelta(hours=12)


class Result(StrEnum):
    SOLVED = "solved"  # first time, unaided
    HELPED = "helped"  # after a hint or a wrong answer
    MISSED = "missed"  # not yet, or only after seeing the solution


@dataclass(slots=True)
class Sitting:
    numbers: str
    events: list[Event]

    @property
    def result(self) -> Result:
        """Missed unless the latest answer was right; then it depends on what came before."""
        answers = [at for at, event in enumerate(self.events) if event.kind == "attempt"]
        ending = list(takewhile(lambda at: self.events[at].outcome == CORRECT, reversed(answers)))
        if not ending:
            return Result.MISSED
        before = self.events[: ending[-1]]
        if any(event.outcome == SOLUTION for event in before):
            return Result.MISSED
        return Result.HELPED if before else Result.SOLVED

    @property
    def tried_at(self) -> datetime | None:
        """When the student last answered or gave up. A hint alone is not yet a try."""
        answered = [event.at for event in self.events if event.kind == "attempt"]
        given_up = [event.at for event in self.events if event.outcome == SOLUTION]
        return max(answered or given_up, default=None)

    @property
    def is_a_miss(self) -> bool:
        """Whether it had a wrong answer, or was given up."""
        wrong = (event.kind == "attempt" and event.outcome != CORRECT for event in self.events)
        return any(wrong) or (self.saw_solution and self.result is Result.MISSED)

    @property
    def saw_solution(self) -> bool:
        return any(event.outcome == SOLUTION for event in self.events)

    def has(self, kind: str, outcome: str, answer: str | None = None) -> bool:
        return any(
            (event.kind, event.outcome, event.detail.get("answer")) == (kind, outcome, answer)
            for event in self.events
        )

    def is_open(self, now: datetime) -> bool:
        return now - self.events[-1].at < BREAK


def sittings_of(events: Iterable[Event]) -> list[Sitting]:
    """One problem's events, oldest first, as sittings in the order that they began."""
    sittings: list[Sitting] = []
    latest: dict[str, Sitting] = {}
    for event in events:
        numbers = str(event.detail.get("numbers"))
        if numbers not in latest or not latest[numbers].is_open(event.at):
            latest[numbers] = Sitting(numbers, [])
            sittings.append(latest[numbers])
        latest[numbers].events.append(event)
    return sittings
