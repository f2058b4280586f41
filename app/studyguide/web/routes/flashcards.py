"""Choosing a round of flashcards, its page, and the forms that work it without JavaScript.

With JavaScript the page runs the round by itself, through `routes.queue`.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Annotated

from fastapi import APIRouter, Form, HTTPException, Path, Request
from markupsafe import Markup
from pydantic import BaseModel, Field
from sqlalchemy import Connection
from starlette.responses import HTMLResponse, RedirectResponse, Response

from studyguide.fingerprints import digest
from studyguide.store import students, wordings
from studyguide.store.errors import StoreError
from studyguide.study.flashcards import grading, rounds
from studyguide.study.flashcards.round_state import state_of, to_resume
from studyguide.study.flashcards.rounds import FLASHCARD_PATTERN, KEY_PATTERN, Contents, Mode, Round
from studyguide.study.progress import overview
from studyguide.study.schedule import days
from studyguide.web import urls
from studyguide.web.site import Site, SiteDep
from studyguide.web.views.queue_view import opening_deck_json, queue_json
from studyguide.web.views.study_view import NotingInstructor, study_page
from studyguide.web.visitor import TokenDep

router = APIRouter(
    prefix="/flashcards", default_response_class=HTMLResponse, dependencies=[NotingInstructor]
)

OPENING = 6  # flashcards that come with a round's page, so that it need not wait for the deck

RoundKey = Annotated[str, Path(max_length=32)]


class RoundChoice(BaseModel):
    key: str = Field(pattern=KEY_PATTERN)
    mode: Mode = "shuffle"
    lecture: str = ""
    parent: str = Field("", pattern=r"^[a-z0-9]{0,32}$")
    zone: str = ""


class Grade(BaseModel):
    flashcard: str = Field(pattern=FLASHCARD_PATTERN)
    seen: int = Field(ge=0, le=1_000_000)
    grade: int = Field(ge=1, le=4)
    view: str = Field("", pattern=r"^[a-z0-9]{0,16}$")
    zone: str = ""
    # Milliseconds that the grade waited in the browser. Unlike a time, it needs no right clock.
    age: int = Field(0, ge=0, le=10**13)


@router.get("")
def choose(request: Request, site: SiteDep, token: TokenDep, lecture: str = "") -> Response:
    edition, now = site.edition, site.now()
    deck, course = edition.deck, edition.course
    with site.database.read() as connection:
        student = students.find(connection, token)
        seen = overview(connection, student, deck, course, now)
        begun = to_resume(connection, student, deck, course, now) if student else []
    context = {"overview": seen, "chosen": course.redirects.get(lecture, lecture), "begun": begun}
    return study_page(request, "flashcards/start.html", course=course, **context)


@router.post("/rounds")
def start(site: SiteDep, token: TokenDep, form: Annotated[RoundChoice, Form()]) -> Response:
    deck, course, now = site.deck, site.course, site.now()
    if form.lecture and form.lecture not in course.by_slug:
        raise HTTPException(404, "That lecture is no longer in the course. Choose another.")
    key = digest(f"{form.key} {form.mode} {form.lecture} {form.parent}")[:16]
    asked = Round(key, form.mode, now, Contents(lecture=form.lecture, parent=form.parent))
    with site.database.write() as connection:
        student = students.enrol(connection, token, now)
        days.note_zone(connection, student, form.zone, now)
        grading.start(connection, student, deck, course, asked)
    return RedirectResponse(urls.flashcard_round(key), 303)


@router.get("/rounds/{key}")
def show(
    request: Request,
    site: SiteDep,
    token: TokenDep,
    key: RoundKey,
    first: str = "",
    reveal: bool = False,
    plain: bool = False,
) -> Response:
    """A form leads to the `plain` page. That leaves out the queue, which only scripts can use."""
    edition, now = site.edition, site.now()
    deck, course = edition.deck, edition.course
    with site.database.read() as connection:
        student, round_ = _find(connection, students.find(connection, token), key)
        state = state_of(connection, student, round_, deck, course, now, first, OPENING)
        queue = b"null" if plain else queue_json(connection, site, student, now, open_round=key)
    response = study_page(
        request,
        "flashcards/round.html",
        course=course,
        deck=deck,
        state=state,
        revealed=first if reveal else None,
        queue=_for_script(queue),
        opening=_for_script(opening_deck_json(edition, [each.id for each in state.upcoming])),
    )
    response.headers["Round"] = key  # tells our reply from a wifi login page's
    return response


@router.post("/rounds/{key}/grades")
def grade(
    site: SiteDep, token: TokenDep, key: RoundKey, form: Annotated[Grade, Form()]
) -> Response:
    now = site.now()
    with _changing(site, token, key) as (connection, student, round_):
        if not wordings.has_existed(connection, "flashcard", form.flashcard):
            if not site.edition.settled:
                raise StoreError("The course's latest changes are still being taken up.")
            raise HTTPException(404, "That flashcard is not in this course.")
        grading.grade(
            connection,
            student,
            round_,
            flashcard=form.flashcard,
            seen=form.seen,
            grade=form.grade,
            view=form.view,
            at=now - timedelta(milliseconds=form.age),
            zone=days.note_zone(connection, student, form.zone, now),
        )
    return RedirectResponse(urls.flashcard_round(key, plain=1), 303)


@router.post("/rounds/{key}/undo")
def undo(site: SiteDep, token: TokenDep, key: RoundKey, review: Annotated[str, Form()]) -> Response:
    with _changing(site, token, key) as (connection, student, round_):
        flashcard = grading.undo(connection, student, round_, review, site.now())
    return RedirectResponse(urls.flashcard_round(key, first=flashcard or None), 303)


@router.post("/rounds/{key}/skip")
def skip(
    site: SiteDep, token: TokenDep, key: RoundKey, problem: Annotated[str, Form()]
) -> Response:
    with _changing(site, token, key) as (connection, student, round_):
        rounds.skip(connection, student, round_, problem, site.now())
    return RedirectResponse(urls.flashcard_round(key), 303)


@contextmanager
def _changing(site: Site, token: str, key: str) -> Iterator[tuple[Connection, int, Round]]:
    with site.database.write() as connection:
        yield connection, *_find(connection, students.lock(connection, token), key)


def _find(connection: Connection, student: int | None, key: str) -> tuple[int, Round]:
    if student is None or (round_ := rounds.find(connection, student, key)) is None:
        raise HTTPException(
            404, "This round is not one of yours. Start one from the Flashcards page."
        )
    return student, round_


def _for_script(json: bytes) -> Markup:
    """JSON that cannot end the <script> element that holds it."""
    return Markup(json.decode().replace("<", r"\u003c"))
