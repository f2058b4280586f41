"""No visitor can take all of a server's memory or open files."""

import resource
import socket
from contextlib import ExitStack, suppress

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.faults.classroom import Grader


def test_headers_that_never_end_are_cut_off(bundled_server):
    with socket.create_connection(("127.0.0.1", bundled_server.port), timeout=60) as connection:
        with suppress(ConnectionError):
            connection.sendall(b"GET / HTTP/1.1\r\n" + b"Again: a\r\n" * 100_000)
        assert b"limit of 250 kB" in connection.recv(1000)


def test_a_large_body_is_not_taken_for_headers(bundled_server, visit):
    response = visit(bundled_server.url).post("/progress/import", files={"file": b" " * 5_000_000})
    assert "not a progress file" in response.text


def test_a_server_takes_the_open_files_that_it_is_allowed(serve, folder):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (512, hard))
    try:
        server = serve(folder)
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
    assert resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE)[0] == min(hard, 65_536)


def test_open_lectures_leave_room_for_grades(serve, folder, visit):
    server = serve(folder)
    resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE, (100, 100))
    address = f"ws://127.0.0.1:{server.port}/live/odds"
    with ExitStack() as tabs:
        for _ in range(50):
            assert tabs.enter_context(connect(address, proxy=None)).recv()
        with pytest.raises(InvalidStatus):
            tabs.enter_context(connect(address, proxy=None))
        Grader(visit(server.url)).step()
    with connect(address, proxy=None) as later:
        assert later.recv()
