"""Put a student's answers and hints in the log, each once however often it is sent."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection

from studyguide.course.problems import Variant
from studyguide.fingerprints import fingerprint
from studyguide.store import events, students
from studyguide.store.database import Database
from studyguide.store.events import INSTANT, Event
from studyguide.store.outcomes import CORRECT, KINDS, SOLUTION
from studyguide.study.problems.marking import Mark
from studyguide.study.problems.sittings import Sitting, sittings_of


@dataclass(frozen=True, slots=True)
class Work:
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


def record(database: Database, token: str, work: Work, now: datetime) -> Sitting:
    """A lecture's page is the same for everyone and so carries no key: the sitting is the key."""
    variant = work.variant
    with database.write() as connection:
        student = students.enrol(connection, token, now)
        history = _history(connection, student, variant)
        sitting = _open_sitting(history, variant, now)
        for kind, outcome, answer in work.entries:
            if sitting.has(kind, outcome, answer) and not _changes_the_verdict(
                history, kind, outcome
            ):
                continue
            # Order decides the result, so it must survive equal clocks and unequal servers.
            at = max(
                [now, *(event.at + INSTANT for event in (*history[-1:], *sitting.events[-1:]))]
            )
            position = events.count(connection, student)
            key = f"p{position:06}-{fingerprint(variant.problem.id, variant.numbers, outcome, at)}"
            detail = {"numbers": variant.numbers} | ({"answer": answer} if answer else {})
            sitting.events.append(Event(key, at, kind, variant.problem.id, outcome, detail))
            events.append(connection, student, sitting.events[-1])
    return sitting


def open_sitting(database: Database, token: str, variant: Variant, now: datetime) -> Sitting:
    with database.read() as connection:
        history = _history(connection, students.find(connection, token), variant)
    return _open_sitting(history, variant, now)


def _history(connection: Connection, student: int | None, variant: Variant) -> list[Event]:
    return [] if student is None else events.of(connection, student, KINDS, variant.problem.id)


def _changes_the_verdict(history: list[Event], kind: str, outcome: str) -> bool:
    """An answer given before counts again if it is right after a wrong one, or the reverse."""
    last = next((event for event in reversed(history) if event.kind == kind == "attempt"), None)
    return last is not None and (last.outcome == CORRECT) != (outcome == CORRECT)


def _open_sitting(history: list[Event], variant: Variant, now: datetime) -> Sitting:
    for sitting in reversed(sittings_of(history)):
        if sitting.numbers == variant.numbers and sitting.is_open(now):
            return sitting
    return Sitting(variant.numbers, [])
