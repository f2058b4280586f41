"""Brings in the text of other files of the course, whole or in part."""

import re
from collections.abc import Mapping

from studyguide.course import limits
from studyguide.course.folder.files import SourceError, is_markdown
from studyguide.course.folder.front_matter import read_front_matter
from studyguide.course.markdown.scanner.core import Scanner
from studyguide.course.maths.tex import without_comments
from studyguide.course.vocabulary import is_near_miss

_BOUNDS = ("start-after", "start-at", "end-before", "end-at")
_SELECTORS = ("lines", "start-line", "end-line", *_BOUNDS)
# The lines that mark a named section for MkDocs' snippets, and for mdBook.
_SECTION_MARK = re.compile(
    r"8<-+ +\[ *(start|end) *: *([\w-]+) *\]|\bANCHOR(_END)?: *([\w-]+)", re.IGNORECASE
)


def include(
    scanner: Scanner, start: int, end: int, target: str, options: Mapping[str, str] | None = None
) -> None:
    """Part of a file is chosen by MyST's `options`, or by `:section` or `:3:8` after its name."""
    target, _, part = target.strip().strip("\"'").partition(":")
    try:
        lines = _read(scanner, target).split("\n")
        lines = _named_part(lines, part) if part else _selected(lines, options or {})
    except SourceError as error:
        # The lecture still reads without it, and its macros may well be in macros.tex.
        scanner.warn(start, f"“{target}” is not included. {error}")
        scanner.replace(start, end, "")
        return
    text = "\n".join(line for line in lines if not _SECTION_MARK.search(line))
    if is_markdown(target):
        scanner.splice(start, end, read_front_matter(text).body, target)
    elif target.endswith((".tex", ".sty")):
        scanner.define(without_comments(text + "\n"), start)
        scanner.replace(start, end, "")
    else:
        scanner.splice(
            start, end, f"{'`' * 9}{target.rpartition('.')[2]}\n{text}\n{'`' * 9}", target
        )


def _read(scanner: Scanner, target: str) -> str:
    context = scanner.context
    if target in context.including:
        raise SourceError("It includes itself.")
    context.includes_left -= 1
    if context.includes_left < 0:
        raise SourceError(f"A lecture may include up to {limits.INCLUDES} files.")
    text = context.read(target)
    context.characters_left -= len(text)
    if context.characters_left < 0:
        raise SourceError(f"A lecture may include up to {limits.FILE_BYTES:,} characters.")
    return text


def _selected(lines: list[str], options: Mapping[str, str]) -> list[str]:
    """A selection that cannot be followed gives nothing, since the rest may be private."""
    for key in options.keys() - _SELECTORS:
        if key.startswith(("start", "end")) or any(is_near_miss(key, one) for one in _SELECTORS):
            raise SourceError(f"The option “{key}” is unknown.")
    lines = lines[_number(options.get("start-line")) : _number(options.get("end-line"))]
    for key in filter(options.__contains__, _BOUNDS):
        at = next((row for row, line in enumerate(lines) if options[key] in line), None)
        if at is None or not options[key]:
            raise SourceError(f"It lacks the text that “{key}” names.")
        at += key in ("start-after", "end-at")
        lines = lines[at:] if key.startswith("start") else lines[:at]
    return _numbered(lines, options["lines"], "-") if "lines" in options else lines


def _named_part(lines: list[str], part: str) -> list[str]:
    if re.fullmatch(r"[\d:,]+", part):
        return _numbered(lines, part, ":")
    marks = ((row, _SECTION_MARK.search(line)) for row, line in enumerate(lines))
    rows = [row for row, mark in marks if mark and part in (mark[2], mark[4])]
    if len(rows) < 2:
        raise SourceError(f"It has no section “{part}” with a start and an end.")
    return lines[rows[0] + 1 : rows[1]]


def _numbered(lines: list[str], ranges: str, dash: str) -> list[str]:
    """The lines in ranges such as `1,3-5,9-`, counted from 1."""
    rows: set[int] = set()
    for one in ranges.split(",")[:100]:
        first, is_range, last = one.strip().partition(dash)
        stop = _number(last if is_range else first or "0")
        rows.update(range(len(lines))[max(0, (_number(first) or 1) - 1) : stop])
    return [lines[row] for row in sorted(rows)]


def _number(text: str | None) -> int | None:
    if text and not re.fullmatch(r"-?\d{1,9}", text):
        raise SourceError(f"“{text}” is not a line number.")
    return int(text) if text else None
