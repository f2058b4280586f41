"""The server's memory and threads while 300 students make their first visit at once."""

import asyncio
import time
from collections.abc import Sequence
from threading import Event

from benchmarks import browsing
from benchmarks.bench import Bench
from benchmarks.browser import chromium
from benchmarks.recording import Recorder, Request
from benchmarks.replaying import Visitor
from benchmarks.report import Table
from benchmarks.servers import Product, Server, ms_since

STUDENTS, QUICK_STUDENTS = 300, 30
SAMPLE_SECONDS = 0.005


async def measure(bench: Bench) -> list[Table]:
    versions, students = bench.versions(), QUICK_STUDENTS if bench.quick else STUDENTS
    columns = [await _column(product, students) for product in versions.values()]
    rows = [[what, *(column[what] for column in columns)] for what in columns[0]]
    return [Table([f"{students} first visits at once", *versions], rows)]


async def _column(product: Product, students: int) -> dict[str, str | float]:
    with product.running():
        pass  # fills the course's cache, as loading without one would swell the idle figure
    with product.running() as server:
        visit = await _record_visit(server)
        idle_mb, over = server.memory_mb(), Event()
        sampling = asyncio.create_task(asyncio.to_thread(_peaks, server, over))
        visitors, began = [Visitor(server) for _ in range(students)], time.perf_counter()
        try:
            await asyncio.gather(*(visitor.visit(visit) for visitor in visitors))
            ms = ms_since(began)
        finally:
            over.set()
            for visitor in visitors:
                visitor.close()
        peak_mb, threads = await sampling
    return {
        "Requests in each": len(visit),
        "Until the last has every file, ms": ms,
        "Memory when idle, MB": idle_mb,
        "Peak memory, MB": peak_mb,
        "Peak over idle": f"{peak_mb / idle_mb:.2f}×",
        "Most threads": threads,
    }


async def _record_visit(server: Server) -> Sequence[Request]:
    async with (
        Recorder(server).open() as recorder,
        chromium() as browser,
        await browser.new_page() as page,
        recorder.recording() as recording,
    ):
        await browsing.visit_and_scroll(page, recorder.url)
    return recording.requests


def _peaks(server: Server, over: Event) -> tuple[float, int]:
    memory, threads = 0, 0
    while not over.wait(SAMPLE_SECONDS):
        memory = max(memory, server.process.memory_info().rss)
        threads = max(threads, server.process.num_threads())
    return memory / 1e6, threads
