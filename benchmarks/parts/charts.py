"""Declared charts with thousands of points or draws, and the histogram beside Dash's."""

from contextlib import ExitStack
from dataclasses import replace
from statistics import median
from typing import NamedTuple

from playwright.async_api import Browser

from benchmarks import gestures
from benchmarks.bench import Bench
from benchmarks.browser import chromium, first_chart_ms, settled, tab
from benchmarks.contenders import Contender, dash, ours
from benchmarks.network import Wifi
from benchmarks.report import Row, Table
from benchmarks.servers import Product, Server

ROUNDS = 3
HISTOGRAM, DASH = "Histogram, 10,000 draws", "The histogram in Dash"

# In each, keys move the first slider and the drag moves the second. Both change the whole series.
CHARTS = {
    "Scatter, 5,000 points": """name: scatter
noise = 1 from 0.1 to 2 step 0.01
slope = 0.5 from -1 to 1 step 0.01
xs = rnorm(5000)
x from -4 to 4
points: xs, slope * xs + rnorm(5000, 0, noise) "Data"
curve: slope * x "Mean"
curve: slope * x + 2 * noise "Two sd above"
vertical: from -6 to 6
""",
    HISTOGRAM: """name: histogram
sd = 1.5 from 0.5 to 2 step 0.01
mean = 0 from -2 to 2 step 0.02
x from -6 to 6
histogram 60: rnorm(10000, mean, sd) "Draws"
curve: dnorm(x, mean, sd) "Density"
vertical: from 0 to 0.9
""",
    "Contour, five levels": """name: contour
tau = 1 from 0.2 to 2 step 0.01
sigma = 0.5 from 0.2 to 2 step 0.01
xs = [-1, 0, 1, 2]
ys = [-0.8, 0.3, 0.9, 2.1]
a from -2.5 to 2.5
b from -2.5 to 2.5
contour: dnorm(a, 0, tau) * dnorm(b, 0, tau) * prod(dnorm(ys, a + b * xs, sigma)) "Posterior"
""",
}


class Figures(NamedTuple):
    key_ms: float
    updates_a_second: float
    server_ms: float
    traffic_kb: float


async def measure(bench: Bench) -> list[Table]:
    course = bench.folder()
    fences = "".join(f"```chart\n{source}```\n\n" for source in CHARTS.values())
    (course / "charts.md").write_text(f"# Charts\n\n## Charts\n\n{fences}")
    product = Product(course, bench.folder(), bench.scratch / "cache")
    field = {
        title: ours(product, f"/explore/{source.split()[1]}") for title, source in CHARTS.items()
    }
    field[DASH] = dash(bench.peers, "dash_histogram")
    samples: dict[str, list[Figures]] = {title: [] for title in field}
    with ExitStack() as stack:
        our_server = stack.enter_context(product.running())
        dash_server = stack.enter_context(field[DASH].program.running())
        async with chromium() as browser:
            for _ in range(ROUNDS):
                for title, contender in field.items():
                    server = dash_server if title == DASH else our_server
                    two_sliders = replace(contender, pressed=0, dragged=1)
                    samples[title].append(await _over_wifi(browser, two_sliders, server))
    figures = {
        title: Figures(*map(median, zip(*own, strict=True))) for title, own in samples.items()
    }
    headings = ["Key to paint, ms", "Drag, updates a second", "Its server CPU, ms", "Its kB"]
    rows: list[Row] = [[title, *own] for title, own in figures.items()]
    return [Table(["Chart at 40 ms", *headings], rows)]


async def _over_wifi(browser: Browser, contender: Contender, server: Server) -> Figures:
    async with (
        Wifi(server).open() as wifi,
        tab(browser, wifi.url + contender.program.first_page) as page,
    ):
        await first_chart_ms(page)
        await settled(page, 200)
        key_ms = median(await gestures.press_arrows(page, contender))
        await gestures.grab(page, contender)
        cpu, carried = server.cpu_ms(), wifi.up.carried + wifi.down.carried
        drag = await gestures.drag(page, contender)
        traffic = wifi.up.carried + wifi.down.carried - carried
        return Figures(key_ms, drag.updates_a_second, server.cpu_ms() - cpu, traffic / 1000)
