"""The student's own calendar: their time zone, what day it is there, and their next exam."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from functools import cache, cached_property
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from sqlalchemy import Connection

from studyguide.course.deck import Deck
from studyguide.course.model import Course, Exam
from studyguide.course.problems import Problem
from studyguide.store import events
from studyguide.store.events import INSTANT, Event
from studyguide.store.outcomes import INSTRUCTOR

# As in Anki, the small hours belong to the day before, so that midnight splits no sitting.
DAY_BEGINS = timedelta(hours=4)


@dataclass(frozen=True)
class Calendar:
    """Every page that suggests or counts work takes its day and its scope from here."""

    now: datetime
    zone: str | None  # unknown until the student first saves something from a browser
    exam: date | None  # today or later
    left_out: frozenset[str] = frozenset()  # the slugs of lectures that the exam does not cover
    course_exam: Exam | None = None  # the one that gives the date, the scope or both

    @cached_property
    def today(self) -> date:
        return day_in(self.zone, self.now)

    @property
    def wall_date(self) -> date:
        """The date on the student's wall, which is a day ahead of `today` in the small hours."""
        return self.date_of(self.now)

    def date_of(self, moment: datetime) -> date:
        return _local(self.zone, moment).date()

    def by_default(self, course: Course) -> "Calendar":
        """As it is for a student who has chosen nothing: set for the course's next exam."""
        exam = course.next_exam(self.wall_date)
        day = exam.day if exam else None
        return Calendar(self.now, self.zone, day, left_out_of(exam, course), exam)

    def covers(self, lecture: str, chosen: str = "") -> bool:
        """Whether a lecture is in scope: the one `chosen` by name, or else any in the exam."""
        return lecture == chosen if chosen else lecture not in self.left_out

    def exam_day(self, lecture: str) -> date | None:
        return self.exam if self.covers(lecture) else None

    def flashcards(self, deck: Deck, chosen: str = "") -> tuple[str, ...]:
        if chosen:
            return deck.of_lecture(chosen)
        if not self.left_out:
            return tuple(deck.by_id)
        return tuple(id_ for id_, card in deck.by_id.items() if self.covers(card.place.lecture))

    def problems(self, course: Course, chosen: str = "") -> list[Problem]:
        return [one for one in course.problems.values() if self.covers(one.place.lecture, chosen)]


@cache
def zones() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})


def day_in(zone: str | None, at: datetime) -> date:
    """The study day at that instant."""
    return (_local(zone, at) - DAY_BEGINS).date()


def _local(zone: str | None, at: datetime) -> datetime:
    return at.astimezone(ZoneInfo(zone) if zone else UTC)


def calendar_of(
    connection: Connection, student: int | None, course: Course, now: datetime
) -> Calendar:
    settings = {} if student is None else _settings(connection, student)
    zone = _zone(settings)
    blank = Calendar(now, zone, None)
    chosen = _chosen(settings["exam"], course, zone, now) if "exam" in settings else None
    if chosen and (chosen.exam is None or chosen.exam >= blank.wall_date):
        return chosen
    return blank.by_default(course)


def left_out_of(exam: Exam | None, course: Course) -> frozenset[str]:
    """The lectures that an exam does not cover. Nothing, until one that it does is published."""
    return frozenset(course.by_slug.keys() - exam.lectures if exam and exam.lectures else ())


def note_zone(connection: Connection, student: int, zone: str, now: datetime) -> str | None:
    """Follow the zone that a browser reports, if it is a real one. Returns the zone in force."""
    current = _zone(_settings(connection, student))
    if zone == current or zone not in zones():
        return current
    _set(connection, student, "zone", zone, {}, now)
    return zone


def set_exam(
    connection: Connection,
    student: int,
    now: datetime,
    exam: Exam | None = None,
    day: date | None = None,
    left_out: Collection[str] | None = None,
) -> None:
    """Follow one of the course's exams, but for any day or scope given. With nothing, its next.

    The scope is kept as the lectures left out, so that a renamed lecture is never dropped from it.
    """
    detail: dict[str, Any] = {"exam": exam.id} if exam else {}
    if left_out is not None:
        detail["left_out"] = sorted(left_out)
    _set(connection, student, "exam", day.isoformat() if day else "", detail, now)


def mark_as_instructor(connection: Connection, student: int, now: datetime) -> None:
    """Leaves this history out of the class view. As a setting, it follows a merge of devices."""
    if INSTRUCTOR not in _settings(connection, student):
        _set(connection, student, INSTRUCTOR, "", {}, now)


def check_setting(event: Event) -> None:
    if event.subject not in ("zone", "exam", INSTRUCTOR):
        raise ValueError("a setting must be the zone, the exam or the instructor's mark")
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


def _chosen(setting: Event, course: Course, zone: str | None, now: datetime) -> Calendar | None:
    """The calendar that a student chose, if they chose one and the course still has it."""
    day = read_day(setting.outcome) if setting.outcome else None
    left_out = setting.detail.get("left_out")
    exam = next((exam for exam in course.exams if exam.id == setting.detail.get("exam")), None)
    if not (exam or day):
        if not left_out:
            return None
        exam = course.next_exam(_local(zone, setting.at).date())  # only a scope was chosen
    scope = left_out_of(exam, course) if left_out is None else _still_published(left_out, course)
    return Calendar(now, zone, day or (exam.day if exam else None), scope, exam)


def _still_published(left_out: Collection[str], course: Course) -> frozenset[str]:
    """Nothing, if every lecture that the exam covered has since left the course."""
    slugs = {course.redirects.get(slug, slug) for slug in left_out} & course.by_slug.keys()
    return frozenset(slugs if len(slugs) < len(course.lectures) else ())


def _set(
    connection: Connection,
    student: int,
    name: str,
    value: str,
    detail: dict[str, Any],
    now: datetime,
) -> None:
    last = _settings(connection, student).get(name)
    # The latest setting wins, so this one must be the latest even if a clock has gone back.
    at = max(now, last.at + INSTANT) if last else now
    key = f"{name}.{at:%Y%m%d%H%M%S%f}"
    events.append(connection, student, Event(key, at, "setting", name, value, detail))
