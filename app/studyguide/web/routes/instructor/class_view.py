"""The instructor's anonymous view of the class."""

from typing import Annotated

from fastapi import APIRouter, Depends, Form, Request
from starlette.responses import RedirectResponse, Response

from studyguide.authoring.class_csv import spreadsheet
from studyguide.authoring.class_notes import threads
from studyguide.authoring.class_view import survey
from studyguide.course.problems import variant_of
from studyguide.store import reports
from studyguide.web import urls
from studyguide.web.instructor import require_instructor
from studyguide.web.pages import page, wants_fragment
from studyguide.web.site import SiteDep
from studyguide.web.views.problem_view import typeset

router = APIRouter(dependencies=[Depends(require_instructor)], include_in_schema=False)


@router.get("/instructor/class")
def class_view(request: Request, site: SiteDep) -> Response:
    edition = site.edition
    course = edition.course
    return page(
        request,
        "class/page.html",
        course=course,
        view=survey(site.database, course, edition.deck),
        threads=threads(site.database, course, edition.cards),
        example=lambda problem, passage: typeset(variant_of(problem, 0), passage),
    )


@router.get("/instructor/class.csv")
def class_csv(site: SiteDep) -> Response:
    edition = site.edition
    course = edition.course
    view = survey(site.database, course, edition.deck)
    return Response(
        spreadsheet(view, threads(site.database, course, edition.cards), course),
        media_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": 'attachment; filename="class.csv"'},
    )


@router.post("/instructor/class/notes")
def deal_with_notes(
    request: Request,
    site: SiteDep,
    ids: Annotated[str, Form(max_length=65 * reports.MAX_REPORTS)],
    dealt_with: Annotated[bool, Form()],
) -> Response:
    """By id, so that a note which arrived after the page was loaded is not closed unread."""
    with site.database.write() as connection:
        reports.set_dealt_with(connection, ids.split(), dealt_with)
    if not wants_fragment(request):
        return RedirectResponse(urls.class_view(_anchor="notes"), 303)
    edition = site.edition
    course = edition.course
    notes = threads(site.database, course, edition.cards)
    return page(request, "class/notes.html", course=course, threads=notes)
