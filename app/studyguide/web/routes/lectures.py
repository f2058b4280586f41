"""The home page and the lectures."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

from fastapi import APIRouter, HTTPException, Request
from markupsafe import Markup
from starlette.responses import HTMLResponse, RedirectResponse, Response

from studyguide.authoring.former_slugs import present_slug
from studyguide.course.diagnostics import Diagnostic
from studyguide.course.model import Course, Lecture
from studyguide.course.repeats import grouped
from studyguide.store.errors import StoreError
from studyguide.web import urls
from studyguide.web.frames import is_framed
from studyguide.web.instructor import is_instructor, is_secure
from studyguide.web.pages import page
from studyguide.web.site import Site, SiteDep
from studyguide.web.views.draft_view import Draft, draft_cards, find_draft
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
    editing = False
    with suppress(StoreError):  # the lecture can be read without it
        editing = is_instructor(request)
    if slug not in course.by_slug:
        if editing and (draft := find_draft(site, slug)):
            return _draft_page(request, site, draft)
        if moved := course.redirects.get(slug) or present_slug(site.database, course, slug):
            # Temporary, since a later lecture may take the name again.
            return RedirectResponse(urls.lecture(moved))
        raise HTTPException(404, "There is no lecture at this address.")
    shown = course.by_slug[slug]
    position = [other.slug for other in course.lectures].index(slug)
    is_local = site.settings.local_only and is_secure(request) and not is_framed(request)
    return page(
        request,
        "lectures/lecture.html",
        course=course,
        lecture=shown,
        draft=None,
        cards=_cards(site, course, slug, editing),
        revision=page_revision(course, slug),
        before=course.lectures[position - 1] if position else None,
        after=next(iter(course.lectures[position + 1 :]), None),
        mistakes=_errors(course.diagnostics, shown) if editing or is_local else [],
    )


def _draft_page(request: Request, site: Site, draft: Draft) -> Response:
    response = page(
        request,
        "lectures/lecture.html",
        lecture=draft.lecture,
        draft=draft,
        cards=draft_cards(site, draft.lecture),
        revision=draft.revision,
        before=None,
        after=None,
        mistakes=_errors(draft.diagnostics, draft.lecture),
    )
    response.headers["Cache-Control"] = "private, no-store"
    return response


def _errors(diagnostics: Iterable[Diagnostic], lecture: Lecture) -> list[Diagnostic]:
    errors = (one for one in diagnostics if one.severity == "error" and one.path == lecture.path)
    return grouped(errors)


@lru_cache(maxsize=32)
def _cards(site: Site, course: Course, slug: str, editing: bool) -> Markup:
    return cards_html(site, course.by_slug[slug], editing=editing)
