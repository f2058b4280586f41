"""Finds a lecture's `release` date, even when its front matter is misspelt or out of place."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rapidfuzz.distance import OSA

from studyguide.course.folder.drafts import is_no, without_comments

_PAIR = re.compile(
    r"""(?:^|[{,]|[ \t](?=release\b))(?P<indent>[^\w\n#{,]{0,40})"""
    r"""(?P<key>\w{5,9}(?:[ _-]?(?:date|time|at|on|from)\b)?)["']?[ \t]{0,40}"""
    r"""(?:[:=;]|[ \t](?=\d{4}-))(?=[ \t]*(?P<value>[^\n}]{0,80}))""",
    re.MULTILINE | re.IGNORECASE,
)
_KEY_ENDING = re.compile(r"[ _-]?(?:date|time|at|on|from)$", re.IGNORECASE)
# But not `published`, which records the past, or `publishDate`, which is Hugo's to decide.
_SYNONYM = re.compile(
    r"(?:publish|available|visible|unlock)(?:[ _-](?:date|time|at|on|from))?", re.IGNORECASE
)
_LIKE_A_DATE = re.compile(r"\b\d{4}\b|\d[-/]\d\d?[-/]\d")


class ReleaseMark(NamedTuple):
    """A line that gives a release date."""

    line: int  # in the file
    date: str  # as written
    warning: str = ""  # if it had to be guessed at


def release_marks(source: str, first_line: int, is_displaced: bool) -> Iterator[ReleaseMark]:
    """Reads lines and not parsed settings, so that no slip elsewhere can hide the date."""
    source = without_comments(source)
    for pair in _PAIR.finditer(source):
        key, date = pair["key"], pair["value"].strip("\"', \t")
        slips = OSA.distance(_KEY_ENDING.sub("", key).lower(), "release")
        is_top = source[pair.start() - 1 : pair.start()] in ("", "\n") and pair[0].startswith(key)
        is_like = slips == 2 or (is_top and not is_displaced and _SYNONYM.fullmatch(key))
        if slips > 1 and not (is_like and _LIKE_A_DATE.search(date)):
            continue
        line = first_line + source.count("\n", 0, pair.start())
        if is_displaced:
            if _LIKE_A_DATE.search(date):
                advice = "Put it in the front matter: at the very top, between two lines of ---."
                yield ReleaseMark(line, date, f"This is taken as the release date. {advice}")
        elif is_top and key.lower() == "release":
            yield ReleaseMark(line, date)
        elif _LIKE_A_DATE.search(date) or (is_top and _may_be_meant(key, date)):
            advice = "Write “release:” at the start of a line."
            yield ReleaseMark(line, date, f"“{key}” is taken as the release date. {advice}")


def _may_be_meant(key: str, value: str) -> bool:
    """Other tools have `released: true` and lists of `releases`, which hold nothing back."""
    return is_no(value) or key.lower() not in ("released", "releases")
