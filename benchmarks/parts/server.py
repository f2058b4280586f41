"""The server beside Dash's: slider requests a second on one core, and the time to start."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from dataclasses import replace
from random import Random
from statistics import median

from benchmarks.bench import Bench
from benchmarks.client import Client, Reply
from benchmarks.contenders import DASH_PATCH, EXPLORER, OURS, contenders
from benchmarks.report import Row, Table, times
from benchmarks.servers import Program, Server
from benchmarks.slider_requests import any_state, slide, slide_dash

ROUNDS = 11
STARTS = 3
CONNECTIONS = 16
SECONDS = 1.0

Slide = Callable[[Client, dict[str, float]], Awaitable[Reply]]


async def measure(bench: Bench) -> list[Table]:
    field = contenders(await bench.started_before(), bench.peers)
    programs = {each.name: each.program for each in field}
    ours, dash = programs[OURS], programs[DASH_PATCH]
    random = Random(1)
    with ours.running() as our_server, dash.running() as dash_server:
        turns = [(our_server, slide), (dash_server, slide_dash)]
        for server, _ in turns:
            server.keep_to_one_core()
        rates = [[await _rate(*turn, random) for turn in turns] for _ in range(ROUNDS)]
    our_rate, dash_rate = map(median, zip(*rates, strict=True))

    def never_started() -> Program:
        return replace(bench.product(), cache=bench.folder()).program(EXPLORER)

    starts = [[await _start(each) for each in (ours, never_started(), dash)] for _ in range(STARTS)]
    (warm, _), (empty, empty_mb), (dash_start, dash_mb) = (
        map(median, zip(*own, strict=True)) for own in zip(*starts, strict=True)
    )
    rows: list[Row] = [
        ["Slider requests a second on one core", our_rate, dash_rate, times(our_rate / dash_rate)],
        ["Start to first page, ms", warm, dash_start, ""],
        ["The same with no cache or database, ms", empty, dash_start, ""],
        ["Memory after that start, MB", empty_mb, dash_mb, ""],
    ]
    return [Table(["The server", OURS, DASH_PATCH, "Better by"], rows)]


async def _rate(server: Server, send: Slide, random: Random) -> float:
    began, answered = time.monotonic(), 0

    async def keep_asking() -> None:
        nonlocal answered
        with closing(Client(server)) as client:
            while time.monotonic() < began + SECONDS:
                await send(client, any_state(random))
                answered += 1

    await asyncio.gather(*(keep_asking() for _ in range(CONNECTIONS)))
    return answered / (time.monotonic() - began)


async def _start(program: Program) -> tuple[float, float]:
    with program.running() as server, closing(Client(server)) as client:
        await client.get("/")
        return server.start_ms, server.memory_mb()
