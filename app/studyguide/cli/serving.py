"""Starting the server, and saying where everything is."""

import errno
import gc
import logging
import os
import socket
import sys
from contextlib import suppress
from functools import partial

import uvicorn
from fastapi import FastAPI
from uvicorn.supervisors import Multiprocess

from studyguide.authoring.login import issue_link
from studyguide.cli import connections
from studyguide.cli.options import UsageError
from studyguide.cli.progress import progress
from studyguide.cli.stores import about_new_store, open_store, remember_address
from studyguide.course.loading.library import Library
from studyguide.settings import Settings
from studyguide.store.database import Database
from studyguide.store.signing_key import signing_key
from studyguide.web import urls
from studyguide.web.app import create_app
from studyguide.web.site import wall_clock

EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}
# Between collections. At Python's 700, full ones come often, and each walks a hall's connections.
YOUNG_OBJECTS = 20_000


def serve(settings: Settings, port: int, workers: int) -> None:
    connections.raise_open_file_limit()
    listener = _listen(settings.host, port)
    address = _address(EVERY_ADDRESS.get(settings.host, settings.host), listener.getsockname()[1])
    # Opened here first, so that a migration runs once and before any worker starts.
    with open_store(settings) as store:
        settings = store.settings
        if settings.passcode:
            signing_key(store.database)
        # Into the cache, from which each worker then loads the course.
        Library(settings.folder, settings.course_cache).load(progress)
        _announce(settings, store.database, address)
    config = uvicorn.Config(
        partial(_worker, settings),
        factory=True,
        workers=workers,
        loop=connections.event_loop(workers),
        http=connections.BoundedHttp,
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


def _worker(settings: Settings) -> FastAPI:
    logging.basicConfig(format="%(message)s")
    app = create_app(settings)
    # Or each full collection would walk the libraries and the course, while every request waits.
    gc.collect()
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS)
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
        lines += [f"            {line}" for line in about_new_store(settings)]
    lines.append(f"Students:   {public or address}")
    if settings.host in EVERY_ADDRESS and not public:
        lines.append("            (from other devices, put this machine's IP address there)")
    if settings.passcode:
        lines.append("            (they are asked for the passcode)")
    login_at = settings.login_url or address + settings.root
    remember_address(settings, login_at)
    if sys.stdout.isatty():  # never into a log
        lines.append(
            f"Instructor: {login_at}{urls.login(token=issue_link(database, wall_clock()))}"
        )
    else:
        lines.append("Instructor: run `studyguide login` for a link")
    print("\n".join(lines), flush=True)
