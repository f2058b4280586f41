"""What a student sees while the database cannot be written, and afterwards."""

import resource
import sqlite3
from contextlib import closing, contextmanager

import pytest

from tests.faults.classroom import Grader
from tests.study.driver import lecture


@contextmanager
def full_disk(database):
    """No file may be written past its first byte. Python turns the signal into an error."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1, limits[1]))
    try:
        yield "disk may be full"
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def locked(database):
    with closing(sqlite3.connect(database.location)) as other:
        with database.write() as connection:
            connection.exec_driver_sql("PRAGMA busy_timeout = 10")
        other.execute("BEGIN EXCLUSIVE")
        yield "locked by another program"


@pytest.mark.parametrize("fault", [full_disk, locked])
def test_reading_goes_on_grading_says_why_and_all_recovers(make_client, folder, fault):
    client = make_client(folder)
    client.follow_redirects = False
    site, grader = client.app.state.site, Grader(client)
    grader.step()
    (folder / "odds.md").write_text(lecture("odds", range(6)))
    with fault(site.database) as reason:
        site.refresh()
        refused = grader.send()
        pages = [client.get(path).status_code for path in ("/", "/lectures/odds", "/progress")]
        deck = site.deck
    assert (refused.status_code, reason in refused.text) == (503, True)
    assert pages == [200, 200, 200]
    assert (len(deck.by_id), deck.settled) == (6, False)

    site.refresh()
    grader.step()
    assert site.deck.settled
    assert grader.stored() == grader.acknowledged
