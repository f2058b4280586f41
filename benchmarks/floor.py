"""The floor: the least that a server of our kind can spend on a request that saves something.

It is a bare FastAPI route that makes one durable SQLite insert and returns 5 kB.
"""

import os
import sqlite3
import sys
from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import HTMLResponse

from benchmarks.servers import HOST, Program
from studyguide.store.sqlite import WRITING

REPLY = "<p>Saved.</p>".ljust(5000)
# Those that `studyguide serve` gives uvicorn.
SETTINGS = (
    *("--http", "studyguide.cli.connections:BoundedHttp", "--timeout-keep-alive", "75"),
    *("--log-level", "warning", "--no-access-log", "--no-server-header"),
)


def program(folder: Path) -> Program:
    uvicorn = (sys.executable, "-m", "uvicorn", "--factory", f"{__name__}:create_app")
    command = (*uvicorn, "--host", HOST, "--port", "{port}", *SETTINGS)
    environment = {"FLOOR_DATABASE": str(folder / "floor.sqlite3")}
    return Program(command, "/", environment, Path(__file__).parents[1])


def create_app() -> FastAPI:
    file = os.environ["FLOOR_DATABASE"]
    database = sqlite3.connect(file, isolation_level=None, check_same_thread=False)
    for pragma in WRITING:
        database.execute(f"PRAGMA {pragma}")
    database.execute("CREATE TABLE grades (id INTEGER PRIMARY KEY, grade INTEGER)")
    app = FastAPI()

    @app.api_route("/", methods=["GET", "POST"])
    def save() -> HTMLResponse:
        database.execute("INSERT INTO grades (grade) VALUES (3)")
        return HTMLResponse(REPLY)

    return app
