"""A heading's words, id and level, whether it opens a card or sits inside one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from markdown_it.token import Token

from studyguide.course.markdown.attributes import Attributes, split_attributes
from studyguide.course.markdown.formulas import anchor_html
from studyguide.course.markdown.page import Page
from studyguide.course.markdown.placeholders import PLACEHOLDER
from studyguide.course.names import anchor_of

_NOT_WORDS = re.compile(r"\]\([^()]*\)|\]\{[^{}]*\}|<[^<>]*>|&\w+;|\b_+|_+\b")


@dataclass(frozen=True, slots=True)
class Heading:
    level: int
    row: int
    text: str
    attributes: Attributes
    labels: tuple[str, ...]  # given on the lines around it


def heading_at(tokens: Sequence[Token], index: int) -> Heading:
    opening = tokens[index]
    text, attributes = split_attributes(tokens[index + 1].content)
    labels = (label_at(tokens, index - 1, "next"), label_at(tokens, index + 3, "previous"))
    row = opening.map[0] if opening.map else 0
    return Heading(int(opening.tag[1]), row, text, attributes, tuple(filter(None, labels)))


def label_at(tokens: Sequence[Token], index: int, of: str) -> str:
    """The label here, if it is one for the "next" or the "previous" block."""
    placeholder = tokens[index].meta.get("placeholder") if 0 <= index < len(tokens) else None
    return (
        placeholder.body
        if placeholder and placeholder.kind == "anchor" and placeholder.detail == of
        else ""
    )


def labels_a_heading(tokens: Sequence[Token], index: int) -> bool:
    before = index > 0 and tokens[index - 1].type == "heading_close"
    after = index + 1 < len(tokens) and tokens[index + 1].type == "heading_open"
    return bool(
        (before and label_at(tokens, index, "previous"))
        or (after and label_at(tokens, index, "next"))
    )


def identify(page: Page, heading: Heading) -> tuple[str, str]:
    """The heading's id, and the HTML of the other ids that it answers to."""
    line, words = page.line(heading.row), _words(page, heading.text)
    if heading.attributes.id:
        anchor = page.label(heading.attributes.id, line, words)
    else:
        # Such a label often repeats the heading's words, and is then its id.
        same = [label for label in heading.labels if page.labels.get(label) == anchor_of(words)]
        anchor = page.label(same[0], line, words) if same else page.anchor(words)
    others = (label for label in heading.labels if page.labels.get(label) != anchor)
    return anchor, "".join(anchor_html(page.label(label, line, words)) for label in others)


def _words(page: Page, text: str) -> str:
    """Without computed values, so that a link to the heading outlives a change to them."""

    def written(found: re.Match[str]) -> str:
        placeholder = page.scanned.placeholders[int(found[1])]
        if placeholder.detail == "mention":
            return placeholder.source
        return placeholder.body if placeholder.kind in ("maths", "doubled", "code", "wiki") else ""

    return PLACEHOLDER.pattern.sub(written, _NOT_WORDS.sub("", text)).replace("*", "").strip()


def depth_in_card(page: Page, level: int) -> int:
    """The level to write: below the card's own title, and skipping none."""
    levels = page.heading_levels
    while levels and levels[-1] >= level:
        levels.pop()
    levels.append(level)
    return min(2 + len(levels), 6)
