"""A student's attempts at a problem: reading them from the log, and adding to them.

An attempt is the work on one set of numbers, from however many tabs, until half a day's break.
Whatever was given away during it counts against it: a reload cannot turn a solution into mastery.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import StrEnum
from itertools import takewhile
from typing import NamedTuple

from sqlalchemy import Connection

from studyguide.course.problems import Mark, Variant, Verdict
from studyguide.fingerprints import fingerprint
from studyguide.store import events
from studyguide.store.events import INSTANT, Event
from studyguide.store.outcomes import CORRECT, KINDS, MISTAKE, PART, SOLUTION, WRONG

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
        answers = [at for at, event in enumerate(self.events) if _is_verdict(event)]
        ending = list(takewhile(lambda at: self.events[at].outcome == CORRECT, reversed(answers)))
        if not ending:
            return Status.MISSED
        before = [one for one in self.events[: ending[-1]] if not one.outcome.startswith(PART)]
        if any(event.outcome == SOLUTION for event in before):
            return Status.MISSED
        return Status.HELPED if before else Status.SOLVED

    @property
    def tried_at(self) -> datetime | None:
        """When the student last answered or gave up. A hint alone is not yet a try."""
        answered = [event.at for event in self.events if _is_verdict(event)]
        given_up = [event.at for event in self.events if event.outcome == SOLUTION]
        return max(answered or given_up, default=None)

    @property
    def is_a_miss(self) -> bool:
        """Whether it had a wrong answer, or was given up."""
        wrong = (_is_verdict(event) and event.outcome != CORRECT for event in self.events)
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


def _is_verdict(event: Event) -> bool:
    """Whether it is the verdict on a whole problem, rather than a hint or one part's mark."""
    return event.kind == "attempt" and not event.outcome.startswith(PART)


class LogEntry(NamedTuple):
    """What an event says, by which a repeat is recognised."""

    kind: str
    outcome: str
    answer: str | None = None


@dataclass(frozen=True, slots=True)
class Feedback:
    """The help and the marks on a student's screen. None may be shown until the log has it."""

    variant: Variant
    hints: Mapping[int, int] = field(default_factory=dict)  # steps uncovered, by part
    solution: bool = False
    marks: Sequence[Mark | None] = ()
    is_final: bool = False  # handed in, so that an unanswered part is a miss

    @classmethod
    def handed_in(cls, variant: Variant, marks: Sequence[Mark | None]) -> "Feedback":
        return cls(variant, marks=marks, is_final=True)

    @property
    def entries(self) -> list[LogEntry]:
        """The events that this amounts to, help first."""
        helped = [hint_entry(position, steps) for position, steps in self.hints.items() if steps]
        helped += [LogEntry("hint", SOLUTION)] * self.solution
        marked = list(filter(None, map(self.mark_entry, range(len(self.marks)))))
        if marked and len(self.marks) == 1:
            return helped + marked
        answers = fingerprint([entry.answer for entry in marked])
        verdict = self._verdict
        return helped + marked + ([LogEntry("attempt", verdict, answers)] if verdict else [])

    def mark_entry(self, position: int) -> LogEntry | None:
        """The event for a part's mark. An answer that was asked about has none."""
        mark, parts = self.marks[position], self.variant.problem.parts
        if mark is None or mark.verdict is Verdict.UNCLEAR:
            return None
        outcome = CORRECT if mark.earned else MISTAKE + mark.mistake.name if mark.mistake else WRONG
        prefix = f"{PART}{parts[position].name}:" if len(parts) > 1 else ""
        return LogEntry("attempt", prefix + outcome, mark.answer)

    @property
    def _verdict(self) -> str | None:
        """On the whole problem; None while it is right so far but unfinished."""
        pairs = zip(self.variant.problem.parts, self.marks, strict=False)
        marks = [
            mark for part, mark in pairs if mark or not (self.is_final and part.is_self_marked)
        ]
        if marks and all(mark and mark.earned for mark in marks):
            return CORRECT
        is_wrong = any(mark and mark.verdict is Verdict.WRONG for mark in marks)
        return WRONG if is_wrong or (self.is_final and marks) else None


def hint_entry(position: int, steps: int) -> LogEntry:
    return LogEntry("hint", f"{position + 1}.{steps}" if position else str(steps))


def record(connection: Connection, student: int, feedback: Feedback, now: datetime) -> Attempt:
    """Logs the feedback, but for what the open attempt already has: a form may be sent twice."""
    history = _history(connection, student, feedback.variant)
    attempt = _open_attempt(history, feedback.variant, now)
    for event in _added(attempt, history, feedback, now):
        events.append(connection, student, event)
    return attempt


def record_all(
    connection: Connection, student: int, feedbacks: Iterable[Feedback], now: datetime
) -> None:
    """Like `record`, for work on several problems at once."""
    histories = defaultdict(list)
    for event in events.of(connection, student, KINDS):
        histories[event.subject].append(event)
    added: list[Event] = []
    for feedback in feedbacks:
        history = histories[feedback.variant.problem.id]
        added += _added(_open_attempt(history, feedback.variant, now), history, feedback, now)
    events.extend(connection, student, added)


def _added(
    attempt: Attempt, history: list[Event], feedback: Feedback, now: datetime
) -> list[Event]:
    """Adds the feedback's new events to the attempt, and returns them."""
    variant, before = feedback.variant, len(attempt.events)
    for kind, outcome, answer in feedback.entries:
        if attempt.has(kind, outcome, answer) and not _changes_the_verdict(history, kind, outcome):
            continue
        # Order decides the result, so it must survive equal clocks and unequal servers.
        at = max([now, *(event.at + INSTANT for event in (*history[-1:], *attempt.events[-1:]))])
        key = f"p{at:%Y%m%d%H%M%S%f}-{fingerprint(variant.problem.id, variant.numbers, outcome)}"
        detail = {"numbers": variant.numbers} | ({"answer": answer} if answer else {})
        attempt.events.append(Event(key, at, kind, variant.problem.id, outcome, detail))
    return attempt.events[before:]


def open_attempt(
    connection: Connection, student: int | None, variant: Variant, now: datetime
) -> Attempt:
    return _open_attempt(_history(connection, student, variant), variant, now)


def _history(connection: Connection, student: int | None, variant: Variant) -> list[Event]:
    return [] if student is None else events.of(connection, student, KINDS, variant.problem.id)


def _changes_the_verdict(history: list[Event], kind: str, outcome: str) -> bool:
    """An answer given before counts again if it is right after a wrong one, or the reverse."""
    if kind != "attempt" or outcome.startswith(PART):
        return False
    last = next(filter(_is_verdict, reversed(history)), None)
    return last is not None and (last.outcome == CORRECT) != (outcome == CORRECT)


def _open_attempt(history: list[Event], variant: Variant, now: datetime) -> Attempt:
    for attempt in reversed(attempts_of(history)):
        if attempt.numbers == variant.numbers and attempt.is_open(now):
            return attempt
    return Attempt(variant.numbers, [])
