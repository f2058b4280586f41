"""Tells an open lecture when it has changed.

A WebSocket, because event streams would each hold one of the browser's six HTTP connections.
"""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from studyguide.web.lecture_view import page_revision
from studyguide.web.watching import Watcher

router = APIRouter()


@router.websocket("/live/{slug}")
async def live(socket: WebSocket, slug: str) -> None:
    await socket.accept()
    telling = asyncio.create_task(_tell(socket, socket.app.state.watcher, slug))
    try:
        await socket.receive()  # the page says nothing until it leaves
    finally:
        telling.cancel()


async def _tell(socket: WebSocket, watcher: Watcher, slug: str) -> None:
    told = None
    with suppress(WebSocketDisconnect):
        while True:
            changed = watcher.changed
            revision = page_revision(watcher.site.course, slug)
            if revision != told:
                await socket.send_text(told := revision)
            await changed.wait()
