"""The two points at which private passages are removed: before scanning, and after."""

import re

from studyguide.course.markdown.chunks import holds_prose
from studyguide.course.markdown.privacy.bare_comments import bare_comment_cuts
from studyguide.course.markdown.privacy.blocks import Blocks
from studyguide.course.markdown.privacy.cuts import NumberedText
from studyguide.course.markdown.privacy.elements import attribute_cuts, html_cuts
from studyguide.course.markdown.privacy.fences import mended
from studyguide.course.markdown.privacy.liquid import liquid_cuts
from studyguide.course.markdown.privacy.policy import Policy
from studyguide.course.markdown.privacy.slides import Slides

_FENCE = re.compile(r"[ \t>]*+(`{3,}+(?:(?!.*`)|(?=\{\w.*\}[ \t]*$))|~{3,}+)(.*)")
_CODE_SPAN = re.compile(r"(?<!`)(`{1,2})(?!`)[^`\n]++\1")
# All but those in which reveal.js and Jupytext keep attributes.
_COMMENT = re.compile(
    r"<!--(?!\s{0,9}(?:\.slide|\.element|#region|#endregion)).*?(?:-->|\Z)|^%%\n.*?(?:%%|\Z)",
    re.DOTALL | re.MULTILINE,
)
_JEKYLL_TAG = re.compile(r"\{%-?\s*(?:if|unless) +(?:site|page)\.")
_BLANK = "\N{MIDDLE DOT}"


def from_source(text: NumberedText, policy: Policy) -> NumberedText:
    prose = _COMMENT.sub(_blanked, _with_code_blanked(text.rows))
    # Jekyll reads Liquid even in code. Elsewhere, such code is an example of a template.
    is_jekyll = policy.conditions.is_jekyll or _JEKYLL_TAG.search(text.string)
    liquid = liquid_cuts(text, text.string if is_jekyll else prose, policy)
    return text.without([*liquid, *Slides(text, prose, policy).cuts()], policy.report)


def from_scanned(text: NumberedText, policy: Policy) -> NumberedText:
    text = mended(text, policy)
    text = text.without([*Blocks(text, policy).cuts(), *html_cuts(text, policy)], policy.report)
    text = text.without(attribute_cuts(text, policy), policy.report)
    return text.without(bare_comment_cuts(text, policy.report), policy.report)


def _with_code_blanked(rows: list[str]) -> str:
    """The same text, character for character, but for what is in code spans and closed fences."""
    blanked = [_CODE_SPAN.sub(_blanked, row) for row in rows]
    marker, start = "", 0
    around: list[str] = []  # the markers of the open fences that hold prose
    for row, text in enumerate(rows):
        if not (fence := _FENCE.fullmatch(text)):
            continue
        if not marker and holds_prose(fence[2]):
            around.append(fence[1])
        elif not marker and around and fence[1].startswith(around[-1]) and not fence[2].strip():
            around.pop()
        elif not marker:
            marker, start = fence[1], row + 1
        elif fence[1].startswith(marker) and not fence[2].strip():
            blanked[start:row] = (_BLANK * len(code) for code in rows[start:row])
            marker = ""
    return "\n".join(blanked)


def _blanked(found: re.Match[str]) -> str:
    return re.sub(".", _BLANK, found[0])
