"""A slow network, as a TCP proxy on loopback.

Chromium's own throttling does not delay WebSocket frames, and so would flatter most peers.
"""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Self

from benchmarks.servers import HOST, Server

ROUND_TRIP_SECONDS = 0.040
BYTES_A_SECOND = 10_000_000 / 8
BURST = 3 * 1460  # connections take turns on the wire, this many bytes at a time

Packets = asyncio.Queue[tuple[float, bytes]]  # each with the time at which it arrives


class Wire:
    """One direction, which all connections share."""

    def __init__(self) -> None:
        self.carried = 0
        self._free_at = 0.0

    async def carry(
        self, source: asyncio.StreamReader, sink: asyncio.StreamWriter, opens_at: float
    ) -> None:
        packets: Packets = asyncio.Queue()
        await asyncio.gather(self._send(source, packets, opens_at), _deliver(packets, sink))

    async def _send(self, source: asyncio.StreamReader, packets: Packets, opens_at: float) -> None:
        await _until(opens_at)
        with suppress(ConnectionError):
            while data := await source.read(2**20):
                # Counted from here, so that a timer which fires late costs no bandwidth.
                ready_at = time.monotonic()
                for start in range(0, len(data), BURST):
                    packet = data[start : start + BURST]
                    self._free_at = max(self._free_at, ready_at) + len(packet) / BYTES_A_SECOND
                    self.carried += len(packet)
                    packets.put_nowait((self._free_at + ROUND_TRIP_SECONDS / 2, packet))
                    await _until(self._free_at)
        packets.put_nowait((time.monotonic() + ROUND_TRIP_SECONDS / 2, b""))


class Proxy(ABC):
    """Listens on a port of its own, and relays each connection to the port behind it."""

    def __init__(self, behind: "Server | Proxy") -> None:
        self.port = 0
        self._behind = behind
        self._relays: set[asyncio.Task[None]] = set()

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.port}"

    @asynccontextmanager
    async def open(self) -> AsyncIterator[Self]:
        listener = await asyncio.start_server(self._accept, HOST, 0)
        self.port = listener.sockets[0].getsockname()[1]
        try:
            yield self
        finally:
            listener.close()
            for relay in self._relays:
                relay.cancel()
            await asyncio.gather(*self._relays, return_exceptions=True)

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._relays.add(asyncio.create_task(self._relay(reader, writer)))

    async def _connect(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        return await asyncio.open_connection(HOST, self._behind.port, limit=2**20)

    @abstractmethod
    async def _relay(self, asked: asyncio.StreamReader, answer: asyncio.StreamWriter) -> None: ...


class Wifi(Proxy):
    def __init__(self, behind: Server | Proxy) -> None:
        super().__init__(behind)
        self.up, self.down = Wire(), Wire()

    async def _relay(self, asked: asyncio.StreamReader, answer: asyncio.StreamWriter) -> None:
        shaken_hands_at = time.monotonic() + ROUND_TRIP_SECONDS
        answered, ask = await self._connect()
        await asyncio.gather(
            self.up.carry(asked, ask, shaken_hands_at),
            self.down.carry(answered, answer, shaken_hands_at),
        )


async def _deliver(packets: Packets, sink: asyncio.StreamWriter) -> None:
    try:
        while True:
            arrives_at, packet = await packets.get()
            await _until(arrives_at)
            if not packet or sink.is_closing():
                return
            sink.write(packet)
    finally:
        sink.close()


async def _until(moment: float) -> None:
    await asyncio.sleep(moment - time.monotonic())
