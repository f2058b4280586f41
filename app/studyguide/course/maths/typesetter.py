"""Typesets a formula once, and finds the TeX again in the result."""

import re
import sys
import threading
from collections import OrderedDict
from collections.abc import Iterator
from html import unescape
from typing import NamedTuple

from studyguide.course.maths import katex

OPENING = '<span class="katex'
_DISPLAY = '<span class="katex-display'
_FORMULA = re.compile(r'<span class="katex(?:-display)?">')
_SPAN = re.compile(r"<span|</span>")
_ANNOTATION = re.compile(r'<annotation encoding="application/x-tex">([^<]*)<')


class Tex(NamedTuple):
    tex: str
    display: bool


class _Recent:
    """The formulas used most recently, up to a total length."""

    def __init__(self, characters: int) -> None:
        self._room = characters
        self._html: OrderedDict[Tex, str] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, formula: Tex) -> str | None:
        with self._lock:
            if formula in self._html:
                self._html.move_to_end(formula)
            return self._html.get(formula)

    def put(self, formula: Tex, html: str) -> None:
        with self._lock:
            self._room += len(self._html.pop(formula, "")) - len(html)
            self._html[formula] = html
            while self._room < 0:
                self._room += len(self._html.popitem(last=False)[1])


_recent = _Recent(characters=4_000_000)


def typeset(formula: Tex) -> str:
    """HTML with MathML, or MathsError. Equal formulas share one string, in any lecture."""
    if (html := _recent.get(formula)) is None:
        html = sys.intern(katex.render(*formula))
        _recent.put(formula, html)
    return html


def remember(html: str) -> None:
    """Reuse the formulas in earlier output, which may have come from another process."""
    for start, end, formula in find_formulas(html):
        _recent.put(formula, sys.intern(html[start:end]))


def find_formulas(html: str) -> Iterator[tuple[int, int, Tex]]:
    """The start, end and source of each typeset formula."""
    end = 0
    while found := _FORMULA.search(html, end):
        depth = 0
        for span in _SPAN.finditer(html, found.start()):
            depth += 1 if span[0] == "<span" else -1
            if depth == 0:
                break
        end = span.end()
        tex = tex_of(html[found.start() : end])
        yield found.start(), end, Tex(tex, found[0].startswith(_DISPLAY))


def tex_of(formula_html: str) -> str:
    found = _ANNOTATION.search(formula_html)
    return unescape(found[1]) if found else ""
