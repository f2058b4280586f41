"""The Beta explorer in Chromium, beside the peers: loading it, pressing keys and dragging."""

from collections import defaultdict
from contextlib import ExitStack
from statistics import median

from playwright.async_api import Browser

from benchmarks import gestures
from benchmarks.bench import Bench
from benchmarks.browser import chromium, first_chart_ms, settled, tab
from benchmarks.contenders import OURS, Contender, contenders
from benchmarks.network import Wifi
from benchmarks.report import Row, Table, figure, times
from benchmarks.servers import Server

ROUNDS = 5

KEY_WIFI = "Key to paint at 40 ms, ms"
KEY_LOCAL = "Key to paint, local, ms"
DRAG = "Drag at 40 ms, updates a second"
LAG = "Last move of the drag to last paint, ms"
DRAG_CPU = "Server CPU for the drag, ms"
DRAG_KB = "Traffic for the drag, both ways, kB"
LOAD = "Cold load to first chart, ms"
LOAD_KB = "Cold load, kB"
MEMORY = "Memory with one tab, MB"
MEASURES = (KEY_WIFI, KEY_LOCAL, DRAG, LAG, DRAG_CPU, DRAG_KB, LOAD, LOAD_KB, MEMORY)

Samples = dict[str, list[float]]
Figures = dict[str, dict[str, float]]  # by contender, then by measure


async def measure(bench: Bench) -> list[Table]:
    field = contenders(await bench.started_before(), bench.peers)
    samples: dict[str, Samples] = {each.name: defaultdict(list) for each in field}
    with ExitStack() as stack:
        servers = [stack.enter_context(each.program.running()) for each in field]
        async with chromium() as browser:
            for round_ in range(ROUNDS):
                for contender, server in zip(field, servers, strict=True):
                    if contender.close or round_ == 0:
                        await _locally(browser, contender, server, samples[contender.name])
                        await _over_wifi(browser, contender, server, samples[contender.name])
    figures = {name: {what: median(own[what]) for what in own} for name, own in samples.items()}
    rows: list[Row] = [[what, *(own[what] for own in figures.values())] for what in MEASURES]
    return [_leads(figures), Table(["In the browser", *figures], rows)]


async def _locally(browser: Browser, contender: Contender, server: Server, into: Samples) -> None:
    async with tab(browser, server.url + contender.program.first_page) as page:
        await first_chart_ms(page)
        await settled(page, 200)
        into[KEY_LOCAL] += await gestures.press_arrows(page, contender)
        into[MEMORY].append(server.memory_mb())


async def _over_wifi(browser: Browser, contender: Contender, server: Server, into: Samples) -> None:
    async with (
        Wifi(server).open() as wifi,
        tab(browser, wifi.url + contender.program.first_page) as page,
    ):
        into[LOAD].append(await first_chart_ms(page))
        into[LOAD_KB].append(wifi.down.carried / 1000)
        await settled(page, 200)
        into[KEY_WIFI] += await gestures.press_arrows(page, contender)
        await gestures.grab(page, contender)
        cpu, carried = server.cpu_ms(), wifi.up.carried + wifi.down.carried
        drag = await gestures.drag(page, contender)
        into[DRAG].append(drag.updates_a_second)
        into[LAG].append(drag.lag_ms)
        into[DRAG_CPU].append(server.cpu_ms() - cpu)
        into[DRAG_KB].append((wifi.up.carried + wifi.down.carried - carried) / 1000)


def _leads(figures: Figures) -> Table:
    ours = figures[OURS]
    rows: list[Row] = []
    for what in (KEY_WIFI, KEY_LOCAL, LOAD, LOAD_KB):
        theirs, best = min((own[what], name) for name, own in figures.items() if name != OURS)
        rows.append([what, ours[what], f"{figure(theirs)} ({best})", times(theirs / ours[what])])
    return Table(["Beside the best peer", OURS, "Best peer", "Better by"], rows)
