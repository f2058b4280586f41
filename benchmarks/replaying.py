"""Sending what a browser was recorded sending, as a browser would, at a fraction of its cost."""

import asyncio
from collections.abc import Iterable, Sequence
from contextlib import suppress

from benchmarks.client import Client, RefusedError, Reply
from benchmarks.recording import Request
from benchmarks.servers import HOST, Server

PING, PONG, MASKED = 0x89, 0x8A, 0x80


class Visitor:
    """A browser that fetches each file once, and holds the socket of its latest lecture."""

    def __init__(self, server: Server, connections: int = 6) -> None:
        self.client = Client(server, connections)
        self._port = server.port
        self._files: set[str] = set()
        self._socket: asyncio.Task[None] | None = None

    @property
    def is_listening(self) -> bool:
        return bool(self._socket and not self._socket.done())

    async def send(self, request: Request) -> Reply:
        return await self.client.send(request.method, request.path, request.headers)

    async def load(self, requests: Iterable[Request]) -> None:
        """All at once, but for the files that it already has."""
        wanted = [each for each in requests if each.path not in self._files]
        self._files.update(each.path for each in wanted if each.is_file)
        await asyncio.gather(
            *(self._listen(each) if each.is_socket else self.send(each) for each in wanted)
        )

    async def visit(self, requests: Sequence[Request]) -> None:
        """A page, and then all that it asks for."""
        await self.send(requests[0])
        await self.load(requests[1:])

    def close(self) -> None:
        self.client.close()
        self._stop_listening()

    def _stop_listening(self) -> None:
        if self._socket:
            self._socket.cancel()

    async def _listen(self, request: Request) -> None:
        self._stop_listening()
        reader, writer = await asyncio.open_connection(HOST, self._port)
        origin = {"Origin": f"http://{HOST}:{self._port}"}
        writer.write(self.client.head("GET", request.path, request.headers | origin))
        try:
            reply = await reader.readuntil(b"\r\n\r\n")
            if not reply.startswith(b"HTTP/1.1 101"):
                raise RefusedError(f"{request.path} gave {reply[9:12].decode()}")
        except BaseException:
            writer.close()
            raise
        self._socket = asyncio.create_task(_answer_pings(reader, writer))
        self._socket.add_done_callback(lambda _: writer.close())


async def _answer_pings(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    """The server's frames are all short, so each one's length is its second byte (RFC 6455)."""
    with suppress(ConnectionError, EOFError):
        while True:
            kind, length = await reader.readexactly(2)
            payload = await reader.readexactly(length)
            if kind == PING:
                writer.write(bytes([PONG, MASKED | length, 0, 0, 0, 0]) + payload)
