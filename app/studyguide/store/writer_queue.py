"""Writers to one SQLite file take turns, in order of arrival.

Left to SQLite, a blocked writer sleeps for longer and longer while newcomers overtake it, so under
load a few wait for seconds. Taking turns also keeps one writer's checkpoint apart from the next
writer's commit, which can race before SQLite 3.51.3.
"""

import os
import sys
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from studyguide.store.errors import LOCKED, StoreError

POLL_SECONDS = 0.001


class WriterQueue:
    def __init__(self, lock_file: Path, patience: float) -> None:
        self._lock_file = lock_file
        self._patience = patience
        self._guard = threading.Lock()
        self._queue: deque[threading.Event] = deque()

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Wait for earlier writers, in this process and then in others."""
        deadline = time.monotonic() + self._patience
        with self._among_threads(), self._among_processes(deadline):
            yield

    @contextmanager
    def _among_threads(self) -> Iterator[None]:
        called = threading.Event()
        with self._guard:
            self._queue.append(called)
            self._queue[0].set()
        try:
            if not called.wait(self._patience):
                raise StoreError(LOCKED)
            yield
        finally:
            with self._guard:
                self._queue.remove(called)
                if self._queue:
                    self._queue[0].set()

    @contextmanager
    def _among_processes(self, deadline: float) -> Iterator[None]:
        # The system releases the lock when the file is closed, or its process is killed.
        descriptor = os.open(self._lock_file, os.O_RDONLY | os.O_CREAT, 0o600)
        try:
            while not _try_lock(descriptor):
                if time.monotonic() > deadline:
                    raise StoreError(LOCKED)
                time.sleep(POLL_SECONDS)
            yield
        finally:
            os.close(descriptor)


if sys.platform == "win32":

    def _try_lock(descriptor: int) -> bool:
        """Windows has no flock; there, processes rely on SQLite's own locking."""
        return True

else:
    import fcntl

    def _try_lock(descriptor: int) -> bool:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True
