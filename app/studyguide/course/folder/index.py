"""Resolves a lecture's links, labels and includes against the rest of its course."""

import posixpath
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Set
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

from studyguide.course import references
from studyguide.course.folder.files import (
    IMAGE_SUFFIXES,
    SOURCE_SUFFIXES,
    SourceError,
    is_markdown,
    is_source,
)
from studyguide.course.folder.source import Source
from studyguide.course.names import anchor_of
from studyguide.course.outputs import holder_of
from studyguide.messages import did_you_mean

_DRAFT = "It is a draft, which students cannot see."
_WITHHELD = "It is withheld from students."
_MISSING = "There is no such file in the course."


@dataclass(frozen=True, slots=True)
class Answer:
    fault: str = ""
    url: str = ""
    lecture: str = ""  # the path of the lecture that `url` shows
    anchor: str = ""
    file: str = ""  # the path of the file that `url` serves
    included: str = ""  # the path of the file that `text` is from
    text: str = ""


class Index:
    """`excluded` files are not served, and `drafts` are not included either."""

    def __init__(
        self,
        files: Collection[str],
        sources: Mapping[str, Source],
        slugs: Mapping[str, str],
        read: Callable[[str], str],
        excluded: Set[str] = frozenset(),
        drafts: Set[str] = frozenset(),
    ) -> None:
        self.files = files
        self.sources = sources
        self.slugs = slugs
        self._read = read
        self._excluded = excluded
        self._drafts = drafts

    def link(self, origin: str, target: str, fragment: str) -> Answer:
        path = self._locate(origin, target)
        if target and path not in self.sources and _is_front_page(origin, target):
            return Answer(url=references.to_page())
        if path is None:
            return Answer(_MISSING + self._suggestion(origin, target))
        if path in self.sources:
            return self._lecture(origin, path, fragment)
        # A lecture that is published in spite of an exclusion needs the images beside it.
        if path in self._drafts or (path in self._excluded and origin not in self._excluded):
            return Answer(_WITHHELD)
        if is_markdown(path):
            # Served as it is, its comments would show.
            return Answer("It is not a lecture, and Markdown is never served as it is.")
        return Answer(url=references.to_file(path, fragment), file=path)

    def label(self, origin: str, label: str, _: str) -> Answer:
        path = self._labels.get(label, origin)
        return Answer(_MISSING) if path == origin else self._lecture(origin, path, label)

    def text(self, origin: str, target: str, _: str) -> Answer:
        path = self._locate(origin, target)
        if path is None:
            return Answer(_MISSING + self._suggestion(origin, target))
        try:
            text = self._read(path)
        except SourceError as error:
            return Answer(str(error))
        is_draft = is_source(path) and (self.sources.get(path) or Source(path, text)).draft
        # A draft may include its own parts, which its project may hold back with it.
        if is_draft or (path in self._drafts and origin not in self._drafts):
            return Answer(_DRAFT)
        return Answer(included=path, text=text)

    def data(self, origin: str, target: str, _: str) -> Answer:
        """The text of a file that a lecture could link to. Reading it does not serve it."""
        found = self.link(origin, target, "")
        if not found.file:
            return Answer(found.fault or "It is not a data file.")
        try:
            return Answer(text=self._read(found.file))
        except SourceError as error:
            return Answer(f"Line {error.line}: {error}" if error.line > 1 else str(error))

    def answers_like(self, other: "Index") -> bool:
        """Whether every link and label leads where it does in `other`."""
        return (
            (self.files, self._excluded, self._drafts)
            == (other.files, other._excluded, other._drafts)
            and list(self.slugs.items()) == list(other.slugs.items())
            and all(
                source is (was := other.sources[path])
                or (source.draft, source.awaits_release, source.labels)
                == (was.draft, was.awaits_release, was.labels)
                for path, source in self.sources.items()
            )
        )

    def _lecture(self, origin: str, path: str, fragment: str) -> Answer:
        source = self.sources[path]
        if source.draft and path != origin:
            # With neither a fault nor an address, a link is plain text.
            return Answer() if source.awaits_release else Answer(_DRAFT)
        anchor = fragment and (source.labels.get(fragment) or anchor_of(fragment))
        url = references.to_lecture(self.slugs[path], anchor)
        return Answer(url=url, lecture=path, anchor=anchor)

    def _locate(self, origin: str, target: str) -> str | None:
        for candidate in _candidates(origin, target):
            if (holder_of(candidate) or candidate) in self.files:
                return candidate
            if path := self._loosely.get(_loose(candidate)):
                return path
        if target.startswith("/lectures/"):
            return self._by_slug.get(target.removeprefix("/lectures/"))
        # Obsidian finds a bare name in any folder.
        if "/" not in target:
            for name in _spellings(target):
                if paths := self._by_name.get(_loose(name)):
                    return paths[0] if len(paths) == 1 else None
        return None

    def _suggestion(self, origin: str, target: str) -> str:
        here = posixpath.dirname(origin)
        folder, name = posixpath.split(posixpath.normpath(posixpath.join(here, target)))
        near = self._by_name.get(_loose(name)) or self._by_folder.get(folder, [])[:200]
        public = filter(self._is_public, near)
        return did_you_mean(target, [posixpath.relpath(f"/{path}", f"/{here}") for path in public])

    def _is_public(self, path: str) -> bool:
        if is_source(path):
            return path in self.sources and not self.sources[path].draft
        return path not in self._excluded and path not in self._drafts

    @cached_property
    def _loosely(self) -> dict[str, str]:
        return {_loose(path): path for path in sorted(self.files)}

    @cached_property
    def _by_slug(self) -> dict[str, str]:
        return {slug: path for path, slug in self.slugs.items()}

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        return self._grouped(lambda path: _loose(posixpath.basename(path)))

    @cached_property
    def _by_folder(self) -> dict[str, list[str]]:
        return self._grouped(posixpath.dirname)

    def _grouped(self, key: Callable[[str], str]) -> dict[str, list[str]]:
        groups = defaultdict(list)
        for path in sorted(self.files):
            groups[key(path)].append(path)
        return dict(groups)

    @cached_property
    def _labels(self) -> dict[str, str]:
        sources = list(reversed(list(self.sources.values())))
        waiting = [source for source in sources if source.awaits_release]
        published = [source for source in sources if not source.draft]
        return {label: one.path for one in (*waiting, *published) for label in one.labels}


