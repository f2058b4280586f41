"""Finds the results that become part of the prose, by comparing a source with its rendering."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence

from studyguide.course.outputs import Output
from studyguide.course.results.markdown_twin import Locate, with_figures_located
from studyguide.course.results.matching import Written

_INLINE = re.compile(r"`((?:r|\{(?:r|python|julia)\}) [^`\n]+)`")
_ECHOED = re.compile(r"\A\s*(`{3,}+) ?\{[^{}\n]*\.cell-code.*\n(?:.*\n)*?\1$", re.MULTILINE)
_FEWEST_CHARACTERS = 8  # around the code, for a line to be recognised by


def inline_values(source: str, rendered: str) -> dict[tuple[int, str], str]:
    """What code such as `r mean(x)` gave, by line and code. A line in any doubt has none."""
    values: dict[tuple[int, str], str] = {}
    lines = sorted(set(rendered.split("\n")))
    for number, line in enumerate(source.split("\n"), 1):
        parts = _INLINE.split(line)
        around, codes = parts[::2], parts[1::2]
        if codes and all(around[1:-1]) and len("".join(around)) >= _FEWEST_CHARACTERS:
            alike = _starting_with(around[0], lines)
            found = [between for one in alike if (between := _between(around, one))]
            if len(found) == 1:
                pairs = set(zip(codes, found[0], strict=True))
                if len(pairs) == len(set(codes)):  # `r runif(1)` gives another value each time
                    values |= {(number, code): value for code, value in pairs}
    return values


def take_asis(fences: Sequence[Written], source: str, rendered: str, locate: Locate) -> None:
    """Gives an `asis` chunk what lies between the lines of prose on either side of it."""
    written, lines = source.split("\n"), rendered.split("\n")
    counts, rows = Counter(lines), {line: row for row, line in enumerate(lines)}
    for one in (one for one in fences if one.chunk.writes_prose):
        above = next(filter(str.strip, reversed(written[: one.line - 1])), "")
        below = next(filter(str.strip, written[one.last_line :]), None)
        edges = [above] if below is None else [above, below]
        if all(counts[edge] == 1 and "```" not in edge for edge in edges):
            between = lines[rows[above] + 1 : rows[below] if below else None]
            text = _ECHOED.sub("", "\n".join(between))
            if ".cell" not in text:
                one.outputs = [Output("markdown", with_figures_located(text, locate))]


def _starting_with(start: str, lines: list[str]) -> list[str]:
    """`lines` are sorted."""
    first = bisect_left(lines, start)
    return lines[first : bisect_right(lines, start, first, key=lambda line: line[: len(start)])]


def _between(around: list[str], line: str) -> list[str]:
    """What `line` has in the gaps between these texts, if it has them all, and in only one way."""
    if not (line.startswith(around[0]) and line[len(around[0]) :].endswith(around[-1])):
        return []
    rest, values = line[len(around[0]) : len(line) - len(around[-1])], []
    for text in around[1:-1]:
        value, found, rest = rest.partition(text)
        if not found:
            return []
        values.append(value)
    is_doubtful = any(text in rest for text in around[1:-1]) or _INLINE.search(line)
    return [] if is_doubtful else [*values, rest]
