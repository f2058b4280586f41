"""The passcode and `new-term`, on a real server."""

from contextlib import closing

import pytest

from studyguide.cli import app
from studyguide.cli.options import UsageError
from studyguide.store import wordings
from studyguide.store.database import open_database
from tests.faults.classroom import COURSE, Grader, browser_at


def test_a_new_term_begins_under_a_running_server(serve, write_course, database_url, monkeypatch):
    monkeypatch.setenv("STUDYGUIDE_PASSCODE", "odds")
    options = ["--database", database_url] if database_url else []
    server = serve(write_course(COURSE | {"course.toml": 'id = "odds"'}), *options)

    def flashcard_ids():
        opened = open_database(database_url, server.data / "odds", "odds")
        with closing(opened) as database, database.read() as connection:
            return set(wordings.records(connection, "flashcard"))

    with browser_at(server.url) as client:
        assert client.get("/api/binomial").status_code == 401
        client.post("/passcode", data={"passcode": "Odds "})
        last_term = Grader(client)
        last_term.step()
        ids = flashcard_ids()

        said = server.run("new-term", *options)
        (file,) = (server.data / "odds").glob("term-ended-*.db")
        assert str(file) in said
        assert "1 student" in said
        assert flashcard_ids() == ids != set()
        assert last_term.send().status_code == 404  # so the browser drops a grade left waiting
        this_term = Grader(client)
        this_term.step()
        assert this_term.stored() == [3]


def test_a_blank_passcode_is_refused():
    with pytest.raises(UsageError, match="blank"):
        app(["serve", "--passcode", " "])
