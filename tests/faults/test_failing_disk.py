"""What a student sees while the database cannot be written, and afterwards."""

import resource
import sqlite3
from contextlib import closing, contextmanager

import pytest

from tests.faults.classroom import Grader, Saver
from tests.faults.every_route import COURSE, JOURNAL, calls
from tests.instructor import contents, log_in, save
from tests.study.driver import lecture


@contextmanager
def full_disk(database, room=1):
    """No file may be written past `room` bytes. Python turns the signal into an error."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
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
    assert (len(deck.by_id), site.edition.settled) == (6, False)

    site.refresh()
    grader.step()
    assert site.edition.settled
    assert grader.stored() == grader.acknowledged


@pytest.mark.parametrize("fault", [full_disk, locked])
def test_every_route_works_or_says_that_it_cannot_save(make_client, write_course, fault):
    client, statuses = make_client(write_course(COURSE, "everything")), {}
    for call in calls(client):
        with fault(client.app.state.site.database):
            statuses[call.method, call.template] = call.send(client).status_code
    assert {status for status in statuses.values() if status >= 500} <= {503, 507}
    assert statuses["POST", JOURNAL] == statuses["POST", "/progress/devices"] == 503
    reads = {route: status for route, status in statuses.items() if route[0] == "GET"}
    assert [route for route, status in reads.items() if status >= 500] == []


@pytest.mark.parametrize(("room", "status"), [(1, 503), (800_000, 507)], ids=["history", "file"])
def test_a_save_that_finds_no_room_leaves_the_old_file_whole(make_client, folder, room, status):
    client, before, text = log_in(make_client(folder)), contents(folder), "A word. " * 110_000
    with full_disk(client.app.state.site.database, room):
        refused = save(client, Saver.PATH, text)
    assert (refused.status_code, "disk" in refused.json()["detail"]) == (status, True)
    assert contents(folder) == before
    assert save(client, Saver.PATH, "Less.").status_code == 200


def test_a_save_is_not_called_a_failure_when_only_its_history_found_no_room(make_client, folder):
    client = log_in(make_client(folder))
    save(client, Saver.PATH, "First.")
    with full_disk(client.app.state.site.database, room=100):
        assert save(client, Saver.PATH, "Second.").status_code == 200
    assert (folder / Saver.PATH).read_text() == "Second."
    save(client, Saver.PATH, "Third.")
    assert "Second." in client.get(f"/instructor/history/{Saver.PATH}").text
