"""Follows the course folder, and wakes whoever is waiting for it to change."""

import asyncio
import logging
from contextlib import suppress

from anyio import to_thread
from watchfiles import awatch

from studyguide.course.library import UnfinishedError
from studyguide.web.site import Site

log = logging.getLogger(__name__)

# A shared mount, or a folder replaced whole, sends no notifications: look this often anyway.
LOOK_EVERY_MS = 700
HEAD_START_SECONDS = 0.2


class Watcher:
    def __init__(self, site: Site) -> None:
        self.site = site
        self.stopping = asyncio.Event()
        self.changed = asyncio.Event()  # set once, then replaced
        self._announced = site.course
        self._wanted = asyncio.Event()
        self._tried = asyncio.Event()

    async def opened(self) -> bool:
        """Waits for the first load. False if that failed, or the server is stopping."""
        self._wanted.set()
        await self._tried.wait()
        return self.site.is_open

    async def run(self) -> None:
        if not self.site.is_open:
            # Rendering slows every other request, so it lets the first by unless one needs it.
            with suppress(TimeoutError):
                await asyncio.wait_for(self._wanted.wait(), HEAD_START_SECONDS)
            await self._look()
            self._tried.set()
        while not self.stopping.is_set():
            await self._look_when_notified()
            with suppress(TimeoutError):
                await asyncio.wait_for(self.stopping.wait(), LOOK_EVERY_MS / 1000)
                return
            await self._look()

    async def _look_when_notified(self) -> None:
        try:
            async for _ in awatch(
                self.site.settings.folder,
                step=20,
                debounce=300,
                rust_timeout=LOOK_EVERY_MS,
                yield_on_timeout=True,
                stop_event=self.stopping,
            ):
                await self._look()
        except* (OSError, RuntimeError):
            # The folder is missing for now, cannot be watched, or gained a name that is not text.
            log.debug("Watching the course folder stopped.", exc_info=True)

    async def _look(self) -> None:
        try:
            await to_thread.run_sync(self.site.refresh, lambda: not self.stopping.is_set())
        except UnfinishedError:
            return
        except Exception:
            log.exception("The course could not be loaded. Its last version, if any, is served.")
        if self.site.course is not self._announced:
            self._announced = self.site.course
            self.changed.set()
            self.changed = asyncio.Event()
