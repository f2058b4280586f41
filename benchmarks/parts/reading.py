"""A long lecture in Chromium, over wifi: when it can be read, and when its charts are drawn."""

import re
from pathlib import Path
from statistics import median

from playwright.async_api import Browser

from benchmarks.bench import Bench
from benchmarks.browser import chromium, settled, tab
from benchmarks.courses import distinct
from benchmarks.network import Wifi
from benchmarks.report import Row, Table
from benchmarks.servers import Product, Server
from studyguide.settings import BUNDLED_COURSE

ROUNDS = 3
LECTURE = "07-intervals.md"
MEASURES = (
    "Charts in the lecture",
    "First words painted, ms",
    "Charts drawn before any scrolling",
    "Loaded before any scrolling, kB",
    "A jump to the last chart, until it is painted, ms",
    "Then a jump to the middle one, ms",
)
FIRST_WORDS = """new Promise((resolve) => new PerformanceObserver((seen) => {
  for (const { startTime } of seen.getEntriesByName("first-contentful-paint")) resolve(startTime);
}).observe({ type: "paint", buffered: true }))"""
JUMP = """async (chart) => {
  const [seen, began] = [probe.paints.length, performance.now()];
  chart.closest("details")?.setAttribute("open", ""); // it may be the answer to a prediction
  chart.scrollIntoView({ behavior: "instant" });
  return (await probe.next(seen)) - began;
}"""


async def measure(bench: Bench) -> list[Table]:
    folder = _write_course(bench.folder() / "reading")
    with Product(folder, bench.folder(), bench.folder()).running() as server:
        async with chromium() as browser:
            turns = [
                [await _read(browser, server, slug) for slug in ("intervals", "tenfold")]
                for _ in range(ROUNDS)
            ]
    columns = [map(median, zip(*own, strict=True)) for own in zip(*turns, strict=True)]
    rows: list[Row] = list(zip(MEASURES, *columns, strict=True))
    return [Table(["Reading at 10 Mbit/s", "The longest lecture", "Ten of it in one"], rows)]


async def _read(browser: Browser, server: Server, slug: str) -> list[float]:
    async with Wifi(server).open() as wifi, tab(browser, f"{wifi.url}/lectures/{slug}") as page:
        first_words = await page.evaluate(FIRST_WORDS)
        await page.wait_for_load_state("load")
        charts = await page.locator("form.explorer").all()
        drawn = await page.locator("form.explorer:has(.main-svg)").count()
        figures = [len(charts), first_words, drawn, wifi.down.carried / 1000]
        for chart in (charts[-1], charts[(len(charts) - 1) // 2]):
            figures.append(await chart.evaluate(JUMP))
            await settled(page, 300)
        return figures


def _write_course(folder: Path) -> Path:
    folder.mkdir()
    for file in BUNDLED_COURSE.glob("*.md"):
        (folder / file.name).write_text(file.read_text())
    cards = re.sub(r"\A---.*?\n---\n", "", (BUNDLED_COURSE / LECTURE).read_text(), flags=re.DOTALL)
    unnamed = re.sub(r"^(## .*?) \{.*\}$", r"\1", cards, flags=re.MULTILINE)
    (folder / "tenfold.md").write_text("\n".join(distinct(unnamed, n) for n in range(1, 11)))
    return folder
