"""Resolves a lecture's links, labels and includes against the rest of its course."""

import posixpath
from collections.abc import Callable, Collection, Mapping, Set
from dataclasses import dataclass
from functools import cached_property

from studyguide.course import references
from studyguide.course.folder.bibliography import (
    BIB_SUFFIXES,
    Bibliography,
    Work,
    read_bibliography,
)
from studyguide.course.folder.files import (
    SourceError,
    is_knitted,
    is_markdown,
    is_source,
)
from studyguide.course.folder.labels import heading_key
from studyguide.course.folder.locator import Locator
from studyguide.course.folder.source import Source
from studyguide.course.folder.targets import as_written, is_front_page, loose
from studyguide.course.names import anchor_of
from studyguide.course.outputs import holder_of

_DRAFT = "It is a draft, which students cannot see."
WITHHELD = "It is withheld from students."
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
    works: tuple[Work, ...] = ()


class Index:
    """`excluded` files are not served, and `drafts` are not included either.

    A link to one of `drafts` has the fault given there, or with none, is plain text. A link to
    one of `twins` leads to the lecture that it is another form of. A `reserved` file is one
    that a draft names, and a published lecture gets it only by its own path, never by a guess.
    """

    def __init__(
        self,
        files: Collection[str],
        sources: Mapping[str, Source],
        slugs: Mapping[str, str],
        read: Callable[[str], str],
        excluded: Set[str] = frozenset(),
        drafts: Mapping[str, str] | None = None,
        twins: Mapping[str, str] | None = None,
        reserved: Set[str] = frozenset(),
    ) -> None:
        self.files = files
        self.sources = sources
        self.slugs = slugs
        self._locator = Locator(files, sources, slugs)
        self._read = read
        self._excluded = excluded
        self._drafts = drafts or {}
        self._twins = twins or {}
        self._reserved = reserved
        self._bibliography_in: dict[str, Bibliography] = {}

    def link(self, origin: str, target: str, fragment: str) -> Answer:
        path = self._locator.locate(origin, target)
        if target and path not in self.sources and is_front_page(origin, target):
            return Answer(url=references.to_page())
        if path is None:
            return self._missing(origin, target)
        if path in self.sources:
            return self._lecture(origin, path, fragment)
        if self._twins.get(path) in self.sources:
            return self._lecture(origin, self._twins[path], fragment)
        if self._is_held(path, origin):
            return Answer(self._drafts[holder_of(path) or path])
        if fault := self._unsafe_guess(origin, target, path):
            return Answer(fault)
        # A lecture that is published in spite of an exclusion needs the images beside it.
        if path in self._excluded and origin not in self._excluded:
            return Answer(WITHHELD)
        if is_markdown(path):
            # Served as it is, its comments would show.
            return Answer(f"{posixpath.basename(path)} is not a published lecture.")
        return Answer(url=references.to_file(path, fragment), file=path)

    def label(self, origin: str, label: str, _: str) -> Answer:
        path = self._labels.get(label, origin)
        return Answer(_MISSING) if path == origin else self._lecture(origin, path, label)

    def heading(self, origin: str, name: str, reach: str) -> Answer:
        """What `#name` means in this lecture or, if `reach` is "book", in any."""
        own = self.sources.get(origin)
        if own and (name in own.labels or heading_key(name) in own.headings):
            return self._lecture(origin, origin, name)
        path = reach == "book" and (self._labels.get(name) or self._headings.get(heading_key(name)))
        return self._lecture(origin, path, name) if path else Answer(_MISSING)

    def note(self, origin: str, target: str, _: str) -> Answer:
        """The text of a lecture to embed, which must be one that a link could lead to."""
        answer = self.link(origin, target, "") if target else self._lecture(origin, origin, "")
        if not answer.lecture:
            return Answer(answer.fault)
        return Answer(lecture=answer.lecture, text=self.sources[answer.lecture].text)

    def citation(self, origin: str, key: str, names: str) -> Answer:
        """The work with this key, or all for "*", in the files named on the lines of `names`."""
        found, faults = self._bibliographies(origin, names.splitlines())
        if key == "*":
            return Answer(works=tuple(work for one in found.values() for work in one.works()))
        for path, bibliography in found.items():
            try:
                if work := bibliography.work(key):
                    return Answer(works=(work,))
            except SourceError as error:
                return Answer(f"Its entry in {path} cannot be read: {error}.")
        if not found:
            return Answer(" ".join(faults) or "The course has no .bib file.")
        return Answer(" ".join([f"It is not in {' or '.join(found)}.", *faults]))

    def text(self, origin: str, target: str, _: str) -> Answer:
        path = self._locator.locate(origin, target)
        if path is None:
            return self._missing(origin, target)
        try:
            text = self._read(path)
        except SourceError as error:
            return Answer(str(error))
        is_draft = is_source(path) and (self.sources.get(path) or Source(path, text)).draft
        if is_draft or self._is_held(path, origin):
            return Answer(_DRAFT)
        if fault := self._unsafe_guess(origin, target, path):
            return Answer(fault)
        if (lecture := self._twins.get(path, origin)) != origin and not is_knitted(path):
            return Answer(f"It is made from {lecture}, and may hold what that hides. Use that.")
        return Answer(included=path, text=text)

    def data(self, origin: str, target: str, _: str) -> Answer:
        """The text of a file that a lecture could link to. Reading it does not serve it."""
        found = self.link(origin, target, "")
        if not found.file:
            return Answer(found.fault or ("It is not a data file." if found.url else WITHHELD))
        try:
            return Answer(included=found.file, text=self._read(found.file))
        except SourceError as error:
            return Answer(f"Line {error.line}: {error}" if error.line > 1 else str(error))

    def answers_like(self, other: "Index") -> bool:
        """Whether every link and label leads where it does in `other`."""
        return (
            (self.files, self._excluded, self._drafts, self._twins)
            == (other.files, other._excluded, other._drafts, other._twins)
            and self._reserved == other._reserved
            and list(self.slugs.items()) == list(other.slugs.items())
            and all(
                source is (was := other.sources[path]) or _outward(source) == _outward(was)
                for path, source in self.sources.items()
            )
        )

    def _is_held(self, path: str, origin: str) -> bool:
        """A draft may use its own parts, which are held back with it."""
        return (holder_of(path) or path) in self._drafts and not self._is_draft(origin)

    def _is_draft(self, path: str) -> bool:
        return path in self._drafts or (path in self.sources and self.sources[path].draft)

    def _unsafe_guess(self, origin: str, target: str, path: str) -> str:
        """The fault in a target that leads to a draft's file in another folder than it names."""
        if path not in self._reserved or self._is_draft(origin):
            return ""
        named, found = (loose(posixpath.dirname(one)) for one in (as_written(origin, target), path))
        if named == found:
            return ""
        return f"It is not there, and {path} is a draft's. To publish that, write “/{path}”."

    def _lecture(self, origin: str, path: str, fragment: str) -> Answer:
        source = self.sources[path]
        if source.draft and path != origin:
            # With neither a fault nor an address, a link is plain text.
            return Answer() if source.awaits_release else Answer(_DRAFT)
        anchor = fragment and (source.labels.get(fragment) or _heading_id(source, fragment))
        url = references.to_lecture(self.slugs[path], anchor)
        return Answer(url=url, lecture=path, anchor=anchor)

    def _bibliographies(
        self, origin: str, names: list[str]
    ) -> tuple[dict[str, Bibliography], list[str]]:
        """Those named, or else all in the course, and why any cannot be read."""
        found, faults = {}, []
        unnamed = (f"/{path}" for path in self._bib_files if not self._is_held(path, origin))
        for name in names or unnamed:
            try:
                path = self._locator.locate(origin, name)
                if path is None or self._is_held(path, origin):
                    raise SourceError(WITHHELD if path else _MISSING)
                if not path.lower().endswith(BIB_SUFFIXES):
                    raise SourceError("Only BibTeX is read. Export it as a .bib file.")
                if path not in self._bibliography_in:
                    self._bibliography_in[path] = read_bibliography(self._read(path))
                found[path] = self._bibliography_in[path]
            except SourceError as error:
                faults.append(f"{name.lstrip('/')} is not read. {error}")
        return found, faults

    def _missing(self, origin: str, target: str) -> Answer:
        return Answer(_MISSING + self._locator.suggestion(origin, target, self._is_public))

    def _is_public(self, path: str) -> bool:
        if is_source(path):
            return path in self.sources and not self.sources[path].draft
        return not (path in self._excluded or path in self._drafts or path in self._reserved)

    @cached_property
    def _labels(self) -> dict[str, str]:
        """A heading's id outranks the same name on a theorem, which bookdown keeps apart."""
        pairs = [(label, one) for one in self._linkable for label in one.labels]
        pairs.sort(key=lambda pair: heading_key(pair[0]) in pair[1].headings)
        return {label: one.path for label, one in pairs}

    @cached_property
    def _headings(self) -> dict[str, str]:
        return {key: one.path for one in self._linkable for key in one.headings}

    @cached_property
    def _linkable(self) -> list[Source]:
        """The lectures that a name may be in, the likeliest last."""
        sources = list(reversed(list(self.sources.values())))
        waiting = [source for source in sources if source.awaits_release]
        return [*waiting, *(source for source in sources if not source.draft)]

    @cached_property
    def _bib_files(self) -> list[str]:
        own = (path for path in sorted(self.files) if path.lower().endswith(BIB_SUFFIXES))
        return [path for path in own if path not in self._excluded]


def _outward(source: Source) -> tuple[object, ...]:
    """All that links to a lecture depend on."""
    return (
        source.draft,
        source.awaits_release,
        source.labels,
        source.headings,
        source.front_matter.text("permalink"),
    )


def _heading_id(source: Source, name: str) -> str:
    headings, ours = source.headings, anchor_of(name)
    return ours if ours in headings.values() else headings.get(heading_key(name), ours)
