"""Converts between a file's bytes and the editor's text, so a save changes only what was edited."""

import re
from codecs import BOM_UTF8
from collections import Counter, defaultdict, deque

from studyguide.authoring.errors import EditError, TooLargeError
from studyguide.course.limits import FILE_BYTES

_ENDING = re.compile(r"(\r\n|\r|\n)")
_NOT_TEXT = "The file is not UTF-8 text. Save it as UTF-8 in the program that made it."


def plain(text: str) -> str:
    """`text` with every line ending as LF."""
    return _ENDING.sub("\n", text)


def decode(content: bytes) -> str:
    """Decode for editing. Unlike the parser, this does not normalise accents."""
    _check(content)
    try:
        return plain(content.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise EditError(_NOT_TEXT) from None


def readable(content: bytes) -> str:
    """Decode for display only, replacing bad bytes, so that even a garbled file has a history."""
    return plain(content.decode("utf-8-sig", "replace"))


def encode_like(original: bytes, text: str) -> bytes:
    """Encode `text` with the byte-order mark and the line endings of `original`."""
    pieces = _ENDING.split(original.decode("utf-8-sig", "replace"))
    endings: defaultdict[str, deque[str]] = defaultdict(deque)
    for line, ending in zip(pieces[::2], pieces[1::2], strict=False):
        endings[line].append(ending)
    usual = Counter(pieces[1::2] or ["\n"]).most_common(1)[0][0]

    *lines, last = plain(text).split("\n")
    written = [""]
    for line in lines:
        ending = endings[line].popleft() if endings[line] else usual
        # A bare CR and then a bare LF would read as a single line break.
        joins = not line and ending == "\n" and written[-1].endswith("\r")
        written.append(line + ("\r\n" if joins else ending))
    mark = BOM_UTF8 if original.startswith(BOM_UTF8) else b""
    content = mark + "".join([*written, last]).encode()
    _check(content)
    return content


def _check(content: bytes) -> None:
    if len(content) > FILE_BYTES:
        raise TooLargeError(f"A file may be up to {FILE_BYTES:,} bytes. Split it in two.")
    if b"\0" in content:
        raise EditError(_NOT_TEXT)
