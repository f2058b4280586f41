"""The instructor's anonymous view of the class."""

from datetime import UTC, date, datetime, time, timedelta
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Form, Query, Request
from pydantic import BaseModel, Field
from starlette.responses import RedirectResponse, Response

from studyguide.authoring.class_csv import spreadsheet
from studyguide.authoring.class_notes import Thread, threads
from studyguide.authoring.class_view import ClassView, survey
from studyguide.course.problems import variant_of
from studyguide.store import reports, tallies
from studyguide.store.tallies import Period
from studyguide.study.identity.edition import Edition
from studyguide.web import urls
from studyguide.web.instructor import require_instructor
from studyguide.web.pages import page, wants_fragment
from studyguide.web.site import Site, SiteDep
from studyguide.web.views.part_view import PartView

WEEK = timedelta(weeks=1)
MOST_WEEKS = 104

router = APIRouter(dependencies=[Depends(require_instructor)], include_in_schema=False)


class Filters(BaseModel):
    lecture: str = ""  # a slug
    week: Annotated[date, Field(ge=date(2000, 1, 1), lt=date(3000, 1, 1))] | Literal[""] = ""

    @property
    def monday(self) -> date | None:
        return _monday(self.week) if self.week else None

    @property
    def period(self) -> Period:
        """The week that holds the chosen day, in UTC."""
        if (monday := self.monday) is None:
            return None
        start = datetime.combine(monday, time(), UTC)
        return start, start + WEEK


FiltersDep = Annotated[Filters, Query()]


@router.get("/instructor/class")
def class_view(request: Request, site: SiteDep, filters: FiltersDep) -> Response:
    edition = site.edition
    return page(
        request,
        "class/page.html",
        course=edition.course,
        view=_survey(site, edition, filters),
        threads=_threads(site, edition, filters),
        filters=filters,
        weeks=_weeks(site),
        example=lambda problem, position: PartView(variant_of(problem, 0), position, {}, None),
    )


@router.get("/instructor/class.csv")
def class_csv(site: SiteDep, filters: FiltersDep) -> Response:
    edition = site.edition
    view, notes = _survey(site, edition, filters), _threads(site, edition, filters)
    return Response(
        spreadsheet(view, notes, edition.course),
        media_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": 'attachment; filename="class.csv"'},
    )


@router.post("/instructor/class/notes")
def deal_with_notes(
    request: Request,
    site: SiteDep,
    filters: FiltersDep,
    ids: Annotated[str, Form(max_length=65 * reports.MAX_REPORTS)],
    dealt_with: Annotated[bool, Form()],
) -> Response:
    """By id, so that a note which arrived after the page was loaded is not closed unread."""
    with site.database.write() as connection:
        reports.set_dealt_with(connection, ids.split(), dealt_with)
    if not wants_fragment(request):
        query = filters.model_dump(exclude_defaults=True)
        return RedirectResponse(urls.class_view(_anchor="notes", **query), 303)
    edition = site.edition
    notes = _threads(site, edition, filters)
    return page(request, "class/notes.html", course=edition.course, threads=notes, filters=filters)


def _survey(site: Site, edition: Edition, filters: Filters) -> ClassView:
    return survey(site.database, edition.course, edition.deck, filters.lecture, filters.period)


def _threads(site: Site, edition: Edition, filters: Filters) -> list[Thread]:
    found = threads(site.database, edition.course, edition.cards, filters.period)
    return [each for each in found if filters.lecture in ("", each.lecture and each.lecture.slug)]


def _weeks(site: Site) -> list[date]:
    """The Mondays since the class began, from the latest."""
    with site.database.read() as connection:
        began = tallies.first_activity(connection)
    latest = _monday(site.now().date())
    count = (latest - _monday(began.date())) // WEEK + 1 if began else 0
    return [latest - back * WEEK for back in range(min(count, MOST_WEEKS))]


def _monday(day: date) -> date:
    return day - timedelta(days=day.weekday())
