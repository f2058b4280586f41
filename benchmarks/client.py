"""One visitor's connection and cookies.

A general HTTP client costs more for each request than the server under test does.
"""

import asyncio
import gzip
import time
from dataclasses import dataclass
from urllib.parse import urlencode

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
    def __init__(self, server: Server) -> None:
        self.cookies: dict[str, str] = {}
        self._port = server.port
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def get(self, path: str, headers: Headers | None = None) -> Reply:
        return await self.send("GET", path, headers or {})

    async def post(self, path: str, form: dict[str, str], headers: Headers | None = None) -> Reply:
        return await self.send("POST", path, FORM | (headers or {}), urlencode(form).encode())

    async def send(self, method: str, path: str, headers: Headers, body: bytes = b"") -> Reply:
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        own = {"Host": f"{HOST}:{self._port}", "Cookie": cookies, "Content-Length": len(body)}
        lines = [f"{name}: {value}" for name, value in (own | AS_A_BROWSER | headers).items()]
        began = time.perf_counter()
        if self._streams is None or self._streams[0].at_eof():
            self.close()
            self._streams = await asyncio.open_connection(HOST, self._port)
        reader, writer = self._streams
        writer.write("\r\n".join([f"{method} {path} HTTP/1.1", *lines, "", ""]).encode() + body)
        status, received = await _read_head(reader)
        reply = Reply(received, await _read_body(reader, received), ms_since(began))
        if status >= 400:
            raise RefusedError(f"{method} {path} gave {status}: {reply.text[:300]}")
        if cookie := received.get("set-cookie"):
            name, _, value = cookie.partition(";")[0].partition("=")
            self.cookies[name] = value
        return reply

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()
        self._streams = None


async def instructor(product: Product, server: Server) -> Client:
    client = Client(server)
    await client.get("/")
    await client.post("/instructor/login", {"token": product.run("login").partition("token=")[2]})
    return client


async def _read_head(reader: asyncio.StreamReader) -> tuple[int, Headers]:
    first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode("latin-1").strip().split("\r\n")
    pairs = (line.partition(": ") for line in lines)
    return int(first.split()[1]), {name.lower(): value for name, _, value in pairs}


async def _read_body(reader: asyncio.StreamReader, headers: Headers) -> bytes:
    if "content-length" in headers:
        return await reader.readexactly(int(headers["content-length"]))
    chunks = []
    while size := int(await reader.readline(), 16):
        chunks.append((await reader.readexactly(size + 2))[:-2])
    await reader.readline()
    return b"".join(chunks)
