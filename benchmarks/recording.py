"""A proxy that notes every request of a browser, its service worker's and sockets' included."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

from benchmarks.network import Proxy
from benchmarks.servers import Server

# Longer than Chromium waits, after a page has loaded, before it checks its service worker.
QUIET_SECONDS = 1.5
# Headers that belong to one connection or one visitor, and so are not replayed.
PERSONAL = {"host", "cookie", "origin", "content-length"}


@dataclass(frozen=True, slots=True)
class Request:
    seconds: float  # since the recording began
    method: str
    path: str
    headers: dict[str, str]

    @property
    def is_file(self) -> bool:
        """Whether a browser keeps the reply for good."""
        return self.path.startswith("/static/")

    @property
    def is_socket(self) -> bool:
        return "Upgrade" in self.headers


@dataclass
class Recording:
    began: float = field(default_factory=time.monotonic)
    requests: list[Request] = field(default_factory=list)
    received: int = 0  # bytes, headers included


class Recorder(Proxy):
    def __init__(self, behind: Server) -> None:
        super().__init__(behind)
        self._recording = Recording()
        self._heard_at = 0.0
        self._unanswered: set[asyncio.StreamWriter] = set()  # connections to the server

    @asynccontextmanager
    async def recording(self, quiet_seconds: float = QUIET_SECONDS) -> AsyncIterator[Recording]:
        """All that the block causes: it ends once all is answered and quiet for that long."""
        self._recording = recording = Recording()
        yield recording
        self._heard_at = time.monotonic()
        while self._unanswered or time.monotonic() < self._heard_at + quiet_seconds:
            await asyncio.sleep(0.02)
        self._recording = Recording()

    async def _relay(self, asked: asyncio.StreamReader, answer: asyncio.StreamWriter) -> None:
        answered, ask = await self._connect()
        try:
            await asyncio.gather(self._requests(asked, ask), self._replies(answered, answer, ask))
        finally:
            self._unanswered.discard(ask)
            ask.close()
            answer.close()

    async def _requests(self, source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
        with suppress(ConnectionError, EOFError):
            while True:
                head = await source.readuntil(b"\r\n\r\n")
                first, *lines = head.decode("latin-1").strip().split("\r\n")
                headers = {name: value for name, _, value in (at.partition(": ") for at in lines)}
                sink.write(head + await source.readexactly(int(headers.get("Content-Length", 0))))
                self._unanswered.add(sink)
                if self._note(first, headers).is_socket:
                    break
            while frames := await source.read(2**16):
                sink.write(frames)
        sink.close()

    async def _replies(
        self, source: asyncio.StreamReader, sink: asyncio.StreamWriter, ask: asyncio.StreamWriter
    ) -> None:
        with suppress(ConnectionError):
            while (data := await source.read(2**20)) and not sink.is_closing():
                self._heard_at = time.monotonic()
                self._unanswered.discard(ask)
                self._recording.received += len(data)
                sink.write(data)
        sink.close()

    def _note(self, request_line: str, headers: dict[str, str]) -> Request:
        self._heard_at = time.monotonic()
        method, path, _ = request_line.split()
        shared = {name: value for name, value in headers.items() if name.lower() not in PERSONAL}
        request = Request(self._heard_at - self._recording.began, method, path, shared)
        self._recording.requests.append(request)
        return request
