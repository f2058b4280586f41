"""The home page and the lectures."""

from contextlib import suppress
from functools import lru_cache

from fastapi import APIRouter, HTTPException, Request
from markupsafe import Markup
from starlette.responses import HTMLResponse, RedirectResponse, Response

from studyguide.authoring.former_slugs import present_slug
from studyguide.course.model import Course
from studyguide.store.errors import StoreError
from studyguide.web import urls
from studyguide.web.frames import is_framed
from studyguide.web.instructor import is_instructor, is_private
from studyguide.web.pages import page
from studyguide.web.site import Site, SiteDep
from studyguide.web.views.lecture_view import cards_html, page_revision
from studyguide.web.views.study_view import overview_of, study_page
from studyguide.web.visitor import TokenDep

router = APIRouter(default_response_class=HTMLResponse)


@router.get("/")
def home(request: Request, site: SiteDep, token: TokenDep) -> Response:
    course = site.course
    try:
        overview, trouble = overview_of(site, token), None
    except StoreError as error:  # the lectures can be read without it
        overview, trouble = None, str(error)
    return study_page(
        request, "lectures/home.html", course=course, overview=overview, trouble=trouble
    )


@router.get("/lectures/{slug}")
def lecture(request: Request, site: SiteDep, slug: str) -> Response:
    course = site.course
    if slug not in course.by_slug:
        if moved := course.redirects.get(slug) or present_slug(site.database, course, slug):
            # Temporary, since a later lecture may take the name again.
            return RedirectResponse(urls.lecture(moved))
        raise HTTPException(404, "There is no lecture at this address.")
    shown = course.by_slug[slug]
    position = [other.slug for other in course.lectures].index(slug)
    editing = False
    with suppress(StoreError):  # the lecture can be read without it
        editing = is_instructor(request)
    is_local = site.settings.private and is_private(request) and not is_framed(request)
    author_reads = editing or is_local
    return page(
        request,
        "lectures/lecture.html",
        course=course,
        lecture=shown,
        cards=_cards(site, course, slug, editing),
        revision=page_revision(course, slug),
        before=course.lectures[position - 1] if position else None,
        after=next(iter(course.lectures[position + 1 :]), None),
        mistakes=[
            diagnostic
            for diagnostic in course.diagnostics
            if author_reads and diagnostic.severity == "error" and diagnostic.path == shown.path
        ],
    )


@lru_cache(maxsize=32)
def _cards(site: Site, course: Course, slug: str, editing: bool) -> Markup:
    return cards_html(site, course.by_slug[slug], editing=editing)
