"""Divides a lecture into cards, whichever way its author used headings."""

from collections.abc import Callable
from dataclasses import dataclass, field
from html import escape

from markdown_it.token import Token

from studyguide.course.markdown import headings, prose
from studyguide.course.markdown.headings import Heading
from studyguide.course.markdown.inline import phrase
from studyguide.course.markdown.page import Page
from studyguide.course.model import Card
from studyguide.course.suggestions import did_you_mean
from studyguide.course.vocabulary import BADGES


@dataclass
class Section:
    heading: Heading | None
    tokens: list[Token] = field(default_factory=list)


def divide(tokens: list[Token], title: str) -> tuple[Heading | None, list[Section]]:
    """The heading that is the lecture's title, if one is, and the sections.

    `title` is the front matter's. Each `#` or `##` opens a section; with neither, the largest
    heading there is.
    """
    tokens = prose.without_hidden_sections(tokens)
    found = {
        index: headings.heading_at(tokens, index)
        for index, token in enumerate(tokens)
        if token.type == "heading_open" and token.level == 0
    }
    first = next(iter(found.values()), None)
    alone = sum(heading.level == 1 for heading in found.values()) == 1
    named = (
        first
        if first and first.level == 1 and title.casefold() in ("", first.text.casefold())
        else None
    )
    others = [heading.level for heading in found.values() if heading is not named]
    level = max(2, min(others, default=2))
    sections = [Section(None)]
    used: set[int] = set()
    for index, heading in found.items():
        if heading.level <= level:
            used |= {index + 1, index + 2}
            used |= {at for at in (index - 1, index + 3) if _labels(tokens, at, index)}
    for index, token in enumerate(tokens):
        if index in found and found[index].level <= level:
            if not (found[index] is named and alone):
                sections.append(Section(found[index]))
        elif index not in used:
            sections[-1].tokens.append(token)
    for section in sections:
        if section.tokens and section.tokens[-1].type == "hr":
            section.tokens.pop()  # it parted slides, as cards now do
    return named, [one for one in sections if one.tokens or one.heading not in (None, named)]


def _labels(tokens: list[Token], index: int, heading: int) -> bool:
    return bool(headings.label_at(tokens, index, "next" if index < heading else "previous"))


def write_card(page: Page, section: Section, untitled: str) -> Callable[[], Card] | None:
    """Render the section now, in its turn; the card is made once every label is known."""
    heading = section.heading
    page.heading_levels.clear()
    if heading:
        page.card, others = headings.identify(page, heading)
    else:
        page.card, others = page.anchor("introduction"), ""
    body = prose.write(page, section.tokens)
    # After the body, so that a title shows the values that its own card computes.
    title = phrase(page, heading.text, heading.row) if heading else ""
    body += prose.footnotes(page)
    if not heading and not body:
        page.anchors.discard(page.card)
        return None
    title = title or escape(untitled)
    rows = (token.map[0] for token in section.tokens if token.map)
    place = page.place(page.line(heading.row if heading else next(rows, 0)))
    badge, pieces = _badge(page, heading) if heading else None, page.pieces
    return lambda: Card(
        place,
        pieces.title(title),
        pieces.html(title),
        badge,
        pieces.runs(others + body),
        pieces.text(body),
    )


def _badge(page: Page, heading: Heading) -> str | None:
    for name in heading.attributes.classes:
        if name in BADGES:
            return name
        if hint := did_you_mean(name, BADGES, 0.75):
            page.report.warn(page.line(heading.row), f"Unknown badge “{name}”.{hint}")
    return None
