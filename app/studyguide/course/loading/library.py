"""Loads a course from its folder, and after a change renders only the lectures it affects."""

import posixpath
import sys
import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from studyguide.course.diagnostics import Diagnostic
from studyguide.course.folder.files import is_source
from studyguide.course.folder.source import Source
from studyguide.course.loading.assembly import assemble, finished
from studyguide.course.loading.cache import Cache
from studyguide.course.loading.cross_references import Shelf, cross_check, worded
from studyguide.course.loading.snapshot import Snapshot, take_snapshot
from studyguide.course.markdown.rendered import Rendered, unreadable
from studyguide.course.markdown.rendering import render_lecture
from studyguide.course.maths.typesetter import OPENING, remember
from studyguide.course.model import Course, Lecture
from studyguide.course.notebooks.places import in_cell
from studyguide.course.scope import TOPICS, Topic
from studyguide.fingerprints import fingerprint

# Wraps the lectures' paths as they are loaded, as a progress bar does.
Progress = Callable[[Sequence[str]], Iterable[str]]


@dataclass(frozen=True, slots=True)
class Entry:
    """A lecture or a draft, as the editor lists it."""

    path: str
    slug: str
    title: str
    draft: bool
    diagnostics: tuple[Diagnostic, ...]
    appears: datetime | None = None  # for a draft that awaits only its release date


@dataclass(frozen=True, slots=True)
class _State:
    snapshot: Snapshot
    rendered: dict[str, tuple[str, Rendered]]  # each with the key of what it was made from
    course: Course


_wall_clock = partial(datetime.now, UTC)


class Library:
    """A course folder, with the lectures last rendered from it."""

    def __init__(
        self,
        folder: Path,
        cache: Path | None = None,
        now: Callable[[], datetime] = _wall_clock,
    ) -> None:
        self.folder = folder
        self._now = now
        self._cache = Cache(cache) if cache else None
        self._lock = threading.Lock()
        self._state: _State | None = None

    def load(self, progress: Progress = iter) -> Course:
        """The course as it is now: the same object as last time, unless something changed."""
        return self._refreshed(progress).course

    def sources(self) -> list[str]:
        """The path of every lecture in order, drafts included."""
        return list(self._refreshed().snapshot.sources)

    def outline(self) -> list[Entry]:
        state = self._refreshed()
        by_path: dict[str, set[Diagnostic]] = {}
        for diagnostic in state.course.diagnostics:
            by_path.setdefault(diagnostic.path, set()).add(diagnostic)
        return [
            Entry(
                path,
                one.lecture.slug,
                one.lecture.title,
                state.snapshot.sources[path].draft,
                tuple(sorted(by_path.get(path, set()).union(_placed(state.snapshot, one)))),
                state.snapshot.appears(path),
            )
            for path, (_, one) in state.rendered.items()
        ]

    def draft(self, slug: str) -> Lecture | None:
        """A draft as students will see it. It is for the instructor's eyes only."""
        state = self._refreshed()
        rendered = [one for _, one in state.rendered.values()]
        for one in rendered:
            if one.lecture.slug == slug and state.snapshot.sources[one.lecture.path].draft:
                return finished(state.snapshot, one, Shelf(rendered))
        return None

    def preview(self, path: str, text: str) -> tuple[Lecture, tuple[Diagnostic, ...]]:
        """What saving `text` at `path` would give. It holds no lock, however long it takes.

        For the settings and the macros, the lecture is empty.
        """
        state = self._state or self._refreshed()
        snapshot = state.snapshot.with_text(path, text)
        found = list(snapshot.diagnostics)
        if path in snapshot.sources:
            if path in state.rendered:
                _reuse_formulas(state.rendered[path][1])
            rendered = _render(snapshot, snapshot.sources[path])
            others = [
                one
                for other, (_, one) in state.rendered.items()
                if other != path and not state.snapshot.sources[other].draft
            ]
            found += [*rendered.diagnostics, *cross_check([*others, rendered], [rendered])]
            lecture = worded(rendered, Shelf([*others, rendered]))
        else:
            lecture = unreadable(Diagnostic(path, 1, ""), "").lecture
        return lecture, tuple(sorted({one for one in found if one.path == path}))

    def _refreshed(self, progress: Progress = iter) -> _State:
        with self._lock:
            last = self._state
            snapshot = take_snapshot(self.folder, last.snapshot if last else None, self._now())
            if last and snapshot is last.snapshot:
                return last
            rendered = self._render_all(snapshot, last, progress)
            course = assemble(snapshot, [one for _, one in rendered.values()])
            if last and course.revision == last.course.revision:
                course = last.course
            self._state = _State(snapshot, rendered, course)
            return self._state

    def _render_all(
        self, snapshot: Snapshot, last: _State | None, progress: Progress
    ) -> dict[str, tuple[str, Rendered]]:
        doubts = _doubts(snapshot, last.snapshot) if last else TOPICS
        rendered = {}
        keys = _keys(snapshot)
        for path in progress(list(keys)):
            key = keys[path]
            known = last.rendered.get(path) if last else None
            if known and known[0] == key and known[1].lookups.still_hold(snapshot.index, doubts):
                rendered[path] = known
            else:
                source = snapshot.sources[path]
                rendered[path] = key, self._obtain(snapshot, source, key, known)
        if self._cache and (last is None or last.rendered.keys() != rendered.keys()):
            self._cache.keep_only(rendered)
        return rendered

    def _obtain(
        self,
        snapshot: Snapshot,
        source: Source,
        key: str,
        known: tuple[str, Rendered] | None,
    ) -> Rendered:
        """The lecture from the disk cache if that is still valid, or else rendered now."""
        # Another process may have rendered this very change already.
        stored = self._cache.read(source.path) if self._cache else None
        if stored and stored[0] == key and stored[1].lookups.still_hold(snapshot.index):
            return _sharing_formulas(stored[1])
        if earlier := known or stored:
            _reuse_formulas(earlier[1])
        rendered = _render(snapshot, source)
        if self._cache:
            self._cache.write(source.path, key, rendered)
        return rendered


