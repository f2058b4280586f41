"""The file of one student's progress, and the checks on one that comes from outside."""

import json
import re
from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Annotated, Any, Literal

import orjson
from pydantic import AwareDatetime, BaseModel, Field, ValidationError

from studyguide.store.events import MAX_EVENTS, Event
from studyguide.store.wordings import Wording
from studyguide.study.exams.papers import ANSWER, PAPER, check_paper
from studyguide.study.flashcards.rounds import KEY_PATTERN, check_round
from studyguide.study.replay import day_of
from studyguide.study.schedule.days import check_setting, read_day
from studyguide.study.schedule.scheduling import GRADES

FORMAT = "studyguide-progress"
VERSION = 1
EARLIEST = datetime(2001, 1, 1, tzinfo=UTC)
CLOCK_DRIFT = timedelta(days=1)
MAX_DETAIL_BYTES = 32_000
MAX_FLASHCARDS = 20_000
MAX_VALUES = 20 * MAX_EVENTS

NOT_OURS = "That is not a progress file from this site, or it is incomplete. Download it again."
TOO_MANY = f"That file holds more than the limit of {MAX_EVENTS:,} entries."

Key = Annotated[str, Field(pattern=r"^[!-~]{1,200}$")]
Name = Annotated[str, Field(pattern=r"^[^\x00-\x1f]*$", max_length=300)]
Text = Annotated[str, Field(max_length=100_000)]


class UnusableFile(Exception):
    """Says what is wrong with a file, none of which was imported."""


@dataclass(frozen=True, slots=True)
class Document:
    course: str
    events: list[Event]
    flashcards: Mapping[str, Wording]  # by which another server can tell what an id stands for
    # For a corrected problem's permanent id, the one that its text now gives.
    problems: Mapping[str, str] = field(default_factory=dict)


class _Review(BaseModel):
    key: Key
    at: AwareDatetime
    flashcard: Name
    grade: Annotated[int, Field(strict=True)]
    detail: dict[str, Any] = {}


class _Event(BaseModel):
    key: Key
    at: AwareDatetime
    kind: Literal["review", "undo", "attempt", "hint", "setting", "round", "paper", "paper-answer"]
    subject: Name
    outcome: Name
    detail: dict[str, Any] = {}


class _Flashcard(BaseModel):
    question: Text
    answer: Text
    lecture: Name
    label: Name | None = None


class _Outline(BaseModel):
    course: Name
    reviews: list[Any]
    other_events: list[Any] = []
    flashcards: Annotated[dict[Name, _Flashcard], Field(max_length=MAX_FLASHCARDS)] = {}
    problems: Annotated[dict[Name, Name], Field(max_length=MAX_FLASHCARDS)] = {}


def write(document: Document, standing: Set[str], now: datetime) -> bytes:
    """Grades that stand go in `reviews`; those undone go with the rest of the log."""
    return orjson.dumps(
        {
            "format": FORMAT,
            "version": VERSION,
            "course": document.course,
            "exported_at": now,
            "reviews": [_as_review(event) for event in document.events if event.key in standing],
            "other_events": [event for event in document.events if event.key not in standing],
            "flashcards": {name: text._asdict() for name, text in document.flashcards.items()},
            "problems": document.problems,
        },
        option=orjson.OPT_UTC_Z,
    )


def read(content: bytes, now: datetime) -> Document:
    outline = _outline(content)
    if len(outline.reviews) + len(outline.other_events) > MAX_EVENTS:
        raise UnusableFile(TOO_MANY)
    events = [
        *_events("reviews", outline.reviews, _from_review, now),
        *_events("other_events", outline.other_events, _from_event, now),
    ]
    wordings = {name: Wording(**dict(text)) for name, text in outline.flashcards.items()}
    return Document(outline.course, events, wordings, outline.problems)


def _outline(content: bytes) -> _Outline:
    # Counted before parsing: 20 MB of empty lists would take half a gigabyte to hold.
    if sum(map(content.count, b",[{")) > MAX_VALUES:
        raise UnusableFile(TOO_MANY)
    try:
        parsed = json.loads(content)
    except (ValueError, RecursionError):
        raise UnusableFile(NOT_OURS) from None
    if not isinstance(parsed, dict) or parsed.get("format") != FORMAT:
        raise UnusableFile(NOT_OURS)
    if parsed.get("version") != VERSION:
        raise UnusableFile("That file is from a newer version of studyguide than this site runs.")
    try:
        return _Outline.model_validate(parsed)
    except ValidationError as error:
        raise UnusableFile(f"That file is damaged ({_reason(error)}).") from None


def _events(
    section: str, entries: list[Any], convert: Callable[[Any], Event], now: datetime
) -> Iterable[Event]:
    for number, entry in enumerate(entries, start=1):
        try:
            event = convert(entry)
            _check(event, now)
        except (ValueError, orjson.JSONEncodeError) as error:
            where = f"entry {number} of {section}"
            raise UnusableFile(f"That file is damaged at {where} ({_reason(error)}).") from None
        yield event


def _check(event: Event, now: datetime) -> None:
    if not EARLIEST <= event.at <= now + CLOCK_DRIFT:
        raise ValueError("its time is in the future, or long past")
    if len(orjson.dumps(event.detail)) > MAX_DETAIL_BYTES:
        raise ValueError("its detail is too long")
    check_replayable(event)


def _as_review(review: Event) -> dict[str, Any]:
    graded = {"flashcard": review.subject, "grade": int(review.outcome)}
    return {"key": review.key, "at": review.at, **graded, "detail": review.detail}


def _from_review(entry: Any) -> Event:
    review = _Review.model_validate(entry)
    return Event(
        review.key, review.at, "review", review.flashcard, str(review.grade), review.detail
    )


def _from_event(entry: Any) -> Event:
    return Event(**dict(_Event.model_validate(entry)))


def _reason(error: Exception) -> str:
    if not isinstance(error, ValidationError):
        return str(error)[:200]
    fault = error.errors(include_input=False)[0]
    return ": ".join([*(str(part)[:40] for part in fault["loc"]), fault["msg"]])


def check_replayable(event: Event) -> None:
    """Raises ValueError for an event from outside that could not be replayed."""
    if event.kind == "review":
        _check_review(event)
    elif event.kind == "round":
        check_round(event)
    elif event.kind == "setting":
        check_setting(event)
    elif event.kind in (PAPER, ANSWER):
        check_paper(event)


def _check_review(review: Event) -> None:
    if review.outcome not in map(str, GRADES):
        raise ValueError("a grade must be 1, 2, 3 or 4")
    if not review.subject or "\n" in review.subject:
        raise ValueError("a review must name one flashcard")
    round_key = review.detail.get("round", "")
    if not isinstance(round_key, str) or not re.fullmatch(f"|{KEY_PATTERN}", round_key):
        raise ValueError("a review's round must be the key of a round")
    if abs(day_of(review) - read_day(review.at.date())).days > 1:
        raise ValueError("a review's day must agree with its time")
