"""One server for each module, whose folder is reset for each test."""

import shutil

import pytest

from studyguide.store.database import open_database
from tests.browser.editing import TEXT
from tests.servers import Server


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    folder = tmp_path_factory.mktemp("editing") / "course"
    folder.mkdir()
    server = Server(folder, folder.with_name("data"))
    try:
        yield server.start()
    finally:
        server.kill()


@pytest.fixture
def server(running):
    for entry in running.folder.iterdir():
        shutil.rmtree(entry) if entry.is_dir() else entry.unlink()
    (running.folder / "a.md").write_text(TEXT)
    database = open_database(None, running.data / "course", "course")
    with database.write() as connection:
        connection.exec_driver_sql("DELETE FROM file_versions")
    database.close()
    return running
