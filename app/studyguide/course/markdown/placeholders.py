"""Placeholders, which stand for maths, code and the like while Markdown is parsed and sanitised."""

import re
import secrets
from bisect import bisect_right
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from studyguide.course.maths.definitions import Macros
from studyguide.course.outputs import Output, Results

# No author can type, or spell with entities, a placeholder that holds this.
_SECRET = secrets.token_hex(4)


class PlaceholderSyntax:
    """Numbered placeholders. Like `$x$`, they open and close with punctuation, for emphasis."""

    def __init__(self, letter: str) -> None:
        self._opening = f"⸄{_SECRET}{letter}"
        self.pattern = re.compile(rf"{self._opening}(\d+)⸅")

    def make(self, number: int) -> str:
        return f"{self._opening}{number}⸅"


PLACEHOLDER = PlaceholderSyntax("c")  # for source that the scanner has protected
STASHED = PlaceholderSyntax("p")  # for HTML in the stash

OUTPUT = "stored\noutput"  # in place of a fence's language, which is never two lines

Kind = Literal[
    "maths",
    "display",
    "doubled",  # $$…$$ amid text, which is inline in kramdown and display elsewhere
    "value",
    "code",
    "fence",
    "role",
    "reference",
    "citation",
    "footnote",
    "anchor",
    "link",  # with no words of its own
    "wiki",
    "image",
    "media",  # a video or a frame, by its address
    "unsupported",
]


@dataclass(frozen=True, slots=True)
class Placeholder:
    """What one placeholder stands for."""

    kind: Kind
    line: int
    source: str  # as written, less anything hidden
    body: str  # the TeX, the code, the target…
    detail: str = ""  # its label, language, caption…


class Excerpt(NamedTuple):
    """A part of the scanned text, such as the body of a block."""

    text: str
    row: int  # where it starts in the scanned text, from 0


@dataclass
class Scanned:
    """A text with its placeholders, and without anything private."""

    text: str = ""
    lines: list[int] = field(default_factory=list)  # the line in the file of each row of `text`
    placeholders: list[Placeholder] = field(default_factory=list)
    macros: list[tuple[int, Macros]] = field(default_factory=list)  # in force from each line
    chunk_labels: set[str] = field(default_factory=set)  # which name what the code would draw
    results: Results = field(default_factory=Results)  # all that is stored for its chunks
    outputs: list[Output] = field(default_factory=list)  # those that placeholders stand for
    chunk_defaults: dict[str, str] = field(default_factory=dict)  # from knitr's `opts_chunk`
    lacks_results: bool = False  # whether that has been reported

    def line(self, row: int) -> int:
        return self.lines[min(row, len(self.lines) - 1)]

    def row(self, line: int) -> int:
        return max(0, bisect_right(self.lines, line) - 1)

    def macros_at(self, line: int) -> Macros:
        return self.macros[bisect_right(self.macros, line, key=lambda entry: entry[0]) - 1][1]

    def sole_placeholder(self, text: str) -> Placeholder | None:
        found = PLACEHOLDER.pattern.fullmatch(text.strip())
        return self.placeholders[int(found[1])] if found else None

    def restore(self, text: str) -> str:
        """`text` as it was written."""
        return PLACEHOLDER.pattern.sub(lambda found: self.placeholders[int(found[1])].source, text)

    def restore_lines(self, excerpt: Excerpt, after: int) -> str:
        """`excerpt` as written from below line `after`, with blank lines where any were hidden."""
        lines: list[str] = []
        for row, text in enumerate(excerpt.text.split("\n"), start=excerpt.row):
            lines += [""] * (self.line(row) - after - 1 - len(lines))
            lines += self.restore(text).split("\n")
        return "\n".join(lines)

    def looks_like_kramdown(self) -> bool:
        """Whether `$$` is this text's usual way to write inline maths."""
        kinds = [placeholder.kind for placeholder in self.placeholders]
        return kinds.count("doubled") > kinds.count("maths")
