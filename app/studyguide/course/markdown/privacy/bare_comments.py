"""Finds comments that have lost their `!`, and tells them from the arrows of a causal diagram."""

import re
from collections.abc import Iterator

from studyguide.course.diagnostics import Report
from studyguide.course.markdown.containers import ANY_FENCE, pair_fences
from studyguide.course.markdown.placeholders import PLACEHOLDER
from studyguide.course.markdown.privacy.cuts import Cut, NumberedText

OPENER = r"(?<![8\[])<--(?!-*+>)"  # but not MkDocs' --8<--, or an arrow in a link
WARNING = "This is taken for a comment. Write <!-- for one, or ← for an arrow."

_MATHS = rf"\$[^$\n]{{1,30}}\$|{PLACEHOLDER.pattern.pattern}"
_VARIABLE = rf"(?:[A-Za-z]_?\d?|{_MATHS})"
_CAPITAL = rf"(?:[A-Z]_?\d?|{_MATHS})"  # since "a" is also a word
# As in X <-- Z --> Y.
FORK = re.compile(rf"(?:<-- ?{_VARIABLE} ?){{1,9}}--> ?{_VARIABLE}(?!\w)")
_EDGE = re.compile(rf"{FORK.pattern}|(?P<opener>{OPENER})|(?P<closer>-->)")
_ARROW = re.compile(rf"(?<!\w){_CAPITAL} ?(?P<arrow><--|-->) ?(?={_CAPITAL}(?!\w))")


def bare_comment_cuts(text: NumberedText, report: Report) -> Iterator[Cut]:
    """Those that the scanner has left, since they run across paragraphs or blocks.

    They are cut last, and with the whole of any block that starts in them. Were the ends only
    arrows, an earlier cut could take away a private block's opening fence and leave its text.
    """
    if "<--" not in text.string:
        return
    arrows = {found.start("arrow") for found in _ARROW.finditer(text.string)}
    fences = ((row, ANY_FENCE.fullmatch(one)) for row, one in enumerate(text.rows))
    closers = {row: len(text.rows) for row, fence in fences if fence and fence[2].strip(": \t")}
    closers |= pair_fences(text.rows)
    openers: list[int] = []
    for edge in _EDGE.finditer(text.string):
        if edge["opener"]:
            openers.append(edge.start())
        elif edge["closer"] and openers:
            if not arrows.issuperset((*openers, edge.start())):
                start = next((at for at in openers if at not in arrows), openers[0])
                rows = range(text.row(start) + 1, text.row(edge.end()) + 1)
                ends = (text.start(closers[row] + 1) for row in rows if row in closers)
                report.warn(text.line(start), WARNING)
                yield Cut(start, max((edge.end(), *ends)))
            openers = []