def _loose(path: str) -> str:
    """Notes written on a Mac or on Windows rely on case and accent encoding not mattering."""
    return unicodedata.normalize("NFC", path).casefold()


def _candidates(origin: str, target: str) -> Iterator[str]:
    target = target.replace("\\", "/")
    folders = [str(parent) for parent in PurePosixPath(origin).parents]
    if target.startswith("/"):
        folders.reverse()  # a site's root may be a folder of the course, such as docs
    else:
        folders.append(posixpath.splitext(origin)[0])  # as a page, week.md is often week/
    for folder in folders:
        path = posixpath.join(folder, target.lstrip("/"))
        yield from map(posixpath.normpath, _spellings(path))


def _is_front_page(origin: str, target: str) -> bool:
    path = posixpath.normpath(posixpath.join(posixpath.dirname(origin), target))
    return path.lower().lstrip("/") in (".", "readme.md", "readme", "index.html")


def _spellings(path: str) -> Iterator[str]:
    """Links often name the page that a site generator would make, not its source."""
    stem = path.removesuffix(".html").removesuffix(".ipynb").rstrip("/")
    if not is_markdown(path):
        for base in (stem, *(f"{stem}/{name}".lstrip("/") for name in ("index", "README"))):
            yield from (base + suffix for suffix in SOURCE_SUFFIXES)
    yield path
    yield from (path.removesuffix(".*") + suffix for suffix in IMAGE_SUFFIXES)
