"""Obsidian's `![[Note]]`, `![[Note#Heading]]` and `![[Note#^block]]`."""

import re
from dataclasses import replace

from studyguide.course.diagnostics import Report
from studyguide.course.folder.files import SourceError
from studyguide.course.folder.labels import heading_key
from studyguide.course.markdown.placeholders import Scanned
from studyguide.course.markdown.scanner.core import Scanner
from studyguide.course.markdown.scanner.includes import counted_in, excerpt

_HEADING = re.compile(r"[ \t>]*(#{1,6}) +([^{]*).*")
_ITEM = re.compile(r"[ \t]*(?:[-*+]|\d+[.)]) ")


def embed(scanner: Scanner, start: int, end: int, target: str) -> bool:
    """Put the public text of a note, or of its part, here. False if it is to be a link instead."""
    if scanner.context.policy.is_borrowed:
        return False  # it is embedded later, if it is in the part of this note that is wanted
    try:
        text = _embedded(scanner, start, target)
    except SourceError as error:
        scanner.warn(start, f"“{target}” shows as a link, not in place. {error}")
        return False
    if text:
        opening = "" if scanner.margin(start).end() == start else "<span></span>\n"
        source = f"[[{target.partition('#^')[0] or target}]]"
        scanner.splice(start, end, f"{opening}:::: embedded\n{text}\n\n{source}\n::::", target)
        if not scanner.ends_line(end):
            scanner.replace(end, end, "\n")
    return bool(text)


def _embedded(scanner: Scanner, start: int, target: str) -> str:
    name, _, part = target.partition("#")
    if not (whole := counted_in(scanner, target, lambda _: scanner.context.note(name.strip()))):
        return ""  # the link says what is wrong
    if scanner.text.startswith("|", scanner.margin(start).end()):
        raise SourceError("A table has no room for it.")
    # Its own settings may hide any chunk or condition, and are not known here.
    own = scanner.context.policy
    strict = replace(
        own, report=Report(name), echo=False, include=False, is_borrowed=True, unseen={*own.unseen}
    )
    public = scanner.public(start, whole, target, strict)
    if part.startswith("^"):
        lines = _block(whole.split("\n"), part.strip())
        rows = [row for row, line in enumerate(public.lines) if line - 1 in lines]
    else:
        rows = _section(public, part.rpartition("#")[2])
    text = excerpt(public, rows, with_problems=False).strip("\n")
    if not text.strip():
        raise SourceError("Students can see no such text in that note.")
    return text


def _section(public: Scanned, name: str) -> list[int]:
    """The rows under a heading, or with no name, all of them."""
    headings = [_HEADING.fullmatch(text) for text in public.text.split("\n")]
    if not name:
        return list(range(len(headings)))
    for first, heading in enumerate(headings):
        if heading and heading_key(public.restore(heading[2])) == heading_key(name):
            level = len(heading[1])
            ends = (
                row
                for row, one in enumerate(headings)
                if row > first and one and len(one[1]) <= level
            )
            return list(range(first, next(ends, len(headings))))
    return []


def _block(rows: list[str], mark: str) -> range:
    """The paragraph or list item that `mark` ends. Alone on its row, it ends the block above."""
    last = next((row for row, text in enumerate(rows) if text.split()[-1:] == [mark]), None)
    if last is None:
        return range(0)
    first = last - 1 if rows[last].strip() == mark and last and not rows[last - 1].strip() else last
    is_item = _ITEM.match(rows[last])
    while first and not is_item and rows[first - 1].strip() and not _HEADING.match(rows[first - 1]):
        first -= 1
    return range(first, last + 1)
