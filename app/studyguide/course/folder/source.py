"""What can be known of a lecture without rendering it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from studyguide.course.diagnostics import Diagnostic, Withheld
from studyguide.course.folder.drafts import DraftMark
from studyguide.course.folder.front_matter import FrontMatter, read_front_matter
from studyguide.course.folder.labels import find_headings, find_labels
from studyguide.course.folder.release import ReleaseMark
from studyguide.course.folder.targets import named_paths
from studyguide.course.names import slugify
from studyguide.course.outputs import Results
from studyguide.fingerprints import fingerprint


@dataclass(frozen=True)
class Source:
    path: str
    text: str  # for a notebook, its cells as Markdown
    listed_as_draft: bool = False  # by its project or its release date
    awaits_release: bool = False  # a draft only until its date
    results: Results = field(default_factory=Results)
    cells: tuple[tuple[int, int], ...] = ()  # the line at which each starts, and its number
    # What was found, and what was left out, in reading a notebook or stored results.
    diagnostics: tuple[Diagnostic, ...] = ()
    withheld: tuple[Withheld, ...] = ()

    @cached_property
    def digest(self) -> str:
        return fingerprint(self.text, self.results, self.cells, self.diagnostics, self.withheld)

    @cached_property
    def front_matter(self) -> FrontMatter:
        return read_front_matter(self.text)

    @cached_property
    def draft_mark(self) -> DraftMark | None:
        return self.front_matter.draft_mark

    @cached_property
    def release_marks(self) -> list[ReleaseMark]:
        return self.front_matter.release_marks

    @property
    def draft(self) -> bool:
        return self.listed_as_draft or self.draft_mark is not None

    @cached_property
    def own_slug(self) -> str:
        return slugify(self.front_matter.text("slug"))

    @cached_property
    def labels(self) -> Mapping[str, str]:
        """Each name that can be referred to, and its id in the page."""
        return find_labels(self.text)

    @cached_property
    def headings(self) -> Mapping[str, str]:
        return find_headings(self.text)

    @cached_property
    def named_paths(self) -> frozenset[str]:
        return named_paths(self.path, self.text)

    # Both are cached, so that what is worked out from a lecture outlasts an edit to another.
    @cached_property
    def as_draft(self) -> "Source":
        return replace(self, listed_as_draft=True)

    @cached_property
    def as_awaited(self) -> "Source":
        return replace(self, listed_as_draft=True, awaits_release=True)
