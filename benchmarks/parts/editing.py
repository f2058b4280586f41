"""From saving a file to seeing the change, beside MkDocs Material on the same 10× course."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.bench import Bench
from benchmarks.browser import chromium
from benchmarks.client import Client, RefusedError
from benchmarks.report import Row, Table, times
from benchmarks.servers import HOST, Product, Program, ms_since

EDITED, PAGE = "07-intervals.md", "/lectures/intervals"  # the longest lecture
EDITS, MKDOCS_EDITS = 5, 3
PATIENCE_SECONDS = 120
MKDOCS = """\
site_name: Course
docs_dir: {course}
theme: {{name: material, font: false}}
markdown_extensions: [admonition, attr_list, def_list, pymdownx.superfences, pymdownx.arithmatex]
"""


async def measure(bench: Bench) -> list[Table]:
    ours = {size: await _in_our_page(bench.editable_product(size)) for size in (1, 10)}
    theirs = await _in_mkdocs_reply(bench)
    ratio = theirs / ours[10]
    rows: list[Row] = [
        ["Bundled course", ours[1], "", ""],
        ["10× course", ours[10], theirs, times(ratio)],
    ]
    headings = ["An edit shows in", "studyguide, ms", "MkDocs Material, ms"]
    return [Table([*headings, "Better by"], rows)]


async def _in_our_page(product: Product) -> float:
    with product.running() as server:
        async with chromium() as browser, await browser.new_page() as page:
            await page.goto(server.url + PAGE, wait_until="networkidle")
            shows = "words => document.querySelector('main').textContent.includes(words)"

            async def seen(words: str) -> None:
                await page.wait_for_function(shows, arg=words)

            return await _median_wait(product.course, EDITS, seen)


async def _in_mkdocs_reply(bench: Bench) -> float:
    """Only until its server has the new page: its time in the browser is left out."""
    course, folder = bench.editable_product(10).course, bench.folder()
    (folder / "mkdocs.yml").write_text(MKDOCS.format(course=course))
    command = (bench.peers / "bin/mkdocs", "serve", "--livereload", "-a", f"{HOST}:{{port}}")
    page = f"/{Path(EDITED).stem}/"
    with Program(command, page, {}, folder).running() as server, closing(Client(server)) as client:
        return await _median_wait(course, MKDOCS_EDITS, partial(_poll, client, page))


async def _poll(client: Client, page: str, words: str) -> None:
    while True:
        with closing(client), suppress(RefusedError):  # it has no page while it rebuilds
            if words in (await client.get(page)).text:
                return
        await asyncio.sleep(0.02)


async def _median_wait(course: Path, edits: int, seen: Callable[[str], Awaitable[None]]) -> float:
    file, waits = course / EDITED, []
    text = file.read_text()
    for edit in range(edits):
        await asyncio.sleep(0.5)
        words, began = f"Edit number {edit}", time.perf_counter()
        file.write_text(f"{text}\n{words} adds $x^{edit}$.\n")
        await asyncio.wait_for(seen(words), PATIENCE_SECONDS)
        waits.append(ms_since(began))
    return median(waits)
