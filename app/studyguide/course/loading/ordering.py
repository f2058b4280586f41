"""Puts lectures in the order that course.toml and their projects give."""

import posixpath
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from studyguide.course.projects.discovery import FoundProject


def in_order(paths: list[str], order: Sequence[str]) -> list[str]:
    """A lecture goes where `order` names it, or else its folder, or else after the rest."""
    ranks = {normal(entry): rank for rank, entry in reversed(list(enumerate(order)))}
    return sorted(
        paths,
        key=lambda path: next(
            (ranks[name] for name in names_of(path) if name in ranks), len(order)
        ),
    )


def named_by(entries: Sequence[str], paths: Iterable[str]) -> set[str]:
    """The paths that a list of files and folders in course.toml takes in."""
    names = set(map(normal, entries))
    return {path for path in paths if not names.isdisjoint(names_of(path))}


def listed_first(pages: list[str], found: FoundProject) -> list[str]:
    """Puts a project's pages in its order, without moving those around it."""
    listed = dict.fromkeys([*found.project.contents, *found.project.order])
    if not listed:
        return pages
    ranks = {found.root + page: rank for rank, page in enumerate(listed)}
    own = (path for path in pages if path.startswith(found.root))
    ordered = iter(sorted(own, key=lambda path: ranks.get(path, len(ranks))))
    return [next(ordered) if path.startswith(found.root) else path for path in pages]


def normal(entry: str) -> str:
    return posixpath.normpath(entry.replace("\\", "/"))


def names_of(path: str) -> Iterator[str]:
    """What `order` may call a file: its path, that less its suffix, and each folder above it."""
    composed = unicodedata.normalize("NFC", path)
    yield from (path, composed, posixpath.splitext(composed)[0])
    while composed := posixpath.dirname(composed):
        yield composed
