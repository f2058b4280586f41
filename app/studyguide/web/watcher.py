"""Reloads the course when its folder changes, and wakes the WebSockets of open lectures."""

import asyncio
import logging
import time
from contextlib import suppress

from anyio import to_thread
from watchfiles import awatch

from studyguide.authoring import former_slugs
from studyguide.authoring.renaming import finish_interrupted
from studyguide.course.model import Course
from studyguide.store.errors import StoreError
from studyguide.web.site import Site

log = logging.getLogger(__name__)

# A shared mount, or a folder replaced whole, sends no notifications: poll this often anyway.
POLL_MS = 700


class Watcher:
    def __init__(self, site: Site) -> None:
        self.site = site
        self.stopping = asyncio.Event()
        self.changed = asyncio.Event()  # set at the next change, and then replaced
        self._announced = site.course
        self._announced_at = time.monotonic()

    @property
    def quiet_seconds(self) -> float:
        """The time since the course last changed."""
        is_announced = self.site.course is self._announced
        return time.monotonic() - self._announced_at if is_announced else 0

    async def run(self) -> None:
        while not self.stopping.is_set():
            await self._reload_when_notified()
            with suppress(TimeoutError):
                await asyncio.wait_for(self.stopping.wait(), POLL_MS / 1000)
                return
            await self._reload()

    async def _reload_when_notified(self) -> None:
        try:
            async for _ in awatch(
                self.site.settings.folder,
                step=20,
                debounce=300,
                rust_timeout=POLL_MS,
                yield_on_timeout=True,
                stop_event=self.stopping,
            ):
                await self._reload()
        except* (OSError, RuntimeError):
            # The folder is missing for now, cannot be watched, or gained a name that is not text.
            log.debug("Watching the course folder stopped.", exc_info=True)

    async def _reload(self) -> None:
        try:
            await to_thread.run_sync(self.site.refresh)
        except Exception:
            log.exception("The course could not be loaded. Its last version is served.")
        before, course = self._announced, self.site.course
        if course is not before:
            await to_thread.run_sync(self._follow_renames, before, course)
            self._announced, self._announced_at = course, time.monotonic()
            self.changed.set()
            self.changed = asyncio.Event()
        # Now, so that the first student to search does not wait for it.
        await to_thread.run_sync(self.site.search_index.update, course)

    def _follow_renames(self, before: Course, after: Course) -> None:
        """Finish any rename that a killed server left half done, and record changed slugs."""
        site = self.site
        finish_interrupted(site.settings.folder, site.database, site.now)
        try:
            former_slugs.remember(site.database, before, after, site.now())
        except StoreError as error:
            log.warning("A lecture's former address could not be recorded. %s", error)
