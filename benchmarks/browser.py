"""Chromium, and tabs that know when their chart was painted."""

import asyncio
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from playwright.async_api import Browser, Page, async_playwright

from benchmarks.servers import HOST

# A new window loads pages of its own, such as the address bar, which would compete with ours.
OPENING_SECONDS = 1
FLAGS = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {HOST}",
)


@asynccontextmanager
async def chromium() -> AsyncIterator[Browser]:
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=FLAGS
        ) as browser,
    ):
        yield browser


@asynccontextmanager
async def tab(browser: Browser, url: str) -> AsyncIterator[Page]:
    """With an empty cache, and only just beginning to load."""
    async with await browser.new_page(viewport={"width": 1280, "height": 1000}) as page:
        await page.add_init_script(path=Path(__file__).with_name("probe.js"))
        await asyncio.sleep(OPENING_SECONDS)
        await page.goto(url, wait_until="commit")
        yield page


async def first_chart_ms(page: Page) -> float:
    return float(await page.evaluate("probe.next(0)"))


async def settled(page: Page, quiet_ms: int) -> str:
    """The chart's paths, once they have stopped changing."""
    return str(await page.evaluate("ms => probe.settle(ms)", quiet_ms))
