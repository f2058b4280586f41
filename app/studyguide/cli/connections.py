"""What one connection may take of the server, and how many it may have."""

import asyncio
import sys
from contextlib import suppress

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

HEAD_BYTES = 250_000
OPEN_FILES = 65_536


class BoundedHttp(HttpToolsProtocol):
    """Uvicorn's own keeps an address or headers in memory for as long as they go on arriving."""

    _unfinished = 0  # bytes since the parser last had something to hand on

    def data_received(self, data: bytes) -> None:
        self._unfinished += len(data)
        super().data_received(data)
        if self._unfinished > HEAD_BYTES and not self.transport.is_closing():
            self.send_400_response("The address and headers are larger than the limit of 250 kB.")

    def on_headers_complete(self) -> None:
        self._unfinished = 0
        earlier = self.cycle
        super().on_headers_complete()
        is_slider = self.scope["method"] == "GET" and self.url.startswith(b"/api/")
        if is_slider and self.cycle is not earlier:
            self.cycle.transport = _InOnePacket(self.transport)

    def on_body(self, body: bytes) -> None:
        self._unfinished = 0
        super().on_body(body)

    def shutdown(self) -> None:
        # The app would hear of it only after its requests end, and some wait for it to hear.
        self.app_state["stopping"].set()
        super().shutdown()


class _InOnePacket(asyncio.Transport):
    """Uvicorn sends a reply's head and body apart. The extra call is a sixth of a slider's cost."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        self._head: bytes | None = None

    def write(self, data: bytes | bytearray | memoryview) -> None:
        if self._head is None:
            self._head = bytes(data)
        else:
            self._transport.write(self._head + data)
            self._head = b""

    def close(self) -> None:
        self._transport.close()

    def is_closing(self) -> bool:
        return self._transport.is_closing()


def allow_many() -> None:
    """Shells and systemd start a process with 1,024 open files, which one large class uses up."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):  # macOS has a lower ceiling than it reports
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, OPEN_FILES)), hard))
