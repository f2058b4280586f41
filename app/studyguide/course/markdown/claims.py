"""What the scanner leaves: text with a marker in place of each claim."""

from bisect import bisect_right
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from studyguide.course.markdown.markers import CLAIM
from studyguide.course.maths.definitions import Macros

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
    "unsupported",
]


@dataclass(frozen=True, slots=True)
class Claim:
    kind: Kind
    line: int
    source: str  # as written, less anything hidden
    body: str  # the TeX, the code, the target…
    detail: str = ""  # its label, language, caption…


class Passage(NamedTuple):
    text: str
    row: int  # where it starts in the scanned text, from 0


@dataclass
class Scanned:
    text: str = ""
    lines: list[int] = field(default_factory=list)  # the line in the file of each row of `text`
    claims: list[Claim] = field(default_factory=list)
    macros: list[tuple[int, Macros]] = field(default_factory=list)  # in force from each line
    chunk_labels: set[str] = field(default_factory=set)  # which name what the code would draw

    def line(self, row: int) -> int:
        return self.lines[min(row, len(self.lines) - 1)]

    def row(self, line: int) -> int:
        return max(0, bisect_right(self.lines, line) - 1)

    def macros_at(self, line: int) -> Macros:
        return self.macros[bisect_right(self.macros, line, key=lambda entry: entry[0]) - 1][1]

    def sole_claim(self, text: str) -> Claim | None:
        found = CLAIM.pattern.fullmatch(text.strip())
        return self.claims[int(found[1])] if found else None

    def restore(self, text: str) -> str:
        """`text` as it was written."""
        return CLAIM.pattern.sub(lambda found: self.claims[int(found[1])].source, text)

    def restore_lines(self, passage: Passage, after: int) -> str:
        """`passage` as written from below line `after`, with blank lines where any were hidden."""
        lines: list[str] = []
        for row, text in enumerate(passage.text.split("\n"), start=passage.row):
            lines += [""] * (self.line(row) - after - 1 - len(lines))
            lines += self.restore(text).split("\n")
        return "\n".join(lines)

    def looks_like_kramdown(self) -> bool:
        """Whether `$$` is this text's usual way to write inline maths."""
        kinds = [claim.kind for claim in self.claims]
        return kinds.count("doubled") > kinds.count("maths")
