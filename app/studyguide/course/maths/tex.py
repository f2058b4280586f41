"""Reading TeX without typesetting it."""

import re

from studyguide.course import limits

_COMMENT = re.compile(r"(\\val\{[^{}]*\}|\\.)|%[^\n]*", re.DOTALL)
_PERCENTAGE = re.compile(r"(\\val\{[^{}]*\})|(?<=\d)%")
_TEXT = re.compile(r"\\text[a-z]{0,2}\{[^{}\n]*\}")
_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)


class MathsError(ValueError):
    """A formula that cannot be typeset; the message is for its author."""


def without_comments(tex: str) -> str:
    # In `$95%$` the author meant a percentage; as a comment it would vanish unnoticed.
    tex = _TEXT.sub(lambda text: _escaped(text[0]), tex) if "\n" in tex else _escaped(tex)
    return _COMMENT.sub(lambda found: found[1] or "", tex)


def _escaped(tex: str) -> str:
    return _PERCENTAGE.sub(lambda found: found[1] or r"\%", tex)


def group_end(tex: str, start: int) -> int | None:
    """Just past the brace that closes the one at `start`."""
    depth = 0
    for found in _BRACE.finditer(tex, start, start + limits.FORMULA_CHARACTERS):
        depth += {"{": 1, "}": -1}.get(found[0], 0)
        if depth == 0:
            return found.end()
    return None
