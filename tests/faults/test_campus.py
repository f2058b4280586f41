"""Two servers on one PostgreSQL, behind one address."""

import pytest

from tests.faults.classroom import Grader, Saver
from tests.faults.proxy import round_robin
from tests.servers import Server
from tests.study.driver import Student

pytestmark = pytest.mark.postgres


@pytest.fixture
def options(postgres):
    return ["--database", postgres.new_database()]


@pytest.fixture
def servers(folder, options, tmp_path):
    """Started together on an empty database, and sharing no data folder."""
    servers = [Server(folder, tmp_path / name, options).start(wait=False) for name in "ab"]
    try:
        yield [server.wait() for server in servers]
    finally:
        for server in servers:
            server.kill()


@pytest.fixture
def address(servers):
    with round_robin(servers) as address:
        yield address


def test_they_set_up_once_and_share_progress_links_and_logins(servers, address, options, visit):
    assert sum("new, empty store" in server.output for server in servers) == 1
    laptop, phone = visit(address), visit(address)
    student = Student(laptop).start().grade(1).grade(3).undo().grade(3)
    assert student.tally == student.reload().tally == (1, 1)
    assert len(student.finish()) == 3

    link = laptop.post("/progress/devices").headers["Location"]
    assert phone.post(link).status_code == 303
    assert len(Student(phone).reviews) == 5

    instructor = Saver(visit(address), servers[0], *options)
    for _ in range(2):
        instructor.step()
    assert instructor.file.read_text() == instructor.text(2)


def test_they_ride_out_a_restart_of_the_database(postgres, servers, address, visit):
    grader = Grader(visit(address))
    grader.step()
    postgres.stop("immediate")
    try:
        for _ in servers:
            refused = grader.send()
            assert (refused.status_code, "cannot be reached" in refused.text) == (503, True)
        for path in ("/", "/lectures/odds", "/glossary"):
            assert grader.client.get(path).status_code == 200
    finally:
        postgres.start()
    for _ in servers:
        grader.step()
    assert grader.stored() == grader.acknowledged
    assert not any(postgres.password in server.output for server in servers)


def test_moving_from_sqlite_keeps_students_and_their_cookies(serve, folder, options, visit):
    server = serve(folder)
    grader = Grader(visit(server.url))
    grader.step()
    server.stop()
    assert "Copied 1 student" in server.run("move-data", options[1])
    server.arguments = options
    server.start()
    grader.step()
    Grader(visit(server.url)).step()
    assert grader.stored() == grader.acknowledged
