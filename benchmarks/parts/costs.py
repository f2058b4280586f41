"""The server's CPU for what students do most, with Chromium making the requests."""

import asyncio
import re
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, closing
from functools import partial
from statistics import median
from typing import NamedTuple

from playwright.async_api import Browser, Page

from benchmarks import browsing, floor
from benchmarks.bench import Bench
from benchmarks.browser import chromium
from benchmarks.client import Client
from benchmarks.histories import give_histories
from benchmarks.recording import QUIET_SECONDS, Recorder
from benchmarks.report import Row, Table
from benchmarks.servers import Product, Server
from benchmarks.studying import PROBLEMS, stored

TURNS, QUICK_TURNS = 15, 2  # many, since one poll of the course folder costs as much as a page
IDLE_SECONDS = 3
IN_A_ROW, PAUSE_SECONDS = 8, 0.15  # for grades, and for the floor's requests
DAYS, REVIEWS, PROBLEMS_TRIED = 30, 600, 40
PAGES = ("/", "/today", "/progress")

FLOOR, GRADE, MARKING = "The floor", "A grade and the next flashcard", "Marking an answer"
VISIT, WITH_CHART = "A first visit to a lecture", "The same, scrolling to a chart"
MEASURES = (FLOOR, VISIT, WITH_CHART, GRADE, *(f"`{path}`" for path in PAGES), MARKING)

Action = Callable[[], Awaitable[object]]


class Cost(NamedTuple):
    cpu_ms: float
    requests: float
    kb: float


class Meter:
    """What one server spends on each action, less what it would have spent idle."""

    def __init__(self, server: Server, recorder: Recorder, acting: asyncio.Lock) -> None:
        self.server, self.url = server, recorder.url
        self.samples: dict[str, list[Cost]] = defaultdict(list)
        self._recorder = recorder
        self._acting = acting  # servers take turns to work, and share the wait for quiet
        self._idle_ms_a_second = 0.0

    async def calibrate(self) -> None:
        await asyncio.sleep(1)  # closing the last tab's connections is not idleness
        began, cpu = time.monotonic(), self.server.cpu_ms()
        await asyncio.sleep(IDLE_SECONDS)
        self._idle_ms_a_second = (self.server.cpu_ms() - cpu) / (time.monotonic() - began)

    async def cost(self, action: Action, quiet_seconds: float = QUIET_SECONDS) -> Cost:
        async with self._recorder.recording(quiet_seconds) as recording, self._acting:
            began, cpu = time.monotonic(), self.server.cpu_ms()
            await action()
        spent = self.server.cpu_ms() - cpu - self._idle_ms_a_second * (time.monotonic() - began)
        return Cost(spent, len(recording.requests), recording.received / 1000)

    async def cost_of_each(self, action: Action) -> Cost:
        """The mean of several in a row, so that work which is put off or batched counts too."""

        async def in_a_row() -> None:
            for _ in range(IN_A_ROW):
                await asyncio.gather(action(), asyncio.sleep(PAUSE_SECONDS))

        return Cost(*(total / IN_A_ROW for total in await self.cost(in_a_row, 0.5)))


async def measure(bench: Bench) -> list[Table]:
    versions, turns = bench.versions(), QUICK_TURNS if bench.quick else TURNS
    programs = [floor.program(bench.folder()), *(each.program() for each in versions.values())]
    async with AsyncExitStack() as stack:
        acting, meters = asyncio.Lock(), []
        for program in programs:
            server = stack.enter_context(program.running())
            meters.append(
                Meter(server, await stack.enter_async_context(Recorder(server).open()), acting)
            )
        floor_meter, *ours = meters
        browser = await stack.enter_async_context(chromium())
        await asyncio.gather(*(_first_visit(browser, meter) for meter in ours))  # fills caches
        await asyncio.gather(*(meter.calibrate() for meter in meters))
        for meter in ours:
            meter.samples.clear()
        for _ in range(turns):
            await asyncio.gather(*(_first_visit(browser, meter) for meter in ours))
        studying = map(partial(_study, browser, turns), ours, versions.values())
        await asyncio.gather(_ask_floor(browser, turns, floor_meter), *studying)
    return [_table(floor_meter, *ours)]


