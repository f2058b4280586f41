"""Every rule of the scanner, in order of precedence, and the function that applies them."""

import re
from collections.abc import Callable
from functools import cache

from studyguide.course.markdown.placeholders import Scanned
from studyguide.course.markdown.privacy.policy import Policy
from studyguide.course.markdown.scanner import citations, code, comments, dialects, latex, maths
from studyguide.course.markdown.scanner.core import Rules, Scanner, Surroundings, scan_whole
from studyguide.course.maths.definitions import Macros
from studyguide.course.outputs import Results
from studyguide.expressions import find_vals

_LONGEST_VAL = 1000


def scan(
    text: str,
    first_line: int,
    macros: Macros,
    policy: Policy,
    read: Callable[[str], str],
    results: Results | None = None,
    note: Callable[[str], str] = lambda target: "",
) -> Scanned:
    """Scan `text`, and remove what `policy` withholds.

    `read` gives a file to include, and `note` a lecture to embed, or "" if there is none.
    """
    result = Scanned(macros=[(0, macros)], results=results or Results())
    scan_whole(Surroundings(_rules(), policy, read, note, result), text, first_line)
    return result


def _value(scanner: Scanner, opener: re.Match[str]) -> None:
    start = opener.start()
    stop = min(start + _LONGEST_VAL, scanner.paragraph_end(start))
    offset, length, body = next(find_vals(scanner.text[start:stop]), (-1, 0, ""))
    if offset == 0:
        scanner.protect(start, start + length, "value", body)
    else:
        scanner.error(start, r"This \val has no closing brace.")


@cache
def _rules() -> Rules:
    return Rules(
        [
            *comments.RULES,
            *code.RULES,
            *maths.RULES,
            *citations.RULES,
            *dialects.RULES,
            (r"\\val\{", _value),
            *latex.RULES,
            (r"\\[^a-zA-Z\n<]", lambda scanner, found: None),  # an escaped character opens nothing
        ]
    )
