"""The student's own calendar: their time zone, what day it is there, and their next exam."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from sqlalchemy import Connection

from studyguide.course.model import Course
from studyguide.store import events
from studyguide.store.events import Event
from studyguide.study.schedule.exam import Exam


@dataclass(frozen=True, slots=True)
class Calendar:
    now: datetime
    zone: str | None  # unknown until the student first saves something from a browser
    exam: Exam | None  # today or later

    @property
    def today(self) -> date:
        return day_in(self.zone, self.now)

    def exam_day(self, lecture: str) -> date | None:
        return self.exam.day if self.exam and self.exam.covers(lecture) else None


@cache
def zones() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})


def day_in(zone: str | None, at: datetime) -> date:
    return at.astimezone(ZoneInfo(zone) if zone else UTC).date()


def calendar_of(
    connection: Connection, student: int | None, course: Course, now: datetime
) -> Calendar:
    settings = {} if student is None else _settings(connection, student)
    zone = _zone(settings)
    exam = _next_exam(settings.get("exam"), course, day_in(zone, now))
    return Calendar(now, zone, exam)


def note_zone(connection: Connection, student: int, zone: str, now: datetime) -> str | None:
    """Follow the zone that a browser reports, if it is a real one. Returns the zone in force."""
    current = _zone(_settings(connection, student))
    if zone == current or zone not in zones():
        return current
    _set(connection, student, "zone", zone, {}, now)
    return zone


def set_exam(
    connection: Connection, student: int, day: date | None, left_out: Collection[str], now: datetime
) -> None:
    """Without a day, the course's exam applies.

    The scope is kept as the lectures left out, so that a renamed lecture is never dropped from it.
    """
    detail = {"left_out": sorted(left_out)}
    _set(connection, student, "exam", day.isoformat() if day else "", detail, now)


def check_setting(event: Event) -> None:
    if event.subject not in ("zone", "exam"):
        raise ValueError("a setting must be the zone or the exam")
    if event.subject == "exam":
        if event.outcome:
            read_day(event.outcome)
        left_out = event.detail.get("left_out", [])
        if not isinstance(left_out, list) or not all(isinstance(slug, str) for slug in left_out):
            raise ValueError("an exam's scope must be a list of lectures")


def read_day(text: object) -> date:
    day = date.fromisoformat(str(text))
    if not 2000 <= day.year < 3000:
        raise ValueError(f"{day} is not a plausible day")
    return day


def _settings(connection: Connection, student: int) -> dict[str, Event]:
    return {event.subject: event for event in events.of(connection, student, kinds=["setting"])}


def _zone(settings: dict[str, Event]) -> str | None:
    name = settings["zone"].outcome if "zone" in settings else None
    return name if name and name in zones() else None


def _next_exam(chosen: Event | None, course: Course, today: date) -> Exam | None:
    """The student's exam or, once that has passed, the course's."""
    exams = [Exam(course.exam)] if course.exam else []
    if chosen and (day := read_day(chosen.outcome) if chosen.outcome else course.exam):
        slugs = chosen.detail.get("left_out", ())
        exams.insert(0, Exam(day, frozenset(course.redirects.get(slug, slug) for slug in slugs)))
    return next((exam for exam in exams if exam.day >= today), None)


def _set(
    connection: Connection,
    student: int,
    name: str,
    value: str,
    detail: dict[str, Any],
    now: datetime,
) -> None:
    last = _settings(connection, student).get(name)
    if last and (last.outcome, last.detail) == (value, detail):
        return
    # The latest setting wins, so this one must be the latest even if a clock has gone back.
    at = max(now, last.at + timedelta(microseconds=1)) if last else now
    key = f"{name}.{at:%Y%m%d%H%M%S%f}"
    events.append(connection, student, Event(key, at, "setting", name, value, detail))
