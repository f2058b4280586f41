"""Chromium does each thing once, and its requests become the script for a hall of students."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial

from playwright.async_api import Browser, Page

from benchmarks import browsing, gestures
from benchmarks.browser import chromium, first_chart_ms, settled, tab
from benchmarks.client import Client
from benchmarks.contenders import EXPLORER, Contender, ours
from benchmarks.network import Wifi
from benchmarks.recording import Recorder, Request
from benchmarks.servers import Product, Server
from benchmarks.studying import LECTURES, deck_of

DRAG_MOVES = 60  # a second's worth

Requests = Sequence[Request]


@dataclass(frozen=True)
class Rehearsal:
    deck: Sequence[str]  # the flashcards' ids
    first_visit: Requests
    home: Requests
    lectures: Sequence[Requests]
    drag: Requests
    # These pages are each student's own, so only their files are replayed.
    round_files: Requests
    problem_files: Requests
    search_files: Requests
    exam_files: Requests


async def rehearse(product: Product) -> Rehearsal:
    with product.running() as server:
        with closing(Client(server)) as client:
            deck = await deck_of(client)
        async with chromium() as browser:
            drag = await _drag(browser, server, ours(product, EXPLORER))
            (first_visit, home, *lectures), files = await asyncio.gather(
                _reading(browser, server),
                asyncio.gather(
                    _files(browser, server, browsing.start_review),
                    _files(browser, server, browsing.answer),
                    _files(browser, server, browsing.search),
                    _files(browser, server, browsing.sit_exam),
                ),
            )
    return Rehearsal(deck, first_visit, home, lectures, drag, *files)


async def _reading(browser: Browser, server: Server) -> list[Requests]:
    recordings: list[Requests] = []
    async with Recorder(server).open() as recorder, await browser.new_page() as page:
        steps: list[Callable[[], Awaitable[object]]] = [
            partial(browsing.visit_and_scroll, page, recorder.url),
            partial(page.goto, recorder.url),
            *(partial(page.goto, f"{recorder.url}/lectures/{slug}") for slug in LECTURES),
        ]
        for step in steps:
            async with recorder.recording() as recording:
                await step()
            recordings.append(recording.requests)
    return recordings


async def _files(
    browser: Browser, server: Server, activity: Callable[[Page, str], Awaitable[None]]
) -> Requests:
    """All that it needs from an empty cache. A student fetches those that they lack."""
    async with (
        Recorder(server).open() as recorder,
        await browser.new_page() as page,
        recorder.recording() as recording,
    ):
        await activity(page, recorder.url)
    return list({each.path: each for each in recording.requests if each.is_file}.values())


async def _drag(browser: Browser, server: Server, explorer: Contender) -> Requests:
    """Over wifi, since how far the page looks ahead depends on the delay."""
    async with (
        Recorder(server).open() as recorder,
        Wifi(recorder).open() as wifi,
        tab(browser, wifi.url + EXPLORER) as page,
    ):
        await first_chart_ms(page)
        await settled(page, 200)
        async with recorder.recording(0.2) as recording:
            await gestures.grab(page, explorer)
            await gestures.drag(page, explorer, DRAG_MOVES)
    return [request for request in recording.requests if request.path.startswith("/api/")]
