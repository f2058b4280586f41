"""One visitor's connections and cookies.

A general HTTP client costs more for each request than the server under test does.
"""

import asyncio
import gzip
import time
from dataclasses import dataclass
from typing import cast
from urllib.parse import urlencode

from httptools import HttpResponseParser

from benchmarks.servers import HOST, Product, Server, ms_since

AS_A_BROWSER = {"Accept-Encoding": "gzip, deflate, br, zstd", "Sec-Fetch-Site": "same-origin"}
FRAGMENT = {"HX-Request-Type": "partial"}
FORM = {"Content-Type": "application/x-www-form-urlencoded"}

Headers = dict[str, str]


class RefusedError(Exception):
    """No figure may come from a reply that is an error."""


@dataclass(frozen=True, slots=True)
class Reply:
    headers: Headers
    body: bytes
    ms: float

    @property
    def text(self) -> str:
        zipped = self.headers.get("content-encoding") == "gzip"
        return (gzip.decompress(self.body) if zipped else self.body).decode()


class Client:
    """Like a browser, it opens a connection only when all that it has are busy."""

    def __init__(self, server: Server, connections: int = 1) -> None:
        self.cookies: dict[str, str] = {}
        self.answered = 0
        self._port = server.port
        self._places = asyncio.Semaphore(connections)
        self._idle: list[_Connection] = []

    async def get(self, path: str, headers: Headers | None = None) -> Reply:
        return await self.send("GET", path, headers or {})

    async def post(self, path: str, form: dict[str, str], headers: Headers | None = None) -> Reply:
        return await self.send("POST", path, FORM | (headers or {}), urlencode(form).encode())

    async def send(self, method: str, path: str, headers: Headers, body: bytes = b"") -> Reply:
        began = time.perf_counter()
        if method != "GET":
            headers = headers | {"Content-Length": str(len(body))}
        async with self._places:
            connection = await self._connection()
            status, received, content = await connection.ask(
                self.head(method, path, headers) + body
            )
            self._idle.append(connection)
        reply = Reply(received, content, ms_since(began))
        if status >= 400:
            raise RefusedError(f"{method} {path} gave {status}: {reply.text[:300]}")
        for cookie in received.get("set-cookie", "").splitlines():
            name, _, value = cookie.partition(";")[0].partition("=")
            self.cookies[name] = value
        self.answered += 1
        return reply

    def head(self, method: str, path: str, headers: Headers) -> bytes:
        cookies = "; ".join(map("=".join, self.cookies.items()))
        own = {"Host": f"{HOST}:{self._port}", "Cookie": cookies}
        lines = "\r\n".join(map(": ".join, (own | AS_A_BROWSER | headers).items()))
        return f"{method} {path} HTTP/1.1\r\n{lines}\r\n\r\n".encode()

    def close(self) -> None:
        while self._idle:
            self._idle.pop().transport.close()

    async def _connection(self) -> "_Connection":
        while self._idle:
            if not (connection := self._idle.pop()).transport.is_closing():
                return connection
        _, connection = await asyncio.get_running_loop().create_connection(
            _Connection, HOST, self._port
        )
        return connection


class _Connection(asyncio.Protocol):
    """The `on_` methods are called by the parser."""

    transport: asyncio.Transport

    def __init__(self) -> None:
        self._parser = HttpResponseParser(self)
        self._headers: Headers = {}
        self._chunks: list[bytes] = []
        self._reply: asyncio.Future[tuple[int, Headers, bytes]] | None = None

    async def ask(self, request: bytes) -> tuple[int, Headers, bytes]:
        if self.transport.is_closing():
            raise ConnectionError("The server hung up.")
        self._reply = asyncio.Future()
        self.transport.write(request)
        try:
            return await self._reply
        except asyncio.CancelledError:
            self.transport.close()
            raise

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)

    def connection_lost(self, exc: Exception | None) -> None:
        if self._reply and not self._reply.done():
            self._reply.set_exception(ConnectionError("The server hung up."))

    def data_received(self, data: bytes) -> None:
        self._parser.feed_data(data)

    def on_header(self, name: bytes, value: bytes) -> None:
        """A repeated header gets a line for each value."""
        key, text = name.decode().lower(), value.decode("latin-1")
        self._headers[key] = f"{self._headers[key]}\n{text}" if key in self._headers else text

    def on_body(self, body: bytes) -> None:
        self._chunks.append(body)

    def on_message_complete(self) -> None:
        if not self._parser.should_keep_alive():
            self.transport.close()
        if self._reply and not self._reply.done():
            status = self._parser.get_status_code()
            self._reply.set_result((status, self._headers, b"".join(self._chunks)))
        self._headers, self._chunks = {}, []


async def instructor(product: Product, server: Server) -> Client:
    client = Client(server)
    await client.get("/")
    await client.post("/instructor/login", {"token": product.run("login").partition("token=")[2]})
    return client
