"""A rendered lecture, seen as a student or `check` would see it."""

import re
from html import unescape

from studyguide.course.markdown.tex_html import with_tex
from studyguide.course.maths.typesetter import find_formulas
from studyguide.web.urls import resolve


def html_of(lecture):
    runs = (run for card in lecture.cards for run in card.body)
    return str(resolve("".join(run if isinstance(run, str) else "<slot></slot>" for run in runs)))


class Reading:
    def __init__(self, course):
        self.course = course
        self.lecture = course.by_slug["a"]
        self.cards = self.lecture.cards
        typeset = html_of(self.lecture)
        found = [formula for _, _, formula in find_formulas(typeset)]
        self.inline = [" ".join(one.tex.split()) for one in found if not one.display]
        self.display = [" ".join(one.tex.split()) for one in found if one.display]
        self.typeset = typeset
        self.html = with_tex(typeset)
        self.text = " ".join(unescape(re.sub(r"<[^>]*>", "", self.html)).split())
        self.errors, self.warnings = (
            [(one.line, one.message) for one in course.diagnostics if one.severity == severity]
            for severity in ("error", "warning")
        )

    def has_error(self, line, *phrases):
        return any(at == line and all(p in text for p in phrases) for at, text in self.errors)
