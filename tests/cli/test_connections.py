"""Slow connections, against a server whose patience is cut to half a second."""

import asyncio
import select
import socket
import threading
import time
from contextlib import suppress

import pytest
import uvicorn
from starlette.applications import Starlette
from starlette.responses import PlainTextResponse
from starlette.routing import Route, WebSocketRoute
from websockets.sync.client import connect

from studyguide.cli import connections

PATIENCE = 0.5
GET = b"GET / HTTP/1.1\r\nHost: a\r\n\r\n"


def post(size, path="/"):
    return f"POST {path} HTTP/1.1\r\nHost: a\r\nContent-Length: {size}\r\n\r\n".encode()


async def measure(request):
    if request.url.path == "/busy":
        await asyncio.sleep(3 * PATIENCE)
    return PlainTextResponse(str(len(await request.body())))


async def echo(websocket):
    await websocket.accept()
    await websocket.send_text(await websocket.receive_text())


@pytest.fixture(scope="module")
def address():
    routes = [WebSocketRoute("/", echo), Route("/{path:path}", measure, methods=["GET", "POST"])]
    config = uvicorn.Config(
        Starlette(routes=routes),
        http=connections.BoundedHttp,
        log_config=None,
        timeout_keep_alive=60,
    )
    server = uvicorn.Server(config)
    with pytest.MonkeyPatch.context() as patch, socket.create_server(("127.0.0.1", 0)) as listener:
        patch.setattr(connections, "PATIENCE_SECONDS", PATIENCE)
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        yield listener.getsockname()
        server.should_exit = True
        thread.join()


@pytest.fixture
def connection(address):
    with socket.create_connection(address, timeout=10) as opened:
        yield opened


def reply(connection):
    received = b""
    while not received.partition(b"\r\n\r\n")[2]:
        received += (more := connection.recv(1000))
        assert more
    return received.partition(b"\r\n\r\n")[2]


@pytest.mark.parametrize("after_a_request", [False, True])
@pytest.mark.parametrize(
    ("start", "drip"),
    [(b"\r\n", b""), (b"GET / HTTP/1.1\r\nA: ", b"a"), (post(9999), b""), (post(9999), b"a")],
    ids=["silence", "slow head", "no body", "slow body"],
)
def test_an_unfinished_request_is_dropped(connection, start, drip, after_a_request):
    if after_a_request:
        connection.sendall(GET)
        reply(connection)
    connection.sendall(start)
    deadline = time.monotonic() + 10
    with suppress(ConnectionError):
        while not select.select([connection], [], [], 0.05)[0]:
            assert time.monotonic() < deadline
            connection.sendall(drip)
        assert connection.recv(1) == b""


def test_a_connection_that_never_speaks_is_dropped(connection):
    with suppress(ConnectionError):
        assert connection.recv(1) == b""


def test_a_slow_but_steady_upload_arrives(connection):
    connection.sendall(post(30_000))
    for _ in range(30):
        connection.sendall(b"a" * 1000)
        time.sleep(PATIENCE / 10)
    assert reply(connection) == b"30000"


@pytest.mark.parametrize("size", [1, 1_000_000])
def test_the_servers_own_delay_is_not_held_against_the_sender(connection, size):
    connection.sendall(post(size, "/busy") + b"a" * size)
    assert reply(connection) == str(size).encode()


def test_a_websocket_and_a_connection_between_requests_stay_open(address, connection):
    connection.sendall(GET)
    reply(connection)
    with connect("ws://{}:{}/".format(*address), proxy=None) as websocket:
        time.sleep(3 * PATIENCE)
        websocket.send("still here")
        assert websocket.recv() == "still here"
    connection.sendall(GET)
    assert reply(connection) == b"0"


def test_a_failed_accept_is_passed_over_until_the_listener_is_closed():
    outcomes = [OSError(64, "The network name is no longer available"), "a student", OSError()]

    async def accept(_listener):
        if isinstance(outcome := outcomes.pop(0), OSError):
            raise outcome
        return outcome

    with socket.socket() as listener:
        assert asyncio.run(connections.accept_next(accept, listener)) == "a student"
    with pytest.raises(OSError):
        asyncio.run(connections.accept_next(accept, listener))
