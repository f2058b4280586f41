"""Which files the editor may touch: nothing outside the course folder, and nothing hidden in it."""

import re
from collections.abc import Callable
from pathlib import Path

from studyguide.authoring.refusals import MissingError
from studyguide.course.config import CONFIG
from studyguide.course.files import SourceError, inside, is_markdown
from studyguide.course.snapshot import MACROS

LONGEST_NAME = 255  # bytes, on the common file systems
LONGEST_PATH = 1000
_UNUSABLE = re.compile(r"[\x00-\x1f\\]")


def is_source(path: str) -> bool:
    return is_markdown(path) or path in (CONFIG, MACROS)


def locate(folder: Path, path: str, allowed: Callable[[str], bool] = is_source) -> Path:
    """Where `path` really is. Both its name and wherever a symlink leads must be `allowed`."""
    refusal = MissingError("The course has no such file, or the editor may not open it.")
    if not (_is_plain(path) and allowed(path)):
        raise refusal
    try:
        file = inside(folder, path)
    except SourceError:
        raise refusal from None
    real = file.relative_to(folder.resolve()).as_posix()
    if not (_is_plain(real) and allowed(real)):
        raise refusal
    return file


def _is_plain(path: str) -> bool:
    """Relative, in its one spelling, and clear of `..` and of dot-folders such as `.git`."""
    encoded = path.encode(errors="replace")
    return (
        len(encoded) <= LONGEST_PATH
        and not _UNUSABLE.search(path)
        and all(0 < len(part) <= LONGEST_NAME and part[:1] != b"." for part in encoded.split(b"/"))
    )
