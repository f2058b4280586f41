"""Logs reviews and undos, and keeps the tables derived from them equal to a replay of the log."""

from collections.abc import Collection, Iterable
from datetime import date

from sqlalchemy import Connection

from studyguide.store import events, round_grades, schedules
from studyguide.store.events import Event
from studyguide.store.round_grades import RoundGrade
from studyguide.store.schedules import Schedule
from studyguide.study.schedule.days import day_in, read_day
from studyguide.study.schedule.scheduling import advance


def record(connection: Connection, student: int, event: Event) -> None:
    """Log a review or an undo, unless it is logged already, and bring the tables up to date."""
    if not events.append(connection, student, event):
        return
    before = schedules.of(connection, student, [event.subject]).get(event.subject)
    if event.kind == "undo" or (before and event.at <= before.last_at):
        # The past has changed: by an undo, or by a review from a device that was offline.
        rebuild(connection, student, [event.subject])
        return
    round_grades.add(connection, student, _round_grades([event]))
    if before is None:
        schedules.add(connection, student, [_after(None, event)])
    else:
        schedules.change(connection, student, _after(before, event))


def rebuild(
    connection: Connection, student: int, flashcards: Collection[str] | None = None
) -> None:
    """Derive afresh everything about these flashcards, or else about all of them."""
    subjects: Iterable[str | None] = [None] if flashcards is None else set(flashcards)
    reviews = [review for each in subjects for review in _reviews(connection, student, each)]
    schedules.clear(connection, student, flashcards)
    schedules.add(connection, student, _schedules(reviews))
    round_grades.clear(connection, student, flashcards)
    round_grades.add(connection, student, _round_grades(reviews))


def _reviews(connection: Connection, student: int, flashcard: str | None) -> list[Event]:
    """The reviews of one flashcard, or of all, that have not been undone."""
    logged = events.of(connection, student, kinds=["review", "undo"], subject=flashcard)
    undone = {(event.subject, event.outcome) for event in logged if event.kind == "undo"}
    return [
        event
        for event in logged
        if event.kind == "review" and (event.subject, event.key) not in undone
    ]


def _schedules(reviews: Iterable[Event]) -> Iterable[Schedule]:
    latest: dict[str, Schedule] = {}
    for review in reviews:
        latest[review.subject] = _after(latest.get(review.subject), review)
    return latest.values()


def _after(before: Schedule | None, review: Event) -> Schedule:
    return advance(before, review.subject, int(review.outcome), review.at, day_of(review))


def day_of(review: Event) -> date:
    """The student's day, stored with the review so that a change of zone rewrites no history."""
    return read_day(review.detail["day"]) if "day" in review.detail else day_in(None, review.at)


def _round_grades(reviews: Iterable[Event]) -> Iterable[RoundGrade]:
    return (
        RoundGrade(round_key, review.at, review.key, review.subject, int(review.outcome))
        for review in reviews
        if (round_key := review.detail.get("round"))
    )
