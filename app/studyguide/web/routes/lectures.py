"""The home page and the lectures."""

from contextlib import suppress
from functools import partial
from typing import Any

from anyio import to_thread
from fastapi import APIRouter, HTTPException, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from studyguide.authoring.former_slugs import present_slug
from studyguide.store.errors import StoreError
from studyguide.web import urls
from studyguide.web.frames import is_framed
from studyguide.web.instructor import is_instructor, is_secure, login_token
from studyguide.web.pages import page
from studyguide.web.shared_replies import shared_page
from studyguide.web.site import Site, SiteDep
from studyguide.web.views.draft_view import Draft, draft_cards, find_draft
from studyguide.web.views.lecture_view import TEMPLATE, errors_in, page_context, page_revision
from studyguide.web.views.study_view import overview_of, study_page
from studyguide.web.visitor import TokenDep

router = APIRouter(default_response_class=HTMLResponse)


@router.get("/")
def home(request: Request, site: SiteDep, token: TokenDep) -> Response:
    try:
        overview, trouble = overview_of(site, token), None
    except StoreError as error:  # the lectures can be read without it
        overview, trouble = None, str(error)
    course = overview.course if overview else site.course
    return study_page(
        request, "lectures/home.html", course=course, overview=overview, trouble=trouble
    )


@router.get("/lectures/{slug}")
async def lecture(request: Request, site: SiteDep, slug: str) -> Response:
    course = site.course
    editing = bool(login_token(request)) and await to_thread.run_sync(_is_editing, request)
    if slug not in course.by_slug:
        return await to_thread.run_sync(_unpublished, request, site, slug, editing)
    context = partial(page_context, site, course, slug, editing)
    is_local = site.settings.local_only and is_secure(request) and not is_framed(request)
    mistakes = errors_in(course.diagnostics, course.by_slug[slug]) if editing or is_local else []
    if editing or mistakes:
        return await to_thread.run_sync(
            lambda: _authors_page(request, **context() | {"mistakes": mistakes})
        )
    return await shared_page(request, TEMPLATE, page_revision(site, course, slug), context)


def _is_editing(request: Request) -> bool:
    with suppress(StoreError):  # the lecture can be read without it
        return is_instructor(request)
    return False


def _unpublished(request: Request, site: Site, slug: str, editing: bool) -> Response:
    """A draft for its author, or the way to a lecture that has moved."""
    if editing and (draft := find_draft(site, slug)):
        return _draft_page(request, site, draft)
    course = site.course
    if moved := course.redirects.get(slug) or present_slug(site.database, course, slug):
        # Temporary, since a later lecture may take the name again.
        return RedirectResponse(urls.lecture(moved))
    raise HTTPException(404, "There is no lecture at this address.")


def _draft_page(request: Request, site: Site, draft: Draft) -> Response:
    return _authors_page(
        request,
        lecture=draft.lecture,
        draft=draft,
        cards=draft_cards(site.course, draft.lecture),
        revision=draft.revision,
        before=None,
        after=None,
        mistakes=errors_in(draft.diagnostics, draft.lecture),
    )


def _authors_page(request: Request, **context: Any) -> Response:
    response = page(request, TEMPLATE, **context)
    response.headers["Cache-Control"] = "private, no-store"
    return response
