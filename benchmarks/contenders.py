"""The Beta explorer in the product and in each peer: its command, and where its sliders are."""

from dataclasses import dataclass
from pathlib import Path

from benchmarks.servers import HOST, Product, Program

APPS = Path(__file__).with_name("peers")
OURS, DASH_PATCH, DASH_WEBSOCKET = "studyguide", "Dash, Patch", "Dash, WebSocket"
EXPLORER = "/explore/beta-posterior?a=2&b=2&n=200&m=100"  # as the peers start


@dataclass(frozen=True)
class Contender:
    name: str
    program: Program
    # Selectors. Each matches once in every slider; the sliders are a, b, N and m, in that order.
    keys: str
    thumb: str
    track: str
    close: bool  # whether it comes near enough to first place to be worth timing repeatedly


def contenders(product: Product, peers: Path) -> list[Contender]:
    def peer(command: str, **environment: str) -> Program:
        name, *arguments = command.split()
        return Program([peers / "bin" / name, *arguments], "/", environment, APPS)

    patch = peer(f"gunicorn dash_app:server -b {HOST}:{{port}} --threads 4")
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
    native, aria = "input[type=range]", "[role=slider]"
    rail = "[data-testid=stSlider] [role=group] > [data-orientation]"
    return [
        Contender(OURS, product.program(EXPLORER), native, native, native, close=True),
        Contender(DASH_PATCH, patch, aria, aria, ".dash-slider-track", close=True),
        Contender(DASH_WEBSOCKET, websocket, aria, aria, ".dash-slider-track", close=True),
        Contender("marimo", marimo, aria, aria, "[data-testid=track]", close=False),
        Contender("Streamlit", streamlit, native, f"{rail} > [data-rac]", rail, close=False),
        Contender("Shiny", shiny, ".irs-line", ".irs-handle", ".irs-line", close=False),
    ]
