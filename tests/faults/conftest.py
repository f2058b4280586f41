from contextlib import ExitStack

import pytest

from tests.faults.classroom import COURSE, Saver, browser_at
from tests.faults.forking import ForkedServer


@pytest.fixture
def folder(write_course):
    return write_course(COURSE | {Saver.PATH: Saver.text(0)})


@pytest.fixture
def visit():
    """A new visitor to an address."""
    with ExitStack() as stack:
        yield lambda url, **options: stack.enter_context(browser_at(url, **options))


@pytest.fixture
def database_options(database_url):
    return ["--database", database_url] if database_url else []


@pytest.fixture
def server(folder, tmp_path, database_options):
    server = ForkedServer(folder, tmp_path / "data", database_options)
    yield server.start()
    server.kill()
