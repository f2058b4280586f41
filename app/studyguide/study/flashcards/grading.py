"""What a student does in a round: start it, grade a flashcard, undo."""

from dataclasses import replace
from datetime import datetime
from itertools import count

from sqlalchemy import Connection

from studyguide.course.deck import Deck
from studyguide.course.model import Course
from studyguide.fingerprints import digest
from studyguide.store import events, round_grades
from studyguide.store.events import INSTANT, Event
from studyguide.study import replay
from studyguide.study.exams import papers
from studyguide.study.flashcards import rounds
from studyguide.study.flashcards.rounds import Round
from studyguide.study.flashcards.ten_minutes import TenMinutes
from studyguide.study.problems import practice
from studyguide.study.schedule.days import calendar_of, day_in
from studyguide.study.schedule.planning import Plan

DRILL_LENGTH = 20


def start(connection: Connection, student: int, deck: Deck, course: Course, asked: Round) -> None:
    """Begin a round, choosing its flashcards if its mode fixes them at the start."""
    round_ = asked
    if asked.is_spaced:
        calendar = calendar_of(connection, student, course, asked.started)
        plan = Plan(connection, student, deck, calendar, asked.contents.lecture)
        if asked.mode == "today":
            standings = practice.standings(connection, student)
            being_sat = papers.being_sat(connection, student)
            chosen = TenMinutes(plan, deck, course, calendar, standings, being_sat).contents()
            round_ = replace(asked, contents=chosen)
        elif plan.seen and (asked.mode == "drill" or not plan.due + plan.new):
            weakest = {"flashcards": tuple(plan.weakest(DRILL_LENGTH))}
            round_ = replace(
                asked, mode="drill", contents=asked.contents.model_copy(update=weakest)
            )
        else:
            round_ = replace(asked, mode="review")
    rounds.begin(connection, student, round_)


def grade(
    connection: Connection,
    student: int,
    round_: Round,
    *,
    flashcard: str,
    seen: int,
    grade: int,
    view: str,
    at: datetime,
    zone: str | None,
) -> None:
    """Record a grade for the showing of `flashcard` that followed `seen` earlier reviews.

    The key names that showing, not the request. So a double click, a second tab on the same
    flashcard and a grade sent again after a lost reply all count once. `view` names the page that
    showed it: once a grade is undone, one from another page may take its place.
    """
    if not round_.repeats and round_grades.has_graded(connection, student, round_.key, flashcard):
        return
    showings = (f"{round_.key}.{digest(flashcard)[:16]}.{number}" for number in count(seen))
    key = next(key for key in showings if not _is_open_again(connection, student, key, grade, view))
    # Grades arrive in the order they were given, however their delays were estimated.
    last = round_grades.last_grade(connection, student, round_.key)
    at = max(at, (last.at if last else round_.started) + INSTANT)
    event = review_event(key, at, zone, round_.key, flashcard, grade)
    replay.record(connection, student, replace(event, detail=event.detail | {"view": view}))


def undo(connection: Connection, student: int, round_: Round, key: str, now: datetime) -> str:
    """Take back the review with this key, and return its flashcard. Twice is the same as once."""
    review = events.find(connection, student, key)
    if review is None or review.kind != "review" or review.detail.get("round") != round_.key:
        return ""
    at = max(now, review.at + INSTANT)
    replay.record(connection, student, undo_event(key, at, review.subject))
    return review.subject


def review_event(
    key: str, at: datetime, zone: str | None, round_key: str, flashcard: str, grade: int
) -> Event:
    detail = {"round": round_key, "day": day_in(zone, at).isoformat()}
    return Event(key, at, "review", flashcard, str(grade), detail)


def undo_event(review_key: str, at: datetime, flashcard: str) -> Event:
    return Event(f"{review_key}.undo", at, "undo", flashcard, review_key)


def _is_open_again(connection: Connection, student: int, key: str, grade: int, view: str) -> bool:
    """Whether the review with this key was undone, and this grade is not that one sent again."""
    if events.find(connection, student, f"{key}.undo") is None:
        return False
    undone = events.find(connection, student, key)
    return undone is not None and (undone.outcome, undone.detail.get("view", "")) != (
        str(grade),
        view,
    )
