"""The two points at which private passages are removed: before scanning, and after."""

import re

from studyguide.course.markdown.privacy.blocks import Blocks
from studyguide.course.markdown.privacy.cuts import Text
from studyguide.course.markdown.privacy.elements import attribute_cuts, html_cuts
from studyguide.course.markdown.privacy.fences import mended
from studyguide.course.markdown.privacy.liquid import liquid_cuts
from studyguide.course.markdown.privacy.policy import Policy
from studyguide.course.markdown.privacy.slides import Slides

_FENCE = re.compile(r"[ \t>]*+(`{3,}+(?!.*`)|~{3,}+)(.*)")
_CODE_SPAN = re.compile(r"(?<!`)(`{1,2})(?!`)[^`\n]++\1")
_BLANK = "\N{MIDDLE DOT}"


def from_source(text: Text, policy: Policy) -> Text:
    prose = _with_code_blanked(text.rows)
    # Jekyll reads Liquid even in code. Elsewhere, such code is an example of a template.
    liquid = liquid_cuts(text, text.string if policy.conditions.is_jekyll else prose, policy)
    return text.without([*liquid, *Slides(text, prose, policy).cuts()], policy.report)


def from_scanned(text: Text, policy: Policy) -> Text:
    text = mended(text, policy)
    text = text.without([*Blocks(text, policy).cuts(), *html_cuts(text, policy)], policy.report)
    return text.without(attribute_cuts(text, policy), policy.report)


def _with_code_blanked(rows: list[str]) -> str:
    """The same text, character for character, but for what is in code spans and closed fences."""
    blanked = [_CODE_SPAN.sub(lambda code: _BLANK * len(code[0]), row) for row in rows]
    marker, start = "", 0
    for row, text in enumerate(rows):
        if not (fence := _FENCE.fullmatch(text)):
            continue
        if not marker:
            marker, start = fence[1], row + 1
        elif fence[1].startswith(marker) and not fence[2].strip():
            blanked[start:row] = (_BLANK * len(code) for code in rows[start:row])
            marker = ""
    return "\n".join(blanked)
