"""Finds the files that belong to a draft, and so are held back with it."""

import posixpath
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from studyguide.course.folder import files
from studyguide.course.folder.bibliography import BIB_SUFFIXES
from studyguide.course.folder.source import Source
from studyguide.course.folder.targets import rendered_from


class Companion(NamedTuple):
    draft: Source
    reason: str

    @property
    def fault(self) -> str:
        """The error for a link to this file. There is none if the draft only awaits its release."""
        return "" if self.draft.awaits_release else self.reason


def find_companions(paths: Iterable[str], lectures: Mapping[str, Source]) -> dict[str, Companion]:
    """The files that share a name or a subfolder with drafts, and with no published lecture."""
    if not any(lecture.draft for lecture in lectures.values()):
        return {}
    # Where lectures share a name or a folder, the one that students get soonest stands for it.
    latest_first = sorted(lectures.values(), key=lambda one: (not one.draft, one.awaits_release))
    by_stem = {posixpath.splitext(one.path)[0]: one for one in latest_first}
    by_folder = {folder: one for one in latest_first for folder in _folders(one.path)}
    companions = {}
    for path in paths:
        namesakes = [by_stem[stem] for stem in _stems(path) if stem in by_stem]
        neighbour = next((by_folder[name] for name in _folders(path) if name in by_folder), None)
        if namesakes and all(one.draft for one in namesakes):
            reason = f"It looks to belong to {namesakes[0].path}, a draft. If not, rename it."
            companions[path] = Companion(namesakes[0], reason)
        elif neighbour and neighbour.draft and not namesakes and path not in lectures:
            reason = f"Its folder has only drafts, such as {neighbour.path}. To use it, move it."
            companions[path] = Companion(neighbour, reason)
    return companions


def find_draft_files(paths: Collection[str], lectures: Mapping[str, Source]) -> dict[str, str]:
    """Each file that a draft names by its path, with the first draft that does."""
    return {
        path: draft.path
        for draft in reversed([one for one in lectures.values() if one.draft])
        for path in draft.named_paths
        if path in paths and _can_belong(path)
    }


def _can_belong(path: str) -> bool:
    """A source has its own say, and a bibliography serves the whole course."""
    return not (files.is_source(path) or path.lower().endswith(BIB_SUFFIXES))


def _stems(path: str) -> list[str]:
    """The lectures, each without its suffix, that this file could be made from or named after."""
    if not _can_belong(path):
        return []
    return sorted({posixpath.splitext(path)[0], *rendered_from(path)})


def _folders(path: str) -> Iterator[str]:
    """Those that hold it, innermost first, but for the course's own."""
    while path := posixpath.dirname(path):
        yield path
