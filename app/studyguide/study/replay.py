"""Logs reviews and undos, and keeps the tables derived from them equal to a replay of the log."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import date

from sqlalchemy import Connection

from studyguide.store import events, round_grades, schedules
from studyguide.store.errors import LimitError
from studyguide.store.events import MAX_ON_ONE_SUBJECT, Event
from studyguide.store.round_grades import RoundGrade
from studyguide.store.schedules import Schedule
from studyguide.study.schedule.days import day_in, read_day
from studyguide.study.schedule.scheduling import advance


def record(connection: Connection, student: int, event: Event) -> None:
    """Log a review or an undo, unless it is logged already, and bring the tables up to date."""
    record_all(connection, student, [event])


def record_all(
    connection: Connection, student: int, offered: Sequence[Event]
) -> dict[str, Schedule | None]:
    """Like `record`, for events in order of time. Returns their flashcards' schedules."""
    fresh = [event for event in offered if events.append(connection, student, event)]
    flashcards = {event.subject for event in offered}
    before = schedules.of(connection, student, flashcards)
    # The past changes by an undo, or by a review from a device that was offline.
    rewritten = {
        event.subject
        for event in fresh
        if event.kind == "undo"
        or (event.subject in before and event.at <= before[event.subject].last_at)
    }
    appended = [event for event in fresh if event.subject not in rewritten]
    after = _schedules(appended, before)
    round_grades.add(connection, student, _round_grades(appended))
    schedules.add(connection, student, (after[id_] for id_ in after.keys() - before.keys()))
    for id_ in after.keys() & before.keys():
        schedules.change(connection, student, after[id_])
    replayed = rebuild(connection, student, rewritten) if rewritten else {}
    if any(each.reviews > MAX_ON_ONE_SUBJECT for each in (after | replayed).values()):
        raise LimitError(f"One flashcard can have up to {MAX_ON_ONE_SUBJECT:,} grades.")
    latest = before | after
    return {id_: (replayed if id_ in rewritten else latest).get(id_) for id_ in flashcards}


def rebuild(
    connection: Connection, student: int, flashcards: Collection[str] | None = None
) -> dict[str, Schedule]:
    """Derive afresh everything about these flashcards, or else all, and return their schedules."""
    subjects: Iterable[str | None] = [None] if flashcards is None else set(flashcards)
    reviews = [review for each in subjects for review in _reviews(connection, student, each)]
    replayed = _schedules(reviews, {})
    schedules.clear(connection, student, flashcards)
    schedules.add(connection, student, replayed.values())
    round_grades.clear(connection, student, flashcards)
    round_grades.add(connection, student, _round_grades(reviews))
    return replayed


def _reviews(connection: Connection, student: int, flashcard: str | None) -> list[Event]:
    """The reviews of one flashcard, or of all, that have not been undone."""
    logged = events.of(connection, student, kinds=["review", "undo"], subject=flashcard)
    undone = {(event.subject, event.outcome) for event in logged if event.kind == "undo"}
    return [
        event
        for event in logged
        if event.kind == "review" and (event.subject, event.key) not in undone
    ]


def _schedules(reviews: Iterable[Event], before: Mapping[str, Schedule]) -> dict[str, Schedule]:
    """The schedules of the flashcards that these reviews are about, going on from `before`."""
    latest: dict[str, Schedule] = {}
    for review in reviews:
        id_ = review.subject
        last = latest.get(id_) or before.get(id_)
        latest[id_] = advance(last, id_, int(review.outcome), review.at, day_of(review))
    return latest


def day_of(review: Event) -> date:
    """The student's day, stored with the review so that a change of zone rewrites no history."""
    return read_day(review.detail["day"]) if "day" in review.detail else day_in(None, review.at)


def _round_grades(reviews: Iterable[Event]) -> Iterable[RoundGrade]:
    return (
        RoundGrade(round_key, review.at, review.key, review.subject, int(review.outcome))
        for review in reviews
        if (round_key := review.detail.get("round"))
    )
