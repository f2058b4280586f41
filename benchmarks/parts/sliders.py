"""The Beta explorer in Chromium, beside the peers: loading it, pressing keys and dragging."""

from collections import defaultdict
from contextlib import ExitStack
from statistics import median

from playwright.async_api import Browser

from benchmarks import gestures
from benchmarks.bench import Bench
from benchmarks.browser import chromium, first_chart_ms, settled, tab
from benchmarks.contenders import DASH_PATCH, DASH_WEBSOCKET, OURS, Contender, contenders
from benchmarks.network import Wifi
from benchmarks.report import Row, Table, at_least, figure, times, verdict
from benchmarks.servers import Server

ROUNDS = 5
FRAME_MS = 1000 / 60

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
    return [_targets(figures), Table(["In the browser", *figures], rows)]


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


def _targets(figures: Figures) -> Table:
    ours = figures[OURS]
    peers = [name for name in figures if name != OURS]

    def lower(what: str, among: list[str], must: float, aim: float) -> Row:
        best = min(among, key=lambda name: figures[name][what])
        ratio = figures[best][what] / ours[what]
        theirs = f"{figure(figures[best][what])} ({best})"
        return [what, ours[what], theirs, times(ratio), at_least(ratio, must), at_least(ratio, aim)]

    smoothest = max(peers, key=lambda name: figures[name][DRAG])
    return Table(
        ["Target in the browser", OURS, "Best peer", "Better by", "Must reach", "Aim"],
        [
            lower(KEY_WIFI, peers, 2, 3),
            [*lower(KEY_LOCAL, peers, 1, 1)[:-1], verdict("a frame", ours[KEY_LOCAL] <= FRAME_MS)],
            [
                DRAG,
                ours[DRAG],
                f"{figure(figures[smoothest][DRAG])} ({smoothest})",
                "",
                *(verdict(str(rate), ours[DRAG] >= rate) for rate in (45, 55)),
            ],
            lower(LOAD, peers, 3, 5),
            lower(LOAD_KB, peers, 3.5, 5),
            lower(MEMORY, [DASH_PATCH, DASH_WEBSOCKET], 1, 2),
        ],
    )
