"""Names a notebook's cells in place of the lines of the Markdown that it was read as."""

import re
from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import replace

from studyguide.course.diagnostics import Diagnostic, Withheld
from studyguide.course.folder.source import Source

_LINE = re.compile(r"\b(?:on|at) line (\d+)")
_OTHER_PLACE = re.compile(r"(?<=also at )(.+\.ipynb):(\d+)")


def in_cell(diagnostic: Diagnostic, sources: Mapping[str, Source]) -> Diagnostic:
    """Its `line` becomes the cell's number."""

    def other(found: re.Match[str]) -> str:
        source = sources.get(found[1])
        return f"{found[1]}, cell {_cell(source, int(found[2]))}" if source else found[0]

    message = _OTHER_PLACE.sub(other, diagnostic.message)
    source = sources.get(diagnostic.path)
    if source is None or not source.cells:
        return replace(diagnostic, message=message)
    message = _LINE.sub(lambda found: f"in cell {_cell(source, int(found[1]))}", message)
    return replace(diagnostic, line=_cell(source, diagnostic.line), message=message)


def withheld_cell(passage: Withheld, sources: Mapping[str, Source]) -> Withheld:
    source = sources.get(passage.path)
    if source is None or not (source.cells and passage.line):
        return passage
    return replace(passage, line=_cell(source, passage.line))


def _cell(source: Source, line: int) -> int:
    index = bisect_right(source.cells, line, key=lambda cell: cell[0])
    return source.cells[max(0, index - 1)][1] if source.cells else 1
