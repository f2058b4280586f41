"""Tables in other forms than GitHub's: Pandoc's simple and grid ones, and MyST's lists."""

import re
from collections.abc import Iterator

from markdown_it.rules_block import StateBlock

from studyguide.course.markdown.containers import line_text

Rows = list[list[str]]  # of cells, each in Markdown; the first row is the header

_BORDER = re.compile(r"\+[-=:+]{3,}\+")
_RULE = re.compile(r"-{2,}[- ]*")
_GAP = re.compile(r" {2,}|\t")
_ITEM = re.compile(r"^(?:([*-]) +| {2,4})[*-](?: +|$)", re.MULTILINE)


def drawn(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A block rule. Cells that span columns are beyond it, and such a table is left as text."""
    lines = (line_text(state, line) for line in range(start, end))
    rows, length = (_grid if _BORDER.fullmatch(line_text(state, start)) else _simple)(lines)
    if len(rows) < 2 or any(len(row) != len(rows[0]) for row in rows):
        return False
    if not silent:
        token = state.push("drawn_table", "", 0)
        token.map, token.meta["rows"] = [start, start + length], rows
        state.line = start + length
    return True


def listed(text: str) -> Rows:
    """The body of a `list-table`: a list of rows, each a list of cells."""
    rows: Rows = []
    parts = _ITEM.split(text)
    for opens_row, cell in zip(parts[1::2], parts[2::2], strict=True):
        if opens_row or not rows:
            rows.append([])
        rows[-1].append(" ".join(cell.split()))
    return rows


def _grid(lines: Iterator[str]) -> tuple[Rows, int]:
    rows: Rows = []
    waiting: Rows = []  # the lines of one row
    length = 0
    for line in lines:
        if _BORDER.fullmatch(line):
            rows += [[" ".join(cell).strip() for cell in zip(*waiting, strict=True)]] * bool(
                waiting
            )
            waiting = []
        elif not line.startswith("|"):
            break
        else:
            waiting.append([cell.strip() for cell in line[1:].removesuffix("|").split("|")])
            if len(waiting[-1]) != len(waiting[0]):
                break
        length += 1
    return ([], 0) if waiting else (rows, length)


def _simple(lines: Iterator[str]) -> tuple[Rows, int]:
    """Columns are told apart by their gaps, since a formula no longer has its written width."""
    header = next(lines)
    framed = bool(_RULE.fullmatch(header))  # its rows may then have blank lines between them
    header = next(lines, "") if framed else header
    if not _RULE.fullmatch(rule := next(lines, "")) or " " not in rule:
        return [], 0
    columns, rows, length = len(rule.split()), [_GAP.split(header)], 2 + framed
    rows[0][:0] = [""] * (len(rows[0]) == columns - 1)  # an empty corner
    for line in lines:
        if not line and not framed:
            break
        length += 1
        if _RULE.fullmatch(line):
            break
        rows += [_GAP.split(line)] * bool(line)
        if len(rows[-1]) != columns:
            return [], 0
    return rows, length
