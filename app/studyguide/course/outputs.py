"""What code gave when its author ran it. Nothing is ever run here."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

# An image inside a notebook or a page is named as if that file were a folder.
_EMBEDDED = re.compile(r"(.+\.(?i:ipynb|html))/[0-9a-f]{32}\.(?:png|jpeg|gif|webp|svg)")

Kind = Literal[
    "code",  # a part of the chunk, where outputs come between its lines
    "text",
    "messages",  # warnings and progress, from standard error
    "error",
    "image",
    "html",
    "markdown",
    "interactive",  # it needs scripts, and has no still version
    "missing",  # a figure or a table that is not stored
]


class Output(NamedTuple):
    kind: Kind
    body: str = ""  # for an image, its path in the course
    description: str = ""
    width: int = 0
    height: int = 0


Outputs = tuple[Output, ...]


@dataclass(frozen=True, slots=True)
class Results:
    """All that is stored for one lecture."""

    by_line: Mapping[int, Outputs] = field(default_factory=dict)  # of each chunk's opening fence
    by_name: Mapping[str, Outputs] = field(default_factory=dict)  # by label, or `squashed` code
    inline: Mapping[tuple[int, str], str] = field(default_factory=dict)  # by line and code
    # By label. They may be a whole book's, so they are no part of one lecture's fingerprint.
    figures: Mapping[str, Outputs] = field(default_factory=dict, repr=False)

    def named(self, name: str) -> Outputs | None:
        return self.by_name.get(name, self.figures.get(name))


def squashed(code: str) -> str:
    """Code without its spacing and its option lines, which tools do not keep."""
    return re.sub(r"^[ \t]*#\|.*|\s", "", code, flags=re.MULTILINE)


def embedded_path(holder: str, content: bytes, extension: str) -> str:
    """It is made from the content, so it can be cached for good and cannot be guessed."""
    return f"{holder}/{hashlib.sha256(content).hexdigest()[:32]}.{extension}"


def holder_of(path: str) -> str:
    """The file that an embedded image is in, or "" for any other path."""
    found = _EMBEDDED.fullmatch(path)
    return found[1] if found else ""
