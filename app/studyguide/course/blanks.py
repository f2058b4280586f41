r"""Finds `\blank{…}` in text: a box in a problem, or a gap in a cloze flashcard."""

import re
from collections.abc import Callable
from typing import NamedTuple

# Any other escaped character is matched so that `\{` and `\\blank` are passed over.
_TOKEN = re.compile(r"\\blank\{|\\.|[{}]", re.DOTALL)


class Blank(NamedTuple):
    start: int
    end: int
    body: str


def find_blanks(text: str) -> list[Blank]:
    """The outermost blanks, in order. One whose braces never balance is left out."""
    blanks, depth, opening = [], 0, (0, 0)
    for token in _TOKEN.finditer(text):
        if token[0] == r"\blank{" and not depth:
            depth, opening = 1, token.span()
        elif depth and token[0] in ("{", r"\blank{"):
            depth += 1
        elif depth and token[0] == "}":
            depth -= 1
            if not depth:
                blanks.append(Blank(opening[0], token.end(), text[opening[1] : token.start()]))
    return blanks


def fill_blanks(text: str, filling: Callable[[int, Blank], str]) -> str:
    """`text` with each blank replaced by what `filling` gives for it and its position from 0."""
    pieces, done = [], 0
    for position, blank in enumerate(find_blanks(text)):
        pieces += [text[done : blank.start], filling(position, blank)]
        done = blank.end
    return "".join([*pieces, text[done:]])
