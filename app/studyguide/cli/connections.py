"""Limits on each connection's size and time, and on how many there may be.

A room has no proxy in front of the server, so the server must do this itself.
"""

import asyncio
import socket
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

if sys.platform != "win32":
    import resource

HEAD_BYTES = 250_000
PATIENCE_SECONDS = 20.0  # for a request's head, and for a body that has stalled
BODY_BYTES_PER_SECOND = 500  # far slower than any phone's upload
OPEN_FILES = 65_536

Accepted = TypeVar("Accepted")


class BoundedHttp(HttpToolsProtocol):
    """Drops a request whose head is too large, or whose head or body arrives too slowly.

    Uvicorn times only the pause between two requests, and keeps a head however long it grows.
    """

    _unparsed = 0  # bytes since the parser last had something to hand on
    _due: float | None = None  # when to give up on the request that is arriving, if one is

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._wait_afresh()
        self._timer = self.loop.call_later(PATIENCE_SECONDS, self._drop_if_overdue)

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        super().connection_lost(exc)

    def handle_websocket_upgrade(self) -> None:
        self._timer.cancel()  # pings watch over a WebSocket
        super().handle_websocket_upgrade()

    def data_received(self, data: bytes) -> None:
        if self._due is None:
            self._wait_afresh()
        self._unparsed += len(data)
        super().data_received(data)
        if self._unparsed > HEAD_BYTES and not self.transport.is_closing():
            self.send_400_response("The address and headers are larger than the limit of 250 kB.")

    def on_headers_complete(self) -> None:
        self._unparsed = 0
        self._wait_afresh()
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._unparsed = 0
        now = self.loop.time()
        earned = (self._due or now) + len(body) / BODY_BYTES_PER_SECOND
        self._due = min(earned, now + PATIENCE_SECONDS)
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._due = None
        super().on_message_complete()

    def _wait_afresh(self) -> None:
        self._due = self.loop.time() + PATIENCE_SECONDS

    def _drop_if_overdue(self) -> None:
        is_replying = self.cycle and not (self.cycle.more_body or self.cycle.response_complete)
        if self._due is not None and (is_replying or self.flow.read_paused):
            self._wait_afresh()  # the delay is ours
        left = PATIENCE_SECONDS if self._due is None else self._due - self.loop.time()
        if left > 0:
            self._timer = self.loop.call_later(left, self._drop_if_overdue)
        else:
            self.transport.abort()


async def accept_next(
    accept: Callable[[socket.socket], Awaitable[Accepted]], listener: socket.socket
) -> Accepted:
    """Accept a connection, passing over any that fail on the way in."""
    while True:
        try:
            return await accept(listener)
        except OSError:
            if listener.fileno() == -1:  # closed by us
                raise
            await asyncio.sleep(0.01)


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket.socket) -> asyncio.Future[object]:
            return asyncio.ensure_future(accept_next(super().accept, listener))

    def windows_loop() -> asyncio.AbstractEventLoop:
        """Asyncio's usual loop stops listening after one failed accept (CPython issue 93821).

        Its other loop, on select(), can hold only 512 connections.
        """
        return asyncio.ProactorEventLoop(_Proactor())


def event_loop(workers: int) -> str:
    """Uvicorn's `loop` setting. On Windows, workers that share a listener must use select()."""
    return f"{__name__}:windows_loop" if sys.platform == "win32" and workers == 1 else "auto"


def raise_open_file_limit() -> None:
    """Shells and systemd start a process with 1,024 open files, which one large class uses up."""
    if sys.platform != "win32":
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):  # macOS has a lower ceiling than it reports
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, OPEN_FILES)), hard))