def load(folder: Path) -> Course:
    return Library(folder).load()


def _placed(snapshot: Snapshot, rendered: Rendered) -> list[Diagnostic]:
    """The lecture's diagnostics, with a notebook's placed by cell."""
    return [in_cell(diagnostic, snapshot.texts) for diagnostic in rendered.diagnostics]


def _doubts(snapshot: Snapshot, last: Snapshot) -> tuple[Topic, ...]:
    """The topics on which a lecture may now get other answers from the index."""
    if not snapshot.index.answers_like(last.index):
        return TOPICS
    changed = (path for path, stamp in snapshot.stamps.items() if last.stamps.get(path) != stamp)
    if all(map(is_source, changed)):
        return "text", "note"
    return "text", "note", "data", "citation"


def _keys(snapshot: Snapshot) -> dict[str, str]:
    """The cache key of each lecture: all that its rendering depends on, but for its lookups."""
    macros, slugs, faults = fingerprint(snapshot.macros), snapshot.index.slugs, snapshot.unreadable
    # Defaults are the same throughout a folder, and may be large.
    beside = {posixpath.dirname(path): path for path in snapshot.sources}
    defaults = {folder: snapshot.defaults(path) for folder, path in beside.items()}
    shared = {folder: fingerprint(macros, one) for folder, one in defaults.items()}
    keys = {}
    for path, source in snapshot.sources.items():
        folder = posixpath.dirname(path)
        book = defaults[folder].book
        keys[path] = fingerprint(
            source.digest,
            shared[folder],
            book.handed_to(path),
            book.titles.get(path),
            slugs[path],
            faults.get(path),
            snapshot.stores.revision(path),
        )
    return keys


def _render(snapshot: Snapshot, source: Source) -> Rendered:
    if fault := snapshot.unreadable.get(source.path):
        return unreadable(fault, snapshot.index.slugs[source.path])
    source, defaults = snapshot.stores.with_results(source), snapshot.defaults(source.path)
    rendered = render_lecture(source, snapshot.macros, snapshot.index, defaults)
    diagnostics, withheld = (
        source.diagnostics + rendered.diagnostics,
        source.withheld + rendered.withheld,
    )
    return replace(rendered, diagnostics=diagnostics, withheld=withheld)


def _reuse_formulas(earlier: Rendered) -> None:
    """Give the typesetter an earlier rendering's formulas, so that it skips the unchanged ones."""
    for card in earlier.lecture.cards:
        for run in card.body:
            if isinstance(run, str) and run.startswith(OPENING):
                remember(run)


def _sharing_formulas(rendered: Rendered) -> Rendered:
    """Interns the HTML, so that lectures read from the cache share the formulas they repeat."""
    cards = tuple(
        replace(
            card, body=tuple(sys.intern(run) if isinstance(run, str) else run for run in card.body)
        )
        for card in rendered.lecture.cards
    )
    return replace(rendered, lecture=replace(rendered.lecture, cards=cards))