async def _first_visit(browser: Browser, meter: Meter) -> None:
    async with await browser.new_page() as page:
        visit = await meter.cost(partial(browsing.first_visit, page, meter.url))
        chart = await meter.cost(partial(browsing.scroll_to_chart, page), 0.5)
    meter.samples[VISIT].append(visit)
    meter.samples[WITH_CHART].append(Cost(*map(sum, zip(visit, chart, strict=True))))


async def _ask_floor(browser: Browser, turns: int, meter: Meter) -> None:
    async with await browser.new_page() as page:
        await page.goto(meter.url)
        post = partial(page.evaluate, "fetch('/', { method: 'POST' }).then((got) => got.text())")
        await meter.cost_of_each(post)
        for _ in range(turns):
            meter.samples[FLOOR].append(await meter.cost_of_each(post))
            await asyncio.sleep(4 * QUIET_SECONDS)  # spread over the same time as the others


async def _study(browser: Browser, turns: int, meter: Meter, product: Product) -> None:
    """A round of flashcards is open in one tab, and a grade comes before each page in the other."""
    async with await browser.new_context() as context:
        round_, page = await context.new_page(), await context.new_page()
        await page.goto(meter.url)
        with closing(Client(meter.server)) as client:
            client.cookies = {each["name"]: each["value"] for each in await context.cookies()}
            await _give_history(product, client)
            await browsing.start_review(round_, meter.url)
            for path in PAGES:  # fills the browser's cache
                await page.goto(meter.url + path)
            await meter.cost(partial(browsing.answer, page, meter.url))
            for turn in range(turns):
                await _turn(meter, round_, page, turn)
            grades = (await stored(client)).grades - REVIEWS
    if grades != turns * (IN_A_ROW + len(PAGES)):
        raise RuntimeError(f"The server has {grades} grades, which is not as many as were given.")


async def _give_history(product: Product, client: Client) -> None:
    listed = re.findall(r'href="/practice/([\w-]+)', (await client.get("/practice")).text)
    tried = list(dict.fromkeys(listed))[:PROBLEMS_TRIED]
    give_histories(product, list(client.cookies.values()), DAYS, REVIEWS, tried)


async def _turn(meter: Meter, round_: Page, page: Page, turn: int) -> None:
    grade = partial(browsing.grade, round_)
    meter.samples[GRADE].append(await meter.cost_of_each(grade))
    for path in PAGES:
        await meter.cost(grade, 0.1)
        meter.samples[f"`{path}`"].append(await meter.cost(partial(page.goto, meter.url + path)))
    problem = f"{meter.url}/practice/{PROBLEMS[turn % len(PROBLEMS)]}"
    await meter.cost(partial(browsing.type_answer, page, problem))
    meter.samples[MARKING].append(await meter.cost(partial(browsing.check_answer, page), 0.2))


def _table(floor_meter: Meter, ours: Meter, baseline: Meter | None = None) -> Table:
    def typical(meter: Meter, what: str) -> Cost:
        samples = (floor_meter if what == FLOOR else meter).samples[what]
        return Cost(*map(median, zip(*samples, strict=True)))

    floor_ms = typical(ours, FLOOR).cpu_ms
    rows: list[Row] = []
    for what in MEASURES:
        cost = typical(ours, what)
        row: Row = [what, cost.cpu_ms, cost.cpu_ms / floor_ms, round(cost.requests), cost.kb]
        if baseline:
            theirs = typical(baseline, what).cpu_ms
            row = [*row, theirs, theirs / floor_ms, f"{cost.cpu_ms / theirs:.0%}"]
        rows.append(row)
    headings = ["Server CPU for", "ms", "Floors", "Requests", "kB"]
    if baseline:
        headings += ["Baseline, ms", "Its floors", "Share of baseline"]
    return Table(headings, rows)
