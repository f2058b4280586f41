"""The Beta explorer in the product and in each peer: its command, and where its sliders are."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from benchmarks.servers import HOST, Product, Program

APPS = Path(__file__).with_name("peers")
OURS, DASH_PATCH, DASH_WEBSOCKET = "studyguide", "Dash, Patch", "Dash, WebSocket"
EXPLORER = "/explore/beta-posterior?a=2&b=2&n=200&m=100"  # as the peers start
NATIVE, ARIA = "input[type=range]", "[role=slider]"


@dataclass(frozen=True)
class Contender:
    name: str
    program: Program
    # Selectors. Each matches once in every slider; the sliders are a, b, N and m, in that order.
    keys: str
    thumb: str
    track: str
    close: bool  # whether it comes near enough to first place to be worth timing repeatedly
    # The places, among the sliders, of the one that keys move and the one that is dragged.
    pressed: int = 2
    dragged: int = 3


def ours(product: Product, page: str) -> Contender:
    return Contender(OURS, product.program(page), NATIVE, NATIVE, NATIVE, close=True)


def dash(peers: Path, module: str) -> Contender:
    program = _peer(peers, f"gunicorn {module}:server -b {HOST}:{{port}} --threads 4")
    return Contender(DASH_PATCH, program, ARIA, ARIA, ".dash-slider-track", close=True)


def _peer(peers: Path, command: str, **environment: str) -> Program:
    name, *arguments = command.split()
    return Program([peers / "bin" / name, *arguments], "/", environment, APPS)


def contenders(product: Product, peers: Path) -> list[Contender]:
    peer = partial(_peer, peers)
    websocket = peer(
        f"uvicorn dash_app:server --host {HOST} --port {{port}} --log-level warning",
        DASH_TRANSPORT="websocket",
    )
    marimo = peer(
        f"marimo run marimo_app.py --host {HOST} --port {{port}} --headless",
        MARIMO_SKIP_UPDATE_CHECK="1",
    )
    streamlit = peer(
        f"streamlit run streamlit_app.py --server.address {HOST} --server.port {{port}} "
        "--server.headless true --browser.gatherUsageStats false --server.fileWatcherType none"
    )
    shiny = peer(f"shiny run shiny_app.py --host {HOST} --port {{port}} --no-dev-mode")
    rail = "[data-testid=stSlider] [role=group] > [data-orientation]"
    return [
        ours(product, EXPLORER),
        dash(peers, "dash_app"),
        Contender(DASH_WEBSOCKET, websocket, ARIA, ARIA, ".dash-slider-track", close=True),
        Contender("marimo", marimo, ARIA, ARIA, "[data-testid=track]", close=False),
        Contender("Streamlit", streamlit, NATIVE, f"{rail} > [data-rac]", rail, close=False),
        Contender("Shiny", shiny, ".irs-line", ".irs-handle", ".irs-line", close=False),
    ]
