"""A round: one run through some flashcards, described by a single event in the log."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Literal, cast, get_args

from pydantic import BaseModel, Field, ValidationError
from sqlalchemy import Connection

from studyguide.store import events, round_grades
from studyguide.store.events import Event

Mode = Literal["shuffle", "retry", "review", "drill", "today"]
MODES: tuple[Mode, ...] = get_args(Mode)
SPACED: tuple[Mode, ...] = ("review", "drill", "today")
KEY_PATTERN = r"^[a-z0-9]{8,32}$"
FLASHCARD_PATTERN = r"^[\w.-]{1,64}$"
_SKIP = "skip"


class Contents(BaseModel, frozen=True):
    lecture: str = ""  # a slug; empty for all lectures
    parent: str = ""  # the round whose misses a retry holds
    # Chosen at the start of a drill or of today's ten minutes. Other rounds list nothing.
    flashcards: Annotated[tuple[str, ...], Field(max_length=100)] = ()
    problems: Annotated[tuple[str, ...], Field(max_length=100)] = ()


@dataclass(frozen=True, slots=True)
class Round:
    key: str
    mode: Mode
    started: datetime
    contents: Contents
    skipped: frozenset[str] = frozenset()  # problem ids

    @property
    def is_spaced(self) -> bool:
        """Whether it offers all four grades, or only missed and known."""
        return self.mode in SPACED

    @property
    def repeats(self) -> bool:
        """Whether a flashcard can come up more than once."""
        return self.mode == "review"


def begin(connection: Connection, student: int, round_: Round) -> None:
    detail = round_.contents.model_dump(mode="json", exclude_defaults=True)
    event = Event(round_.key, round_.started, "round", round_.key, round_.mode, detail)
    events.append(connection, student, event)


def find(connection: Connection, student: int, key: str) -> Round | None:
    logged = events.of(connection, student, kinds=["round"], subject=key)
    start = next((event for event in logged if event.outcome in MODES), None)
    if start is None:
        return None
    skipped = frozenset(event.detail["problem"] for event in logged if event.outcome == _SKIP)
    contents = Contents.model_validate(start.detail)
    return Round(key, cast(Mode, start.outcome), start.at, contents, skipped)


def latest(connection: Connection, student: int, modes: Collection[Mode]) -> Round | None:
    key = round_grades.latest(connection, student, modes)
    return find(connection, student, key) if key else None


def skip(connection: Connection, student: int, round_: Round, problem: str, now: datetime) -> None:
    if problem in round_.contents.problems:
        key = f"{round_.key}.skip.{round_.contents.problems.index(problem)}"
        event = Event(key, now, "round", round_.key, _SKIP, {"problem": problem})
        events.append(connection, student, event)


def check_round(event: Event) -> None:
    if not re.fullmatch(KEY_PATTERN, event.subject):
        raise ValueError("a round's key must be 8 to 32 small letters and digits")
    if event.outcome == _SKIP:
        if not isinstance(event.detail.get("problem"), str):
            raise ValueError("a skip must name a problem")
    elif event.outcome not in MODES:
        raise ValueError(f"a round must be one of {', '.join(MODES)}")
    else:
        try:
            Contents.model_validate(event.detail)
        except ValidationError:
            raise ValueError("a round's contents cannot be read") from None
