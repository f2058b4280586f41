"""The deck and a student's queue as the JSON that `static/js/flashcards/` runs rounds from."""

from collections.abc import Container, Mapping
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from typing import Any

import orjson
from sqlalchemy import Connection

from studyguide.course.model import Course, Flashcard
from studyguide.course.problems import Problem
from studyguide.fingerprints import code_revision, fingerprint
from studyguide.store import events
from studyguide.store.round_grades import RoundGrade
from studyguide.study.flashcards import journal
from studyguide.study.flashcards.grading import DRILL_LENGTH
from studyguide.study.flashcards.queue import queue_of
from studyguide.study.flashcards.ten_minutes import MOST_FLASHCARDS
from studyguide.study.identity.edition import Edition
from studyguide.study.schedule.days import calendar_of, zones
from studyguide.study.schedule.exam import NEW_PER_DAY
from studyguide.study.schedule.scheduling import Outcomes
from studyguide.web.assets import VERSION
from studyguide.web.pages import in_words, render
from studyguide.web.site import Site


def deck_revision(site: Site, edition: Edition) -> str:
    """Changes only with what `deck_json` holds, so other edits send nobody the deck again."""
    course = edition.course

    def work_out() -> str:
        shown = [
            (id_, card.question_html, card.answer_html, card.from_term, card.place.reference)
            for id_, card in edition.deck.by_id.items()
        ]
        titles = [course.card_title_html(card.place) for card in course.flashcards]
        return fingerprint(code_revision(), VERSION, shown, titles, _lectures(edition))

    return site.cache.get("deck revision", (course.revision, edition.settled), work_out)


def deck_json(site: Site, edition: Edition) -> bytes:
    """Every flashcard's HTML, in course order."""
    deck = _deck(edition, edition.deck.by_id)
    return orjson.dumps({"revision": deck_revision(site, edition), **deck})


def opening_deck_json(edition: Edition, ids: Container[str]) -> bytes:
    """The deck with the HTML of only these, for a round to go on with until the whole has come."""
    return orjson.dumps({"revision": None, **_deck(edition, ids)})


def queue_json(
    connection: Connection,
    site: Site,
    student: int | None,
    now: datetime,
    *,
    zone: str = "",
    open_round: str = "",
    have: str = "",
) -> bytes:
    """The time and the queue, which is null if `have` is its stamp: nothing has changed."""
    edition = site.edition
    course = edition.course
    calendar = calendar_of(connection, student, course, now)
    if zone in zones():
        calendar = replace(calendar, zone=zone)
    revision = deck_revision(site, edition)
    history = student and (student, events.count(connection, student), open_round)
    days = (calendar.zone, calendar.today, calendar.exam, sorted(calendar.left_out))
    stamp = fingerprint(history, revision, days, list(course.problems) if student else None)

    def work_out() -> bytes:
        queue = queue_of(connection, student, edition.deck, course, calendar, open_round)
        # Many flashcards stand alike, so they give their outcomes as an index into one list.
        each_days = (each for _, one in queue.flashcards for each in one.outcomes.values())
        indexes = {outcomes: index for index, outcomes in enumerate(dict.fromkeys(each_days))}
        fields = {
            "outcomes": list(map(_outcomes_json, indexes)),
            "stamp": stamp,
            "owner": journal.owner_of(connection, student),
            "deck": revision,
            "lengths": {"drill": DRILL_LENGTH, "today": MOST_FLASHCARDS, "new": NEW_PER_DAY},
        }
        return to_json(fields | vars(queue), course, indexes)

    if have == stamp:
        queue = b"null"
    elif student is None:
        queue = site.cache.get(("first queue", calendar.zone), stamp, work_out)
    else:
        queue = work_out()
    return orjson.dumps({"now": journal.milliseconds(now), "queue": orjson.Fragment(queue)})


def to_json(value: object, course: Course, indexes: Mapping[Outcomes, int] | None = None) -> bytes:
    """JSON for a queue, or any part of one."""

    def plain(part: Any) -> object:
        if isinstance(part, Outcomes):
            return indexes[part] if indexes and part in indexes else _outcomes_json(part)
        if isinstance(part, RoundGrade):
            return {"key": part.key, "flashcard": part.flashcard, "grade": part.grade}
        if isinstance(part, Problem):
            offer = render("flashcards/problem.html", problem=part, course=course, key="")
            return {"problem": part.id, "html": str(offer)}
        return vars(part)

    options = orjson.OPT_PASSTHROUGH_DATACLASS | orjson.OPT_NON_STR_KEYS
    return orjson.dumps(value, default=plain, option=options)


@lru_cache(maxsize=8192)
def _outcomes_json(outcomes: Outcomes) -> orjson.Fragment:
    """For each grade: the wait in words, the same in seconds, and the outcomes that follow."""
    rows = [
        [in_words(wait), round(wait.total_seconds()), then and _outcomes_json(then)]
        for wait, then in zip(outcomes.waits, outcomes.then, strict=True)
    ]
    return orjson.Fragment(orjson.dumps(rows))


def _lectures(edition: Edition) -> list[tuple[str, str]]:
    lectures = edition.course.lectures
    return [(each.slug, each.title) for each in lectures if edition.deck.of_lecture(each.slug)]


def _deck(edition: Edition, with_html: Container[str]) -> dict[str, Any]:
    flashcards = [
        {"id": id_, "lecture": card.place.lecture}
        | (_faces(card, edition.course) if id_ in with_html else {})
        for id_, card in edition.deck.by_id.items()
    ]
    return {"lectures": _lectures(edition), "flashcards": flashcards}


def _faces(card: Flashcard, course: Course) -> dict[str, str]:
    context = {"card": card, "course": course}
    return {
        "front": str(render("flashcards/front.html", **context, names_lecture=True, is_new=False)),
        "back": str(render("flashcards/back.html", **context)),
    }
