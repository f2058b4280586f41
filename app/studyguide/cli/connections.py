"""What one connection may take of the server, and how many it may have."""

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
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._unfinished = 0
        super().on_body(body)


def allow_many() -> None:
    """Shells and systemd start a process with 1,024 open files, which one large class uses up."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):  # macOS has a lower ceiling than it reports
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, OPEN_FILES)), hard))
