"""A student's history with one problem, read from the log as a series of sittings.

A sitting is the work on one set of numbers, from however many tabs, until half a day's break.
Whatever was given away during it counts against it: a reload cannot turn a solution into mastery.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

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
        for position, event in enumerate(self.events):
            if event.outcome == SOLUTION:
                break
            if event.outcome == CORRECT:
                return Result.HELPED if position else Result.SOLVED
        return Result.MISSED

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
