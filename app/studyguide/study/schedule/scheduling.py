"""One flashcard's schedule, advanced by FSRS a grade at a time."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache

import fsrs

from studyguide.store.schedules import Schedule
from studyguide.study.schedule.exam import due_on, is_near

AGAIN, HARD, GOOD, EASY = GRADES = (1, 2, 3, 4)

# Without fuzz, replaying the log gives the same schedule every time.
_SCHEDULER = fsrs.Scheduler(enable_fuzzing=False, maximum_interval=3650)
_EPOCH = datetime(2000, 1, 1, tzinfo=UTC)
_ONE_SITTING = timedelta(hours=4)

Memory = tuple[int, int | None, float | None, float | None]  # state, step, stability, difficulty


@dataclass(frozen=True, slots=True, eq=False)
class Outcomes:
    """By grade. Near an exam a repeat waits its turn, not some minutes: zero means later today."""

    waits: tuple[timedelta, ...]
    then: tuple["Outcomes | None", ...]  # of the next showing, if that is on the same day


def advance(
    before: Schedule | None, flashcard: str, grade: int, at: datetime, day: date
) -> Schedule:
    """The schedule after a grade given at the instant `at`, on the student's `day`."""
    elapsed = _days_between(before, at, day)
    return _graded(_memory(before), elapsed, before, flashcard, grade, at, day)


def _graded(
    memory: Memory,
    elapsed: int,
    before: Schedule | None,
    flashcard: str,
    grade: int,
    at: datetime,
    day: date,
) -> Schedule:
    card, interval = _review(memory, elapsed, grade)
    assert card.stability is not None and card.difficulty is not None
    return Schedule(
        flashcard=flashcard,
        state=card.state.value,
        step=card.step,
        stability=card.stability,
        difficulty=card.difficulty,
        first_day=before.first_day if before else day,
        last_day=day,
        last_at=at,
        last_grade=grade,
        due_day=day + timedelta(days=interval.days),
        due_at=None if interval.days else at + interval,
        reviews=(before.reviews if before else 0) + 1,
        misses=(before.misses if before else 0) + (grade == AGAIN),
    )


def intervals(
    before: Schedule | None, flashcard: str, at: datetime, day: date, exam: date | None
) -> dict[int, timedelta]:
    """How long each grade would put the flashcard away for."""
    return dict(zip(GRADES, outcomes(before, at, day, exam, depth=1).waits, strict=True))


def outcomes(
    before: Schedule | None, at: datetime, day: date, exam: date | None, depth: int
) -> Outcomes:
    """What each grade would do, followed through as many as `depth` showings on that day."""
    days_left = (exam - day).days if exam else None
    return _outcomes(_memory(before), _days_between(before, at, day), days_left, depth)


def gain(schedule: Schedule, today: date, exam: date) -> float:
    """How much a review today is expected to add to the chance of recall on exam day."""
    # Rounding lets similar flashcards share one calculation.
    stability, difficulty = float(f"{schedule.stability:.2g}"), round(schedule.difficulty)
    elapsed = max(0, (today - schedule.last_day).days)
    return _gain(stability, difficulty, elapsed, (exam - today).days)


@lru_cache(maxsize=8192)
def _outcomes(memory: Memory, elapsed: int, days_left: int | None, depth: int) -> Outcomes:
    """Only spans of time matter, so it works from a made-up day, and students share the result."""
    day = _EPOCH.date()
    exam = None if days_left is None else day + timedelta(days_left)
    waits, then = [], []
    for grade in GRADES:
        after = _graded(memory, elapsed, None, "", grade, _EPOCH, day)
        in_minutes = None if is_near(exam, day) else after.due_at
        wait = in_minutes - _EPOCH if in_minutes else due_on(after, exam) - day
        goes_on = depth > 1 and not wait.days
        waits.append(wait)
        then.append(_outcomes(_memory(after), 0, days_left, depth - 1) if goes_on else None)
    return Outcomes(tuple(waits), tuple(then))


@lru_cache(maxsize=16384)
def _gain(stability: float, difficulty: float, elapsed: int, left: int) -> float:
    today, exam = _EPOCH + timedelta(elapsed), _EPOCH + timedelta(elapsed + left)
    card = fsrs.Card(0, fsrs.State.Review, None, stability, difficulty, _EPOCH, _EPOCH)
    recalled, _ = _SCHEDULER.review_card(card, fsrs.Rating.Good, today)
    missed, _ = _SCHEDULER.review_card(card, fsrs.Rating.Again, today)
    recall = _SCHEDULER.get_card_retrievability
    chance = recall(card, today)
    reviewed = chance * recall(recalled, exam) + (1 - chance) * recall(missed, exam)
    return reviewed - recall(card, exam)


def _days_between(before: Schedule | None, at: datetime, day: date) -> int:
    if before is None or at - before.last_at < _ONE_SITTING:  # even one that spans midnight
        return 0
    return max(0, (day - before.last_day).days)


def _memory(schedule: Schedule | None) -> Memory:
    if schedule is None:
        return fsrs.State.Learning, 0, None, None
    return schedule.state, schedule.step, schedule.stability, schedule.difficulty


@lru_cache(maxsize=4096)  # a class passes through the same few states, again and again
def _review(memory: Memory, days: int, grade: int) -> tuple[fsrs.Card, timedelta]:
    # FSRS counts whole spans of 24 hours, which would make last night and this morning the
    # same day. It is shown a clock that counts the student's days instead.
    state, step, stability, difficulty = memory
    card = fsrs.Card(0, fsrs.State(state), step, stability, difficulty, _EPOCH, _EPOCH)
    moment = _EPOCH + timedelta(days=days)
    card, _ = _SCHEDULER.review_card(card, fsrs.Rating(grade), moment)
    return card, card.due - moment
