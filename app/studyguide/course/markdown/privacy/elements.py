"""Finds private HTML elements, spans, images and paragraphs in scanned text."""

import re
from collections.abc import Iterator

from studyguide.course.markdown.attributes import BRACED, read_attributes
from studyguide.course.markdown.containers import ANY_FENCE
from studyguide.course.markdown.placeholders import PLACEHOLDER
from studyguide.course.markdown.privacy.cuts import Cut, NumberedText
from studyguide.course.markdown.privacy.policy import HIDDEN, NOTES, UNPUBLISHED, Policy
from studyguide.course.markdown.sanitiser import TAGS
from studyguide.course.vocabulary import words

_TAG = re.compile(r"""<(/?)([a-zA-Z][\w-]*+)((?:"[^"<]*+"|'[^'<]*+'|[^<>])*+)(>?)""")
_VOID = words("br col embed hr img input source wbr")
_KNOWN = TAGS | words("article aside footer form header main nav pre section")
# What ends an element whose own closing tag may be left out.
_ENDED_BY = {
    "li": words("li /ul /ol"),
    "dt": words("dt dd /dl"),
    "dd": words("dt dd /dl"),
    "tr": words("tr /tbody /thead /table"),
    "td": words("td th tr /tr /table"),
    "th": words("td th tr /tr /table"),
    "p": words("p /div"),
}
_NESTING = words("ul ol dl table")
_ATTRIBUTES = re.compile(rf"{BRACED}|(?<=[\])])\{{[^{{}}\n]*+\}}?")
_BRACKET = re.compile(r"\\.|[\[\]()]|\n[ \t>]*\n")
_INLINE = re.compile(rf"(?:{PLACEHOLDER.pattern.pattern}|(\*\*?|__?)[^*_\n]+\2)\Z")


def html_reason(name: str, written: str, line: int, policy: Policy) -> str:
    """Why the element with this opening tag is private, or ""."""
    attributes = read_attributes(
        re.sub(r"(?i)\b(?:class|id)(?=\s*=)", lambda it: it[0].lower(), written)
    )
    if name == "notes":
        return NOTES
    if "hidden" in map(str.lower, attributes.options):
        return HIDDEN  # whatever its value
    # A browser shows a "comment" or a "draft", and highlighted code is full of the first.
    return policy.marked(attributes, line, but=[UNPUBLISHED])


def html_cuts(text: NumberedText, policy: Policy) -> Iterator[Cut]:
    tags = list(_TAG.finditer(text.string))
    closed = {tag[2].lower() for tag in tags if tag[1]}
    position = 0
    for index, tag in enumerate(tags):
        name, line = tag[2].lower(), text.line(tag.start())
        # "<your hidden state>" and "a <b if hidden" are prose.
        is_element = name in closed or (tag[4] and (name in _KNOWN or name in _VOID))
        if tag[1] or tag.start() < position or not is_element:
            continue
        written = tag[3] if tag[4] else tag[3].partition("\n")[0]
        if reason := html_reason(name, written.removesuffix("/"), line, policy):
            end = tag.end() if name in _VOID else _element_end(tags, index)
            if end is None:
                message = f"This has no closing </{name}>, so the rest of the file is hidden."
                policy.report.error(line, message)
            position = end or len(text.string)
            yield Cut(tag.start(), position, reason)


def _element_end(tags: list[re.Match[str]], first: int) -> int | None:
    name, depth, nested = tags[first][2].lower(), 1, 0
    for index in range(first + 1, len(tags)):
        tag = tags[index]
        closes, other = tag[1], tag[2].lower()
        if not nested and closes + other in _ENDED_BY.get(name, ()):
            return tag.start()
        if name in _ENDED_BY and other in _NESTING:
            nested += -1 if closes else 1
        elif other == name and not nested:
            depth += -1 if closes else 1
            if depth == 0:
                return tag.end() if tag[4] else tag.end(2)
    return None


def attribute_cuts(text: NumberedText, policy: Policy) -> Iterator[Cut]:
    """Whatever `{.hidden}` follows: a span, a link, an image, code, or else its paragraph."""
    openers, position = _bracket_openers(text.string), 0
    for found in _ATTRIBUTES.finditer(text.string):
        start, row = found.start(), text.row(found.start())
        if start < position:
            continue
        owner = _owner(text.string, start, openers)
        if owner is None and text.rows[row][:200].lstrip(" \t>").startswith(("#", ":::")):
            continue  # those of a heading or a block, which has been judged already
        if reason := policy.marked(read_attributes(found[0]), text.lines[row]):
            cut = (
                Cut(owner, found.end(), reason)
                if owner is not None
                else _paragraph(text, row, reason)
            )
            position = cut.end
            yield cut


def _bracket_openers(text: str) -> dict[int, int]:
    """Where the bracket opens that closes at each position, within its paragraph."""
    openers: dict[int, int] = {}
    opened: dict[str, list[int]] = {"]": [], ")": []}
    for found in _BRACKET.finditer(text):
        if found[0] in "[(":
            opened["]" if found[0] == "[" else ")"].append(found.start())
        elif opened.get(found[0]):
            openers[found.end()] = opened[found[0]].pop()
        elif found[0].startswith("\n"):
            opened = {"]": [], ")": []}
    return openers


def _owner(text: str, end: int, openers: dict[int, int]) -> int | None:
    """Where the inline element starts that ends at `end`."""
    if end in openers:
        start = openers[end]
        if text[start - 1 : start] == "]":
            start = openers.get(start, start)  # a link has two pairs of brackets
        return start - (text[start - 1 : start] == "!")
    found = text[end - 1 : end] in "*_⸅" and _INLINE.search(text, max(0, end - 1000), end)
    return found.start() if found else None


def _paragraph(text: NumberedText, row: int, reason: str) -> Cut:
    def belongs(at: int) -> bool:
        written = text.rows[at] if 0 <= at < len(text.rows) else ""
        return bool(written.strip(" \t>")) and not ANY_FENCE.fullmatch(written)

    first, stop = row, row + 1
    while belongs(first - 1) and (first == row or not text.rows[first - 1].startswith("#")):
        first -= 1
    while belongs(stop) and not text.rows[stop].startswith("#"):
        stop += 1
    return text.cut_rows(first, stop, reason)
