"""Servers as real processes on loopback: starting them, and what they cost."""

import http.client
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

HOST = "127.0.0.1"
PATIENCE_SECONDS = 600
STUDYGUIDE = Path(sys.executable).with_name("studyguide")
# Installed programs start from bytecode, whatever this shell says about writing it.
ENVIRONMENT = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}


@dataclass(frozen=True)
class Server:
    process: psutil.Process
    port: int
    start_ms: float  # from the command to the end of the first page

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.port}"

    @property
    def family(self) -> list[psutil.Process]:
        return [self.process, *self.process.children(recursive=True)]

    def cpu_ms(self) -> float:
        """From Linux's clock for each process, which is finer than the ticks in /proc."""
        return 1000 * sum(time.clock_gettime((~each.pid << 3) | 2) for each in self.family)

    def memory_mb(self) -> float:
        return sum(each.memory_info().rss for each in self.family) / 1e6

    def keep_to_one_core(self) -> None:
        core = max(os.sched_getaffinity(0))
        for each in self.family:
            for thread in each.threads():
                os.sched_setaffinity(thread.id, {core})


@dataclass(frozen=True)
class Program:
    """A server's command, in which `{port}` stands for the port that it is given."""

    command: Sequence[str | Path]
    first_page: str
    environment: Mapping[str, str]
    folder: Path | None = None

    @contextmanager
    def running(self, port: int = 0) -> Iterator[Server]:
        """On any free port, unless one is given."""
        with socket.create_server((HOST, port)) as listener:
            port = listener.getsockname()[1]
        command = [str(word).replace("{port}", str(port)) for word in self.command]
        with tempfile.TemporaryFile("w+") as log:
            began = time.perf_counter()
            process = subprocess.Popen(
                command,
                cwd=self.folder,
                env={**ENVIRONMENT, **self.environment},
                stdout=log,
                stderr=log,
                process_group=0,
            )
            try:
                while not _answers(port, self.first_page):
                    if process.poll() is not None or time.perf_counter() > began + PATIENCE_SECONDS:
                        log.seek(0)
                        raise RuntimeError(f"{' '.join(command)} did not start:\n{log.read()}")
                    time.sleep(0.005)
                yield Server(psutil.Process(process.pid), port, ms_since(began))
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
                process.wait()


@dataclass(frozen=True)
class Product:
    """studyguide on one course, with its default options."""

    course: Path
    data: Path
    cache: Path
    executable: Path = STUDYGUIDE

    @property
    def environment(self) -> dict[str, str]:
        return {"XDG_CACHE_HOME": str(self.cache), "STUDYGUIDE_DATA": str(self.data)}

    def program(self, first_page: str = "/") -> Program:
        command = (self.executable, "serve", self.course, "--port", "{port}")
        return Program(command, first_page, self.environment)

    def running(self, port: int = 0) -> AbstractContextManager[Server]:
        return self.program().running(port)

    def run(self, subcommand: str) -> str:
        done = subprocess.run(
            [self.executable, subcommand, self.course],
            env=ENVIRONMENT | self.environment,
            capture_output=True,
            text=True,
        )
        if done.returncode:
            raise RuntimeError(f"studyguide {subcommand} failed:\n{done.stdout}{done.stderr}")
        return done.stdout.strip()


def ms_since(began: float) -> float:
    return 1000 * (time.perf_counter() - began)


def timed(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return ms_since(began)


def _answers(port: int, path: str) -> bool:
    connection = http.client.HTTPConnection(HOST, port, timeout=PATIENCE_SECONDS)
    with suppress(OSError), closing(connection):
        connection.request("GET", path)
        response = connection.getresponse()
        response.read()
        return response.status == 200
    return False
