"""Sends an open lecture its page's revision whenever that changes, or "withdrawn".

A WebSocket, because event streams would each hold one of the browser's six HTTP connections.
"""

import asyncio
import os
from contextlib import suppress

from anyio import to_thread
from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from studyguide.course.model import Course
from studyguide.store.errors import StoreError
from studyguide.web.instructor import is_instructor
from studyguide.web.site import Site, site_of
from studyguide.web.views.draft_view import find_draft
from studyguide.web.views.lecture_view import page_revision
from studyguide.web.watcher import Watcher

MOST_LISTENERS = 5_000  # in one worker
WITHDRAWN = "withdrawn"
MOVED = "moved"  # like any new revision, it has the page ask again
GRACE_SECONDS = 2.0  # a git checkout, or a rename, takes a file away for less than this
DRAFT_POLL_SECONDS = 1.0

router = APIRouter()
_listeners: set[WebSocket] = set()


@router.websocket("/live/{slug}")
async def live(socket: WebSocket, slug: str) -> None:
    if len(_listeners) >= _listener_limit():
        return await socket.close()  # the page stays as it is, and asks again later
    _listeners.add(socket)
    try:
        await socket.accept()
        telling = asyncio.create_task(_tell(socket, socket.app.state.watcher, slug))
        try:
            await socket.receive()  # the page says nothing until it leaves
        finally:
            telling.cancel()
    finally:
        _listeners.remove(socket)


def _listener_limit() -> int:
    """How many listeners to allow. Each is an open file, and other requests need those too."""
    if os.name != "posix":
        return MOST_LISTENERS
    return min(MOST_LISTENERS, os.sysconf("SC_OPEN_MAX") // 2)


async def _tell(socket: WebSocket, watcher: Watcher, slug: str) -> None:
    """Send the page's revision now, and again whenever it changes."""
    told = None
    with suppress(WebSocketDisconnect):
        if "draft" in socket.query_params:
            await _tell_of_draft(socket, slug)
        while True:
            if _is_gone(watcher.site.course, slug) and told != WITHDRAWN:
                await _wait_for_return(watcher, slug)
            changed, course = watcher.changed, watcher.site.course
            revision = _revision(watcher.site, course, slug)
            if revision != told:
                await socket.send_text(told := revision)
            await changed.wait()


async def _tell_of_draft(socket: WebSocket, slug: str) -> None:
    """Send a draft's revisions until it stops being one.

    It polls, since editing a draft leaves the course as it is and so wakes nobody.
    """
    told = None
    while revision := await to_thread.run_sync(_draft_revision, socket, slug):
        if revision != told:
            await socket.send_text(told := revision)
        await asyncio.sleep(DRAFT_POLL_SECONDS)


def _draft_revision(socket: WebSocket, slug: str) -> str | None:
    """The draft's revision, or None for anyone but the instructor, who alone may know of it."""
    with suppress(StoreError):
        if is_instructor(socket) and (draft := find_draft(site_of(socket), slug)):
            return draft.revision
    return None


async def _wait_for_return(watcher: Watcher, slug: str) -> None:
    """Give a lecture that has only just gone time to come back, so the page does not flicker."""
    with suppress(TimeoutError):
        async with asyncio.timeout(GRACE_SECONDS - watcher.quiet_seconds):
            while _is_gone(watcher.site.course, slug):
                await watcher.changed.wait()


def _revision(site: Site, course: Course, slug: str) -> str:
    if slug in course.by_slug:
        return page_revision(site, course, slug)
    return WITHDRAWN if _is_gone(course, slug) else MOVED


def _is_gone(course: Course, slug: str) -> bool:
    return slug not in course.by_slug and slug not in course.redirects
