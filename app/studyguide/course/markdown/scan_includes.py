"""Brings in the text of other files of the course."""

from studyguide.course import limits
from studyguide.course.files import SourceError, is_markdown
from studyguide.course.front_matter import read_front_matter
from studyguide.course.markdown.scanner import Scanner
from studyguide.course.maths.tex import without_comments


def include(scanner: Scanner, start: int, end: int, target: str) -> None:
    target = target.strip().strip("\"'")
    try:
        text = _read(scanner, target)
    except SourceError as error:
        # The lecture still reads without it, and its macros may well be in macros.tex.
        scanner.warn(start, f"“{target}” is not included. {error}")
        scanner.replace(start, end, "")
        return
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
    scan = scanner.scan
    if target in scan.including:
        raise SourceError("It includes itself.")
    scan.includes_left -= 1
    if scan.includes_left < 0:
        raise SourceError(f"A lecture may include up to {limits.INCLUDES} files.")
    text = scan.read(target)
    scan.characters_left -= len(text)
    if scan.characters_left < 0:
        raise SourceError(f"A lecture may include up to {limits.FILE_BYTES:,} characters.")
    return text
