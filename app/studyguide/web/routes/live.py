"""Tells an open lecture when it has changed.

A WebSocket, because event streams would each hold one of the browser's six HTTP connections.
"""

import asyncio
import os
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from studyguide.web.lecture_view import page_revision
from studyguide.web.watching import Watcher

MOST_LISTENERS = 5_000  # in one worker

router = APIRouter()
_listeners: set[WebSocket] = set()


@router.websocket("/live/{slug}")
async def live(socket: WebSocket, slug: str) -> None:
    if len(_listeners) >= _room():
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


def _room() -> int:
    """Each listener is an open file, and pages and grades need those too."""
    if os.name != "posix":
        return MOST_LISTENERS
    return min(MOST_LISTENERS, os.sysconf("SC_OPEN_MAX") // 2)


async def _tell(socket: WebSocket, watcher: Watcher, slug: str) -> None:
    told = None
    with suppress(WebSocketDisconnect):
        while True:
            changed = watcher.changed
            revision = page_revision(watcher.site.course, slug)
            if revision != told:
                await socket.send_text(told := revision)
            await changed.wait()
