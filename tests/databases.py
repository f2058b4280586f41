"""Fixtures that run a test on SQLite and, under the `postgres` marker, on a real PostgreSQL."""

import os
import secrets
import shutil
import subprocess
import tempfile
from contextlib import ExitStack, closing
from itertools import count
from pathlib import Path

import pytest

from studyguide.store.database import open_database
from tests.servers import free_port

ON_BOTH = ["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)]


def postgres_program(name):
    """Debian keeps the server's programs off the PATH."""
    installed = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    if program := shutil.which(name) or (installed and installed[-1]):
        return str(program)
    raise RuntimeError("These tests need PostgreSQL's server: apt-get install postgresql")


class Cluster:
    """A throwaway PostgreSQL on a loopback port, with a password as a real one has."""

    def __init__(self, folder):
        self.folder = folder
        self.port = free_port()
        self.password = secrets.token_hex(12)
        self.names = (f"test_{number}" for number in count())
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if os.geteuid() == 0 else None
        (folder / "password").write_text(self.password)
        if self.user:
            shutil.chown(folder, self.user)
        options = ["--auth=scram-sha-256", "--pwfile=password", "--encoding=UTF8", "--locale=C"]
        self._run("initdb", "--username=studyguide", "--no-sync", *options)

    def _run(self, program, *arguments):
        command = [postgres_program(program), "--pgdata=data", *arguments]
        subprocess.run(command, cwd=self.folder, user=self.user, check=True, capture_output=True)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k '' -c shared_buffers=16MB -c fsync=off"
        self._run("pg_ctl", "start", "--wait", "--log=log", f"--options={options}")

    def stop(self, mode="fast"):
        self._run("pg_ctl", "stop", "--wait", f"--mode={mode}")

    def url(self, name="postgres"):
        return f"postgresql://studyguide:{self.password}@127.0.0.1:{self.port}/{name}"

    def execute(self, statement):
        import psycopg

        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(statement)

    def new_database(self):
        name = next(self.names)
        self.execute(f"CREATE DATABASE {name}")
        return self.url(name)


@pytest.fixture(scope="session")
def postgres():
    # Not under pytest's folder, which only its owner may enter.
    with tempfile.TemporaryDirectory(prefix="studyguide-postgres-") as folder:
        cluster = Cluster(Path(folder))
        cluster.start()
        yield cluster
        cluster.stop("immediate")


@pytest.fixture(params=ON_BOTH)
def database_url(request):
    """What to give as `--database`: None for SQLite."""
    if request.param == "postgres":
        return request.getfixturevalue("postgres").new_database()
    return None


@pytest.fixture
def connect(database_url, tmp_path):
    """Opens the test's database, as each of several servers would."""
    with ExitStack() as stack:

        def open_one(course_id="course", **options):
            data = tmp_path / "data" / course_id
            opened = open_database(database_url, data, course_id, **options)
            return stack.enter_context(closing(opened))

        yield open_one


@pytest.fixture
def database(connect):
    return connect()
