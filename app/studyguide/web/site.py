"""Everything a request may need: the current course, the database, the clock."""

import asyncio
import logging
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from random import Random
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from studyguide.authoring.renaming import finish_interrupted
from studyguide.course.deck import Deck
from studyguide.course.diagnostics import Diagnostic
from studyguide.course.loading.library import Library
from studyguide.course.model import Course
from studyguide.course.repeats import grouped
from studyguide.course.search import SearchIndex
from studyguide.revision_cache import RevisionCache
from studyguide.settings import Settings
from studyguide.store.database import open_database
from studyguide.store.signing_key import signing_key
from studyguide.study.identity.edition import identify
from studyguide.web.passcode import Passcode

log = logging.getLogger(__name__)

Clock = Callable[[], datetime]


def wall_clock() -> datetime:
    return datetime.now(UTC)


class Site:
    """One course being served. Its `edition` is the loaded course with permanent ids in place."""

    def __init__(self, settings: Settings, now: Clock, random: Random) -> None:
        self.settings = settings
        self.now = now
        self.random = random
        self.database = open_database(
            settings.database_url,
            settings.data,
            settings.course_id,
            max_students=settings.max_students,
            max_megabytes=settings.max_megabytes,
        )
        word = settings.passcode
        self.passcode = Passcode(word, signing_key(self.database)) if word else None
        finish_interrupted(settings.folder, self.database, now)
        self.library = Library(settings.folder, settings.course_cache, now)
        self.search_index = SearchIndex()
        self.cache = RevisionCache()
        self.rendering = asyncio.Lock()  # held while a shared reply is made
        self._refreshing = threading.RLock()
        self.edition = identify(self.database, self.library.load())
        _report(self.course.diagnostics)

    @property
    def course(self) -> Course:
        return self.edition.course

    @property
    def deck(self) -> Deck:
        return self.edition.deck

    def refresh(self) -> None:
        """Load the course again, if anything in its folder has changed."""
        with self._refreshing:
            course = self.library.load()
            if course is not self.edition.loaded or not self.edition.settled:
                _report(set(course.diagnostics).difference(self.course.diagnostics))
                self.edition = identify(self.database, course, self.edition)

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Hold off reloading while several files change, so that none is read half way."""
        with self._refreshing:
            try:
                yield
            finally:
                self.refresh()

    def close(self) -> None:
        self.database.close()
        self.search_index.close()


def _report(diagnostics: Iterable[Diagnostic]) -> None:
    for diagnostic in grouped(sorted(diagnostics)):
        log.warning("%s", diagnostic)


def site_of(request: HTTPConnection) -> Site:
    site: Site = request.app.state.site
    return site


async def _site(request: HTTPConnection) -> Site:
    return site_of(request)  # async, or FastAPI would spend a thread on it


SiteDep = Annotated[Site, Depends(_site)]
