"""How rendered HTML refers to the site's own pages and files.

A rendering is cached, and may be served under any path, so it holds no addresses. `web.urls`
turns these references into addresses as each page is sent.
"""

import re
from dataclasses import dataclass
from urllib.parse import quote, unquote

SCHEME = "course"
_PARTS = re.compile(rf"{SCHEME}:(\w+)/([^?#]*)(.*)", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Place:
    """Where something is written, and the card on which students meet it."""

    path: str
    line: int
    lecture: str  # slug
    card: str  # anchor

    @property
    def reference(self) -> str:
        return to_lecture(self.lecture, self.card)


def to_lecture(slug: str, anchor: str = "") -> str:
    return f"{SCHEME}:lecture/{slug}" + (anchor and f"#{anchor}")


def to_file(path: str, fragment: str = "") -> str:
    return f"{SCHEME}:file/{quote(path)}" + (fragment and f"#{quote(fragment)}")


def to_term(anchor: str) -> str:
    return f"{SCHEME}:term/#{anchor}"


def to_page(path: str = "") -> str:
    """Any other page, as its author wrote it from the site's root, with any query."""
    return f"{SCHEME}:page/{path.removeprefix('/')}"


def parse(reference: str) -> tuple[str, str, str]:
    """Its kind, the slug or path that it names, and any query and anchor that follow."""
    parts = _PARTS.fullmatch(reference)
    assert parts is not None
    return parts[1], unquote(parts[2]), parts[3]
