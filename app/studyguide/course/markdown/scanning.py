"""The first stage: every scanner rule, in order of precedence."""

import re
from collections.abc import Callable
from functools import cache

from studyguide.course.markdown import scan_code, scan_dialects, scan_hidden, scan_latex, scan_maths
from studyguide.course.markdown.claims import Scanned
from studyguide.course.markdown.privacy import removal
from studyguide.course.markdown.privacy.cuts import Text
from studyguide.course.markdown.privacy.policy import Policy
from studyguide.course.markdown.scanner import Rules, Scan, Scanner
from studyguide.course.maths.definitions import Macros
from studyguide.expressions import find_vals

_LONGEST_VAL = 1000


def scan(
    text: str, first_line: int, macros: Macros, policy: Policy, read: Callable[[str], str]
) -> Scanned:
    """Scan `text`, and remove what `policy` withholds. `read` gives a file to include."""
    result = Scanned(macros=[(0, macros)])
    source = Text(text, list(range(first_line, first_line + text.count("\n") + 1)))
    scanned = Scanner(Scan(_rules(), policy, read, result), source).run()
    public = removal.from_scanned(scanned, policy)
    result.text, result.lines = public.string, public.lines
    return result


def _value(scanner: Scanner, opener: re.Match[str]) -> None:
    start = opener.start()
    stop = min(start + _LONGEST_VAL, scanner.paragraph_end(start))
    offset, length, body = next(find_vals(scanner.text[start:stop]), (-1, 0, ""))
    if offset == 0:
        scanner.claim(start, start + length, "value", body)
    else:
        scanner.error(start, r"This \val has no closing brace.")


@cache
def _rules() -> Rules:
    return Rules(
        [
            *scan_hidden.RULES,
            *scan_code.RULES,
            *scan_maths.RULES,
            *scan_dialects.RULES,
            (r"\\val\{", _value),
            *scan_latex.RULES,
            (r"\\[^a-zA-Z\n<]", lambda scanner, found: None),  # an escaped character opens nothing
        ]
    )
