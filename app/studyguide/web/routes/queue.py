"""What a device needs to run rounds by itself, and the journal of what it did."""

from dataclasses import replace
from functools import partial
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Request
from pydantic import BaseModel, Field
from sqlalchemy import Connection
from starlette.responses import HTMLResponse, Response

from studyguide.store import students, wordings
from studyguide.store.errors import StoreError
from studyguide.study.flashcards import journal
from studyguide.study.flashcards.journal import Entry, Review, Undo
from studyguide.study.flashcards.queue import queued_after_grade
from studyguide.study.identity.edition import Edition
from studyguide.study.schedule import days
from studyguide.web.shared_replies import shared_copy, shared_page
from studyguide.web.site import SiteDep
from studyguide.web.views.queue_view import deck_json, deck_revision, queue_json, to_json
from studyguide.web.views.study_view import NotingInstructor
from studyguide.web.visitor import TokenDep

router = APIRouter(prefix="/flashcards")

NOT_THEIRS = "The progress that they belong to is no longer on this device."


class Batch(BaseModel):
    owner: str = Field("", pattern=r"^[!-~]{0,200}$")  # as the queue gave it
    entries: list[Entry] = Field(min_length=1, max_length=journal.MOST_ENTRIES)


@router.post("/journal", dependencies=[NotingInstructor])
def save_journal(site: SiteDep, token: TokenDep, batch: Batch) -> Response:
    """Saves all of the entries or none, and says where their flashcards now stand."""
    edition, now = site.edition, site.now()
    with site.database.write() as connection:
        student = journal.lock_owner(connection, token, batch.owner, now)
        if student is None:
            raise HTTPException(409, NOT_THEIRS)
        calendar = days.calendar_of(connection, student, edition.course, now)
        if (zone := batch.entries[-1].zone) != calendar.zone:
            calendar = replace(calendar, zone=days.note_zone(connection, student, zone, now))
        entries = [each for each in batch.entries if _is_of_course(connection, edition, each)]
        graded = journal.save(connection, student, entries, now, calendar.zone)
        owner = batch.owner or journal.owner_of(connection, student)
    reply = {
        "now": journal.milliseconds(site.now()),
        "owner": owner,
        "deck": deck_revision(site, edition),
        "refused": len(batch.entries) - len(entries),
        "flashcards": {
            id_: schedule and queued_after_grade(schedule, edition.deck, calendar)
            for id_, schedule in graded.items()
            if id_ in edition.deck.by_id
        },
    }
    return _private(to_json(reply, edition.course))


@router.get("/queue")
def queue(
    site: SiteDep,
    token: TokenDep,
    zone: str = "",
    open_round: Annotated[str, Query(alias="round", max_length=32)] = "",
    have: str = "",
) -> Response:
    now = site.now()
    with site.database.read() as connection:
        student = students.find(connection, token)
        return _private(
            queue_json(connection, site, student, now, zone=zone, open_round=open_round, have=have)
        )


@router.get("/deck")
async def deck(request: Request, site: SiteDep) -> Response:
    edition = site.edition
    revision = (edition.course.revision, edition.settled)
    copy = await shared_copy(request, "deck", revision, partial(deck_json, site, edition))
    return copy.reply(request, "application/json")


@router.get("/offline", response_class=HTMLResponse)
async def offline_rounds(request: Request, site: SiteDep) -> Response:
    """Stands in for the other pages of flashcards when the server cannot be reached."""
    return await shared_page(request, "flashcards/offline.html", site.course.revision)


def _is_of_course(connection: Connection, edition: Edition, entry: Entry) -> bool:
    """False if its flashcard was never in the course. One that is withdrawn still counts."""
    if not isinstance(entry, Review | Undo) or entry.flashcard in edition.deck.by_id:
        return True
    if wordings.has_existed(connection, "flashcard", entry.flashcard):
        return True
    if not edition.settled:
        raise StoreError("The course's latest changes are still being taken up.")
    return False


def _private(content: bytes) -> Response:
    return Response(content, headers={"Cache-Control": "no-store"}, media_type="application/json")
