"""What rendering a file gives. Reading one back from the cache needs none of the parser."""

from dataclasses import dataclass
from html import escape
from typing import NamedTuple

from studyguide.course.diagnostics import Diagnostic, Withheld
from studyguide.course.folder.bibliography import Work
from studyguide.course.model import ExplorerSlot, Lecture
from studyguide.course.names import title_from_path
from studyguide.course.scope import Lookups, Target
from studyguide.fingerprints import fingerprint


class Link(NamedTuple):
    line: int
    lecture: str  # its path
    anchor: str


@dataclass(frozen=True, slots=True)
class Rendered:
    """A lecture, with what is needed to check it against the rest of its course."""

    lecture: Lecture
    diagnostics: tuple[Diagnostic, ...]
    lookups: Lookups
    anchors: frozenset[str] = frozenset()
    links: tuple[Link, ...] = ()
    embeds: tuple[tuple[int, ExplorerSlot], ...] = ()
    targets: tuple[Target, ...] = ()
    awaits_wording: bool = False  # whether any link is to take its words from its target
    withheld: tuple[Withheld, ...] = ()
    works: tuple[Work, ...] = ()  # that it cites
    language: str = "en"


def unreadable(fault: Diagnostic, slug: str) -> Rendered:
    """A lecture with nothing in it, for a file that could not be read."""
    title = title_from_path(fault.path)
    lecture = Lecture(
        fault.path, slug, title, "", None, fingerprint(fault), (), (), (), (), (), (), escape(title)
    )
    return Rendered(lecture, (fault,), Lookups(fault.path))
