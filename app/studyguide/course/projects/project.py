"""What another tool's settings say about the files in their folder."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, NamedTuple

from studyguide.course.scope import Book

# unlisted: not a page of the project.  excluded: shut out by name, be it a page or a download.
# draft: a page that is not ready.  undecided: the settings that govern it cannot be read.
Kind = Literal["unlisted", "excluded", "draft", "undecided"]


class Hold(NamedTuple):
    """Why a file is kept from students."""

    kind: Kind
    reason: str


@dataclass
class Project:
    """Paths are relative to the project's own folder."""

    title: str = ""
    contents: dict[str, str] = field(default_factory=dict)  # pages in order, each with its part
    part_pages: dict[str, str] = field(default_factory=dict)  # where parts get their titles
    title_page: str = ""  # where the book gets its title, if from a page
    order: list[str] = field(default_factory=list)  # of the pages that `contents` does not list
    withheld: dict[str, list[Hold]] = field(default_factory=dict)
    collected: set[str] = field(default_factory=set)  # pages in spite of a leading underscore
    metadata: Mapping[str, object] = field(default_factory=dict)  # settings that pages inherit
    profiles: tuple[str, ...] = ()
    book: Book = field(default_factory=Book)
    changes_at: list[datetime] = field(default_factory=list)  # when a page appears or expires

    def withhold(self, paths: Iterable[str], kind: Kind, reason: str) -> None:
        for path in paths:
            self.withheld.setdefault(path, []).append(Hold(kind, reason))

    def withhold_unlisted(self, pages: Iterable[str], reason: str) -> None:
        """For a tool that builds only what its contents list."""
        self.withhold((page for page in pages if page not in self.contents), "unlisted", reason)

    def withhold_until(self, page: str, moment: datetime) -> None:
        self.withhold([page], "draft", f"It is dated {moment:%Y-%m-%d %H:%M %Z}, and appears then.")
        self.changes_at.append(moment)
