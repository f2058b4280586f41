"""One student's slider, while the same process works on someone else's slow request."""

import asyncio
import secrets
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import count
from random import Random
from statistics import median

from benchmarks.bench import Bench
from benchmarks.client import Client, Reply, instructor
from benchmarks.courses import distinct
from benchmarks.histories import give_histories
from benchmarks.report import Row, Table, percentile
from benchmarks.slider_requests import any_state, slide
from benchmarks.studying import PROBLEMS, Paper

CLASS_SIZE, REVIEWS_EACH = 1000, 50
SECONDS = 3
FRAME_SECONDS = 1 / 60


async def measure(bench: Bench) -> list[Table]:
    product = bench.product(10)
    whole_course = "\n".join(file.read_text() for file in sorted(product.course.glob("*.md")))
    copies = count(1000)
    with product.running() as server, closing(Client(server)) as student:
        tokens = [secrets.token_hex(16) for _ in range(CLASS_SIZE)]
        give_histories(product, tokens, days=2, reviews=REVIEWS_EACH, problems=PROBLEMS)
        with closing(await instructor(product, server)) as other:
            huge = [{"text": distinct(whole_course, next(copies))} for _ in range(2 * SECONDS)]
            slow: dict[str, Callable[[], Awaitable[Reply]]] = {
                f"Previews of a {len(whole_course) // 1000} kB lecture, all new": lambda: (
                    other.post("/instructor/preview/huge.md", huge.pop())
                ),
                "The class view, of 1,000 students": lambda: other.get("/instructor/class"),
                "A mock exam, set and handed in": partial(_sit, Paper(other)),
                "Binomial tables for N = 10,000": lambda: other.get(
                    "/explore/binomial?n=10000&mu=0.5"
                ),
            }
            quiet = await _slide_until(student, asyncio.create_task(asyncio.sleep(SECONDS)))
            rows = [["Nothing", "", *quiet]]
            for what, ask in slow.items():
                asking = asyncio.create_task(_keep_asking(ask))
                figures = await _slide_until(student, asking)
                rows.append([what, asking.result(), *figures])
    headings = ["A slider's reply during", "That request, ms", "Slider p50, ms", "p99, ms"]
    return [Table([*headings, "Slowest, ms"], rows)]


async def _sit(paper: Paper) -> Reply:
    started, marks = await paper.start(), await paper.hand_in()
    return replace(marks, ms=started.ms + marks.ms)


async def _keep_asking(ask: Callable[[], Awaitable[Reply]]) -> float:
    end, ms = time.monotonic() + SECONDS, []
    while time.monotonic() < end:
        ms.append((await ask()).ms)
    return median(ms)


async def _slide_until(client: Client, other: asyncio.Task[object]) -> Row:
    random, ms = Random(time.monotonic()), []
    while not other.done():
        ms.append((await slide(client, any_state(random))).ms)
        await asyncio.sleep(FRAME_SECONDS)
    return [percentile(ms, 50), percentile(ms, 99), max(ms)]
