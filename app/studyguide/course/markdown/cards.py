"""Divides a lecture into cards, whichever way its author used headings."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

from markdown_it.token import Token

from studyguide.course.markdown import headings, prose
from studyguide.course.markdown.citations import reference_list
from studyguide.course.markdown.formulas import anchor_html
from studyguide.course.markdown.headings import Heading
from studyguide.course.markdown.inline import phrase
from studyguide.course.markdown.page import Page
from studyguide.course.model import Card
from studyguide.course.names import anchor_of
from studyguide.course.translations import is_english
from studyguide.course.vocabulary import BADGES
from studyguide.messages import did_you_mean

_DETAILS = re.compile(r"<(/?)details\b", re.IGNORECASE)


@dataclass
class Section:
    heading: Heading | None
    tokens: list[Token] = field(default_factory=list)


class _Unheaded(NamedTuple):
    """What to call a card that has no heading."""

    name: str  # for its id, which is the same in every language
    title: str


def divide(
    tokens: list[Token], title: str, is_notebook: bool
) -> tuple[Heading | None, list[Section]]:
    """The heading that is the lecture's title, if one is, and the sections.

    `title` is the front matter's. Each `#` or `##` opens a section; with neither, the largest
    heading there is.
    """
    folded = _folded(tokens)
    found = {
        index: headings.heading_at(tokens, index)
        for index, token in enumerate(tokens)
        if token.type == "heading_open" and token.level == 0 and index not in folded
    }
    named = _title_heading(list(found.values()), title, is_notebook)
    others = [heading.level for heading in found.values() if heading is not named]
    level = max(2, min(others, default=2))
    starts = [index for index, heading in found.items() if heading.level <= level]
    sections = [Section(None, _between(tokens, 0, starts[0] if starts else len(tokens)))]
    for start, stop in pairwise([*starts, len(tokens)]):
        # Among other `#` headings, the one that gives the title heads a card like the rest.
        if found[start] is not named or 1 in others:
            sections.append(Section(found[start]))
        sections[-1].tokens += _between(tokens, start + 3, stop)
    return named, [one for one in sections if one.tokens or one.heading not in (None, named)]


def _folded(tokens: list[Token]) -> set[int]:
    """The tokens within `<details>`, where a new card would give away what is folded."""
    folded: set[int] = set()
    depth = start = 0
    for index, token in enumerate(tokens):
        for closes in _DETAILS.findall(token.content):
            start = start if depth else index
            depth = max(0, depth + (-1 if closes else 1))
            if not depth:
                folded.update(range(start, index))
    return folded


def _title_heading(found: list[Heading], title: str, is_notebook: bool) -> Heading | None:
    """An opening `#` heading or, in a notebook, a `##` that outranks every other."""
    if not found or title.casefold() not in ("", found[0].text.casefold()):
        return None
    first, *rest = found
    leads = is_notebook and first.level == 2 and all(one.level > 2 for one in rest)
    return first if first.level == 1 or leads else None


def _between(tokens: list[Token], start: int, stop: int) -> list[Token]:
    """Without the labels of the headings at either end, nor a rule that only parted slides."""
    if 0 < start < stop and headings.label_at(tokens, start, "previous"):
        start += 1
    if start < stop < len(tokens) and headings.label_at(tokens, stop - 1, "next"):
        stop -= 1
    if start < stop and tokens[stop - 1].type == "hr":
        stop -= 1
    return tokens[start:stop]


def write_cards(page: Page, named: Heading | None, sections: list[Section]) -> list[Card]:
    """The text above the first heading is a card too, and so are the works cited.

    A card that is left with no title is to take the lecture's.
    """
    titles = [anchor_of(one.heading.text) for one in sections if one.heading]
    name = "Preface" if "introduction" in titles else "Introduction"
    opening = _Unheaded(name, name if titles and is_english(page.scope.language) else "")
    last = sections[-1].heading if sections else named
    for_references = bool(last and _names_references(page, last))
    written = [
        _write(page, section, opening, for_references and section is sections[-1])
        for section in sections
    ]
    if page.gathered.works or (for_references and not sections):
        closing = _Unheaded("References", page.word("References") if sections else "")
        written.append(_write(page, Section(None), closing, lists_works=True))
    top = ""
    if named and all(section.heading is not named for section in sections):
        anchor, others = headings.identify(page, named)  # last, so that it takes no card's id
        top = anchor_html(anchor) + others
    cards = [card() for card in written if card]
    if cards and top:
        cards[0] = replace(cards[0], body=(top, *cards[0].body))
    return cards


def _names_references(page: Page, heading: Heading) -> bool:
    names = ("References", "Bibliography", page.word("References"))
    return anchor_of(heading.text) in map(anchor_of, names)


def _write(
    page: Page, section: Section, unheaded: _Unheaded, lists_works: bool
) -> Callable[[], Card] | None:
    """Render the section now, in its turn; the card is made once every label is known."""
    heading, stash = section.heading, page.stash
    page.heading_levels.clear()
    page.open_tags.clear()
    page.card, ids = (
        headings.identify(page, heading) if heading else (page.anchor(unheaded.name), "")
    )
    body = prose.write(page, section.tokens)
    # After the body, so that a title shows the values that its own card computes.
    title = (phrase(page, heading.text, heading.row) or "Untitled") if heading else unheaded.title
    notes = prose.footnotes(page)
    if lists_works and (page.gathered.works or (not body and page.scope.bibliographies)):
        body += reference_list(page)
    body += notes
    if not heading and not body:
        page.anchors.discard(page.card)
        return None
    rows = (token.map[0] for token in section.tokens if token.map)
    place = page.place(page.line(heading.row if heading else next(rows, 0)))
    badge = _badge(page, heading) if heading else None
    return lambda: Card(
        place=place,
        title=stash.title(title),
        title_html=stash.html(title),
        badge=badge,
        body=stash.runs(ids + body),
        text=stash.text(body),
    )


def _badge(page: Page, heading: Heading) -> str | None:
    for name in heading.attributes.classes:
        if name in BADGES:
            return name
        if hint := did_you_mean(name, BADGES, 0.75):
            page.report.warn(page.line(heading.row), f"Unknown badge “{name}”.{hint}")
    return None
