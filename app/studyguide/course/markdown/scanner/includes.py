"""Brings in the text of other files of the course, whole or in part."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from studyguide.course import limits
from studyguide.course.diagnostics import Report
from studyguide.course.folder.files import SourceError, is_source
from studyguide.course.folder.front_matter import read_front_matter
from studyguide.course.markdown.containers import pair_fences
from studyguide.course.markdown.placeholders import Scanned
from studyguide.course.markdown.scanner.core import Scanner
from studyguide.course.maths.tex import without_comments
from studyguide.course.vocabulary import is_near_miss

Lines = list[tuple[int, str]]  # each with its number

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
        whole = counted_in(scanner, target, scanner.context.read)
        lines = list(enumerate(whole.split("\n"), start=1))
        chosen = _named_part(lines, part) if part else _selected(lines, options or {})
        text = "\n".join(line for _, line in chosen)
        if is_source(target) and len(chosen) < len(lines):
            text = _public_part(scanner, start, whole, target, {number for number, _ in chosen})
        elif is_source(target):
            text = read_front_matter(text).body
    except SourceError as error:
        # The lecture still reads without it, and its macros may well be in macros.tex.
        scanner.warn(start, f"“{target}” is not included. {error}")
        scanner.replace(start, end, "")
        return
    text = "\n".join(line for line in text.split("\n") if not _SECTION_MARK.search(line))
    if is_source(target) or (target.endswith(".html") and scanner.text.startswith("{{<", start)):
        scanner.splice(start, end, text, target)
    elif target.endswith((".tex", ".sty")):
        scanner.define(without_comments(text + "\n"), start)
        scanner.replace(start, end, "")
    else:
        scanner.splice(
            start, end, f"{'`' * 9}{target.rpartition('.')[2]}\n{text}\n{'`' * 9}", target
        )


def _public_part(scanner: Scanner, start: int, whole: str, name: str, lines: set[int]) -> str:
    """These lines of a file, less any that lie in a private passage of the whole."""
    policy = replace(scanner.context.policy, report=Report(name))
    public = scanner.public(start, whole, name, policy)
    text = excerpt(public, [row for row, line in enumerate(public.lines) if line in lines])
    if not text.strip() and policy.report.withheld:
        raise SourceError("That part of it is withheld from students.")
    return text


def excerpt(public: Scanned, rows: Iterable[int], with_problems: bool = True) -> str:
    """These rows as written, without the fence of any block that they take only part of.

    Part of a problem is left out altogether, since it may be the answer.
    """
    texts, kept = public.text.split("\n"), set(rows)
    for opener, closer in pair_fences(texts).items():
        is_whole = {opener, closer} <= kept
        if re.search(r"\bproblem\b", texts[opener]) and not (is_whole and with_problems):
            kept.difference_update(range(opener, closer + 1))
        elif not is_whole:
            kept -= {opener, closer}
    return public.restore("\n".join(texts[row] for row in sorted(kept)))


def counted_in(scanner: Scanner, target: str, read: Callable[[str], str]) -> str:
    """The text that `read` gives, if the lecture has room for it. Raises SourceError."""
    context = scanner.context
    if target in context.including:
        raise SourceError("It includes itself.")
    context.includes_left -= 1
    if context.includes_left < 0:
        raise SourceError(f"A lecture may include up to {limits.INCLUDES} files.")
    text = read(target)
    context.characters_left -= len(text)
    if context.characters_left < 0:
        raise SourceError(f"A lecture may include up to {limits.FILE_BYTES:,} characters.")
    return text


def _selected(lines: Lines, options: Mapping[str, str]) -> Lines:
    """A selection that cannot be followed gives nothing, since the rest may be private."""
    for key in options.keys() - _SELECTORS:
        if key.startswith(("start", "end")) or any(is_near_miss(key, one) for one in _SELECTORS):
            raise SourceError(f"The option “{key}” is unknown.")
    lines = lines[_number(options.get("start-line")) : _number(options.get("end-line"))]
    for key in filter(options.__contains__, _BOUNDS):
        at = next((row for row, (_, line) in enumerate(lines) if options[key] in line), None)
        if at is None or not options[key]:
            raise SourceError(f"It lacks the text that “{key}” names.")
        at += key in ("start-after", "end-at")
        lines = lines[at:] if key.startswith("start") else lines[:at]
    return _numbered(lines, options["lines"], "-") if "lines" in options else lines


def _named_part(lines: Lines, part: str) -> Lines:
    if re.fullmatch(r"[\d:,]+", part):
        return _numbered(lines, part, ":")
    marks = ((row, _SECTION_MARK.search(line)) for row, (_, line) in enumerate(lines))
    rows = [row for row, mark in marks if mark and part in (mark[2], mark[4])]
    if len(rows) < 2:
        raise SourceError(f"It has no section “{part}” with a start and an end.")
    return lines[rows[0] + 1 : rows[1]]


def _numbered(lines: Lines, ranges: str, dash: str) -> Lines:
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
