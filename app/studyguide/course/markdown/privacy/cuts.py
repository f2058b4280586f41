"""Removes stretches of a text, keeping track of the line that each remaining row came from."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple

from studyguide.course.diagnostics import Report

_MARGIN = re.compile(r"[ \t>]*")
_REST_OF_LINE = re.compile(r"[ \t]*(?:\n|\Z)")


class Cut(NamedTuple):
    start: int
    end: int
    reason: str = ""  # empty for mere syntax, which is not listed as withheld


class NumberedText:
    """A text, with the line in its file of each of its rows."""

    def __init__(self, string: str, lines: list[int]) -> None:
        self.string = string
        self.lines = lines
        self.rows = string.split("\n")
        self._starts = [0, *(found.end() for found in re.finditer("\n", string))]

    def start(self, row: int) -> int:
        return self._starts[row] if row < len(self._starts) else len(self.string)

    def row(self, position: int) -> int:
        return bisect_right(self._starts, position) - 1

    def line(self, position: int) -> int:
        return self.lines[self.row(position)]

    def margin(self, position: int) -> re.Match[str]:
        """The indentation and quote marks of this position's row."""
        start = self._starts[self.row(position)]
        found = _MARGIN.match(self.string, start, start + 200)
        assert found
        return found

    def ends_row(self, position: int) -> re.Match[str] | None:
        return _REST_OF_LINE.match(self.string, position)

    def cut_rows(self, first: int, stop: int, reason: str) -> Cut:
        return Cut(self.start(first), self.start(stop), reason)

    def without(self, cuts: Iterable[Cut], report: Report) -> "NumberedText":
        """What no cut covers. A passage is reported unless it lies within another."""
        kept, position = [], 0
        for start, end, reason in sorted(map(self._widened, cuts), key=lambda c: (c.start, -c.end)):
            if reason and end > position:
                report.withhold(self.line(start), reason)
            kept.append((position, start))
            position = max(position, end)
        if not kept:
            return self
        parts: list[str] = []
        lines = self.lines[:1]
        for start, end in [*kept, (position, len(self.string))]:
            if start < end:
                if not parts or parts[-1].endswith("\n"):
                    lines[-1] = self.line(start)
                parts.append(self.string[start:end])
                lines += self.lines[self.row(start) + 1 : self.row(end) + 1]
        return NumberedText("".join(parts), lines)

    def _widened(self, cut: Cut) -> Cut:
        """Take whole rows where possible, since a blank one would split a table or a list."""
        margin, rest = self.margin(cut.start), self.ends_row(cut.end)
        if rest and margin.end() >= cut.start and self.string[cut.end - 1 : cut.end] != "\n":
            return Cut(margin.start(), rest.end(), cut.reason)
        return cut
