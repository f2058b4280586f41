"""A student's attempts at a problem: reading them from the log, and adding to them.

An attempt is the work on one set of numbers, from however many tabs, until half a day's break.
Whatever was given away during it counts against it: a reload cannot turn a solution into mastery.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from itertools import takewhile

from sqlalchemy import Connection

from studyguide.course.problems import Variant
from studyguide.fingerprints import fingerprint
from studyguide.store import events, students
from studyguide.store.database import Database
from studyguide.store.events import INSTANT, Event
from studyguide.store.outcomes import CORRECT, KINDS, SOLUTION
from studyguide.study.problems.marking import Mark

BREAK = timedelta(hours=12)


class Status(StrEnum):
    SOLVED = "solved"  # first time, unaided
    HELPED = "helped"  # after a hint or a wrong answer
    MISSED = "missed"  # not yet, or only after seeing the solution


@dataclass(slots=True)
class Attempt:
    numbers: str
    events: list[Event]

    @property
    def result(self) -> Status:
        """Missed unless the latest answer was right; then it depends on what came before."""
        answers = [at for at, event in enumerate(self.events) if event.kind == "attempt"]
        ending = list(takewhile(lambda at: self.events[at].outcome == CORRECT, reversed(answers)))
        if not ending:
            return Status.MISSED
        before = self.events[: ending[-1]]
        if any(event.outcome == SOLUTION for event in before):
            return Status.MISSED
        return Status.HELPED if before else Status.SOLVED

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
        return any(wrong) or (self.saw_solution and self.result is Status.MISSED)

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


def attempts_of(events: Iterable[Event]) -> list[Attempt]:
    """One problem's events, oldest first, as attempts in the order that they began."""
    attempts: list[Attempt] = []
    latest: dict[str, Attempt] = {}
    for event in events:
        numbers = str(event.detail.get("numbers"))
        if numbers not in latest or not latest[numbers].is_open(event.at):
            latest[numbers] = Attempt(numbers, [])
            attempts.append(latest[numbers])
        latest[numbers].events.append(event)
    return attempts


@dataclass(frozen=True, slots=True)
class Feedback:
    """What is on a student's screen. Nothing of it may be shown until the log has it."""

    variant: Variant
    hints: int = 0  # steps uncovered
    solution: bool = False
    mark: Mark | None = None

    @property
    def entries(self) -> list[tuple[str, str, str | None]]:
        """The kind, outcome and answer of each event that this amounts to, help first."""
        helped = [str(self.hints)] * bool(self.hints) + [SOLUTION] * self.solution
        entries: list[tuple[str, str, str | None]] = [("hint", each, None) for each in helped]
        if self.mark:
            entries.append(("attempt", self.mark.outcome, self.mark.answer))
        return entries


def record(database: Database, token: str, feedback: Feedback, now: datetime) -> Attempt:
    """Logs the feedback, but for what the open attempt already has: a form may be sent twice."""
    variant = feedback.variant
    with database.write() as connection:
        student = students.enrol(connection, token, now)
        history = _history(connection, student, variant)
        attempt = _open_attempt(history, variant, now)
        for kind, outcome, answer in feedback.entries:
            if attempt.has(kind, outcome, answer) and not _changes_the_verdict(
                history, kind, outcome
            ):
                continue
            # Order decides the result, so it must survive equal clocks and unequal servers.
            at = max(
                [now, *(event.at + INSTANT for event in (*history[-1:], *attempt.events[-1:]))]
            )
            position = events.count(connection, student)
            key = f"p{position:06}-{fingerprint(variant.problem.id, variant.numbers, outcome, at)}"
            detail = {"numbers": variant.numbers} | ({"answer": answer} if answer else {})
            attempt.events.append(Event(key, at, kind, variant.problem.id, outcome, detail))
            events.append(connection, student, attempt.events[-1])
    return attempt


def open_attempt(database: Database, token: str, variant: Variant, now: datetime) -> Attempt:
    with database.read() as connection:
        history = _history(connection, students.find(connection, token), variant)
    return _open_attempt(history, variant, now)


def _history(connection: Connection, student: int | None, variant: Variant) -> list[Event]:
    return [] if student is None else events.of(connection, student, KINDS, variant.problem.id)


def _changes_the_verdict(history: list[Event], kind: str, outcome: str) -> bool:
    """An answer given before counts again if it is right after a wrong one, or the reverse."""
    last = next((event for event in reversed(history) if event.kind == kind == "attempt"), None)
    return last is not None and (last.outcome == CORRECT) != (outcome == CORRECT)


def _open_attempt(history: list[Event], variant: Variant, now: datetime) -> Attempt:
    for attempt in reversed(attempts_of(history)):
        if attempt.numbers == variant.numbers and attempt.is_open(now):
            return attempt
    return Attempt(variant.numbers, [])
