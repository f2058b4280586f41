"""Starting the server, and saying where everything is."""

import errno
import gc
import logging
import os
import socket
import sys
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

import uvicorn
from fastapi import FastAPI
from uvicorn.supervisors import Multiprocess

from studyguide.authoring.login import issue_link
from studyguide.cli.options import UsageError
from studyguide.settings import Settings
from studyguide.store.database import Database, open_database
from studyguide.web.app import create_app
from studyguide.web.site import wall_clock

EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def serve(settings: Settings, port: int, workers: int) -> None:
    listener = _listen(settings.host, port)
    address = _address(EVERY_ADDRESS.get(settings.host, settings.host), listener.getsockname()[1])
    # Opened here first, so that a migration runs once and before any worker starts.
    with closing(open_store(settings)) as database:
        _announce(settings, database, address)
    config = uvicorn.Config(
        partial(_worker, settings),
        factory=True,
        workers=workers,
        log_level="warning",
        access_log=False,  # addresses can hold one-time tokens
        server_header=False,
        timeout_keep_alive=75,  # longer than a student pauses between two sliders
        timeout_graceful_shutdown=5,
        ws_per_message_deflate=False,
        ws_max_size=1024,
    )
    with suppress(KeyboardInterrupt):
        if workers > 1:
            Multiprocess(config, sockets=[listener]).run()
        else:
            uvicorn.Server(config).run(sockets=[listener])


def open_store(settings: Settings) -> Database:
    return open_database(settings.database_url, settings.data, settings.course_id)


def last_address(settings: Settings) -> str:
    """Where this course was last served, so that `login` needs no port."""
    try:
        return _address_file(settings).read_text()
    except FileNotFoundError:
        return _address("127.0.0.1", 8000)


def _address_file(settings: Settings) -> Path:
    return settings.data / "address"


def _worker(settings: Settings) -> FastAPI:
    logging.basicConfig(format="%(message)s")
    app = create_app(settings)
    gc.freeze()  # what start-up made lives for good; collections need not walk it
    return app


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise UsageError(f"Port {port} is in use; choose another with --port.") from error
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "Unknown host"
        raise UsageError(f"Cannot listen on {host} port {port}: {reason}.") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _address(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _announce(settings: Settings, database: Database, address: str) -> None:
    public = settings.public_url
    lines = [f"Course:     {settings.folder}", f"Progress:   {database.location}"]
    if database.is_new:
        lines += _other_stores(settings)
    lines.append(f"Students:   {public or address}")
    if settings.host in EVERY_ADDRESS and not public:
        lines.append("            (from other devices, put this machine's IP address there)")
    # A login link works only over https or on this machine.
    login_at = public if public and public.startswith("https:") else address
    with suppress(OSError):  # a read-only data folder is reported when something is saved
        settings.data.mkdir(mode=0o700, parents=True, exist_ok=True)
        _address_file(settings).write_text(login_at)
    if sys.stdout.isatty():  # never into a log
        lines.append(f"Instructor: {issue_link(database, login_at, wall_clock())}")
    else:
        lines.append("Instructor: run `studyguide login` for a link")
    print("\n".join(lines), flush=True)


def _other_stores(settings: Settings) -> list[str]:
    others = sorted(
        f'"{file.parent.name}"'
        for file in settings.data.parent.glob("*/address")
        if file.parent != settings.data
    )
    lines = [f'            This is a new, empty store for the course id "{settings.course_id}".']
    if others:
        lines += [
            f"            Progress is already kept for {', '.join(others)}.",
            f"            To carry on with one, put id = {others[0]} in course.toml and restart.",
        ]
    return lines
