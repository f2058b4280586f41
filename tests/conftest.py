import os
import shutil
from contextlib import ExitStack
from itertools import count
from random import Random

import hypothesis
import pytest
from playwright.sync_api import expect, sync_playwright
from starlette.testclient import TestClient

from studyguide.course.folder.config import course_id
from studyguide.settings import BUNDLED_COURSE, Settings
from studyguide.web.app import create_app
from studyguide.web.site import wall_clock
from tests.servers import Server

pytest_plugins = ["tests.databases"]

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")
expect.set_options(timeout=15_000)  # patience for a busy machine

QUIET_CHROMIUM = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
]
# Names for loopback that, unlike localhost, a browser does not trust.
MADE_UP_NAMES = ["--host-resolver-rules=MAP *.test 127.0.0.1", "--no-proxy-server"]


@pytest.fixture(scope="session", autouse=True)
def cache(tmp_path_factory):
    """Keeps tests, and the servers they start, out of the user's own folders and settings."""
    folder = tmp_path_factory.mktemp("cache")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(folder))
        for name in [name for name in os.environ if name.startswith("STUDYGUIDE_")]:
            patch.delenv(name)
        yield folder / "studyguide"


@pytest.fixture
def write_course(tmp_path):
    def write(files, name="course"):
        folder = tmp_path / name
        folder.mkdir(exist_ok=True)
        for path, content in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(content.encode() if isinstance(content, str) else content)
        return folder

    return write


@pytest.fixture
def make_client(tmp_path, cache):
    """Clients of one test share a data folder per course, as restarts of one server would."""
    seeds = count()
    with ExitStack() as stack:

        def make(folder=None, now=None, **settings):
            folder = folder or BUNDLED_COURSE
            name = course_id(folder)
            usual = {"course_id": name, "data": tmp_path / "data" / name, "cache": cache}
            app = create_app(
                Settings(folder=folder, **usual | settings), now or wall_clock, Random(next(seeds))
            )
            client = TestClient(
                app,
                base_url="http://localhost",
                client=("127.0.0.1", 50000),
                headers={"Accept": "text/html,*/*"},
            )
            return stack.enter_context(client)

        yield make


@pytest.fixture
def client(make_client):
    return make_client()


@pytest.fixture
def serve(tmp_path):
    with ExitStack() as stack:

        def start(folder=None, *arguments):
            server = Server(folder, tmp_path / "data", arguments)
            stack.callback(server.kill)
            return server.start()

        yield start


@pytest.fixture(scope="session")
def bundled_server(tmp_path_factory, cache):
    server = Server(None, tmp_path_factory.mktemp("bundled") / "data")
    try:
        yield server.start()
    finally:
        server.kill()


@pytest.fixture(scope="module")
def browser():
    # Per module: Playwright's event loop, while it runs, stops other tests from starting one.
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=[*QUIET_CHROMIUM, *MADE_UP_NAMES]
        )


@pytest.fixture
def new_page(browser):
    """A new visitor's tab. An uncaught exception or a breach of the CSP in it fails the test."""
    faults = []

    def note_breach(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    with ExitStack() as stack:

        def open_page(width=1280, height=844, **options):
            context = browser.new_context(viewport={"width": width, "height": height}, **options)
            stack.callback(context.close)
            context.on("weberror", lambda fault: faults.append(str(fault.error)))
            context.on("console", note_breach)
            return context.new_page()

        yield open_page
    assert faults == []


@pytest.fixture
def page(new_page):
    return new_page()
