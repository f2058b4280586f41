"""The form on which a student reports an error in the course."""

from typing import Annotated

from fastapi import APIRouter, Form, HTTPException, Query, Request
from pydantic import BaseModel, field_validator
from starlette.responses import RedirectResponse, Response

from studyguide.authoring.class_notes import locate
from studyguide.store import reports
from studyguide.store.errors import LimitError, StoreError
from studyguide.web import urls
from studyguide.web.pages import page
from studyguide.web.site import Site, SiteDep
from studyguide.web.visitor import TokenDep

router = APIRouter(include_in_schema=False)

MAX_NOTE = 1000
MAX_LABEL = 200


class ReportForm(BaseModel):
    lecture: str = ""
    card: str = ""
    about: str = ""  # the flashcard or problem, when it is not the card as a whole
    note: str = ""
    sent: bool = False

    @field_validator("lecture", "card", "about")
    @classmethod
    def _shorten(cls, label: str) -> str:
        return label[:MAX_LABEL]

    @field_validator("note")
    @classmethod
    def _as_typed(cls, note: str) -> str:
        return note.replace("\r\n", "\n").strip()  # forms send each line break as two characters


@router.get("/report")
def report_form(request: Request, site: SiteDep, draft: Annotated[ReportForm, Query()]) -> Response:
    if not draft.sent and locate(site.course, draft.lecture, draft.card)[0] is None:
        raise HTTPException(404, "To report an error, use the link under the card that has it.")
    return _form(request, site, draft)


@router.post("/report")
def send_report(
    request: Request, site: SiteDep, token: TokenDep, draft: Annotated[ReportForm, Form()]
) -> Response:
    edition = site.edition
    lecture, card = locate(edition.course, draft.lecture, draft.card)
    card = card or edition.cards.get(f"{draft.lecture}#{draft.card}")  # renamed since the form came
    if not (lecture or card):
        return _form(request, site, draft, 404, "That lecture is no longer in the course.")
    if not draft.note:
        return _form(request, site, draft, 422, "Say what is wrong before you send this.")
    if len(draft.note) > MAX_NOTE:
        refusal = f"A note can be up to {MAX_NOTE:,} characters; this one has {len(draft.note):,}."
        return _form(request, site, draft, 422, refusal)
    about = draft.model_dump(exclude={"sent"})
    if card:
        about["lecture"], _, about["card"] = edition.card_id(card).partition("#")
    try:
        with site.database.write() as connection:
            reports.add(connection, token, site.now(), **about)
    except StoreError as error:
        return _form(
            request, site, draft, 429 if isinstance(error, LimitError) else 503, str(error)
        )
    return RedirectResponse(urls.report(lecture=draft.lecture, card=draft.card, sent="true"), 303)


def _form(
    request: Request, site: Site, draft: ReportForm, status: int = 200, refusal: str = ""
) -> Response:
    lecture, card = locate(site.course, draft.lecture, draft.card)
    context = {"draft": draft, "lecture": lecture, "card": card, "refusal": refusal}
    return page(request, "practice/report.html", status, limit=MAX_NOTE, **context)
