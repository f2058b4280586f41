"""Renders a short piece of Markdown on its own, such as one variant of a problem."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from html import escape

from studyguide.course.blocks import dispatch
from studyguide.course.markdown import prose
from studyguide.course.markdown.claims import Passage
from studyguide.course.markdown.formulas import NAMED
from studyguide.course.markdown.inline import UNBROKEN
from studyguide.course.markdown.page import Page
from studyguide.course.markdown.scanning import scan
from studyguide.course.maths.definitions import Macro
from studyguide.course.maths.expansion import Expander
from studyguide.course.maths.typesetter import find_formulas
from studyguide.course.model import Diagnostic
from studyguide.course.report import Report
from studyguide.course.scope import Scope
from studyguide.course.vocabulary import PARTS

_NAMED = re.compile(f'{NAMED}"[^"]*">([^<]*)</span>')
_UNBROKEN = re.compile(f"{UNBROKEN}([^<]*)</span>")
_UNCOLOURED = {f"\\{part}": Macro("{#1}", 1) for part in PARTS}


@dataclass(frozen=True, slots=True)
class Fragment:
    html: str
    diagnostics: tuple[Diagnostic, ...]  # with lines counted from 1 within the fragment


def render_fragment(markdown: str, values: Mapping[str, float], scope: Scope) -> Fragment:
    report = Report(scope.path)
    scanned = scan(markdown, 1, scope.macros, report, scope.lookups.text)
    own = replace(scope, targets=dict(scope.targets))  # its labels must not reach the lecture
    page = Page(own, scanned, report, dispatch.container, dispatch.fence, values=dict(values))
    html = prose.render(page, Passage(scanned.text, 0)) + prose.footnotes(page)
    return Fragment(page.pieces.html(html), report.diagnostics)


def with_tex(html: str) -> str:
    r"""Rendered HTML with each formula back as `\(…\)` or `\[…\]`, needing none of our macros."""
    parts, position = [], 0
    for start, end, formula in find_formulas(html):
        tex = escape(Expander().expand(formula.tex, _UNCOLOURED), quote=False)
        parts += [html[position:start], rf"\[{tex}\]" if formula.display else rf"\({tex}\)"]
        position = end
    return _UNBROKEN.sub(r"\1", _NAMED.sub(r"\1", "".join(parts) + html[position:]))
