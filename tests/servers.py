"""The real `studyguide serve`, as a process."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from urllib.request import urlopen

COMMAND = str(Path(sys.executable).with_name("studyguide"))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Server:
    def __init__(self, folder, data, arguments=(), command=COMMAND):
        self.folder = folder
        self.data = data
        self.arguments = [str(argument) for argument in arguments]
        self.command = command
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = data.with_name(f"server-{self.port}.log")
        self.process = None

    @property
    def output(self):
        return self.log.read_text()

    def _course_and_data(self):
        return [*([str(self.folder)] if self.folder else []), "--data", str(self.data)]

    def start(self, wait=True):
        command = [self.command, "serve", *self._course_and_data(), "--port", str(self.port)]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*command, *self.arguments], stdout=log, stderr=log, process_group=0
            )
        return self.wait() if wait else self

    def wait(self):
        deadline = time.monotonic() + 120
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError), urlopen(f"{self.url}/healthz", timeout=120):
                return self
            time.sleep(0.02)
        raise RuntimeError(f"The server did not start:\n{self.output}")

    def run(self, *arguments):
        """Another subcommand on this server's course and data; returns what it printed."""
        command = [self.command, *map(str, arguments), *self._course_and_data()]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()

    def stop(self):
        self.process.terminate()
        self.process.wait(30)

    def kill(self):
        if self.process and self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
