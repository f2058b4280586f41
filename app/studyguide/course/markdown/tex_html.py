"""Turns rendered HTML back into HTML with TeX, for programs that typeset for themselves."""

import re
from html import escape

from studyguide.course.markdown.formulas import NAMED
from studyguide.course.markdown.inline import UNBROKEN
from studyguide.course.maths.definitions import Macro
from studyguide.course.maths.expansion import Expander
from studyguide.course.maths.typesetter import find_formulas
from studyguide.course.vocabulary import PARTS

_NAMED = re.compile(f'{NAMED}"[^"]*">([^<]*)</span>')
_UNBROKEN = re.compile(f"{UNBROKEN}([^<]*)</span>")
_UNCOLOURED = {f"\\{part}": Macro("{#1}", 1) for part in PARTS}


def with_tex(html: str) -> str:
    r"""Rendered HTML with each formula back as `\(…\)` or `\[…\]`, needing none of our macros."""
    parts, position = [], 0
    for start, end, formula in find_formulas(html):
        tex = escape(Expander().expand(formula.tex, _UNCOLOURED), quote=False)
        parts += [html[position:start], rf"\[{tex}\]" if formula.display else rf"\({tex}\)"]
        position = end
    return _UNBROKEN.sub(r"\1", _NAMED.sub(r"\1", "".join(parts) + html[position:]))
