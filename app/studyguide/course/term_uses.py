"""Finds each glossary term's first use in a card, so that its definition can be offered there."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from html import escape
from itertools import groupby

from studyguide.course import references
from studyguide.course.maths.typesetter import OPENING
from studyguide.course.model import Card, Run, Term

TAG = re.compile(r"(<[^>]*>)")
WORD = re.compile(r"&#?\w+;|\w+")
ALIKE = str.maketrans("\n’–", " '-")
# Elements whose text is code, maths, a heading or a control already.
UNTOUCHED = re.compile(
    r"<(a|button|code|pre|summary|figcaption|dt|th|h[1-6]|math|svg)[ >]|<(span) class=\"katex"
)


class TermUses:
    def __init__(self, terms: Iterable[Term]) -> None:
        self._lengths: dict[str, set[int]] = defaultdict(set)  # of spellings, by first word
        self._acronyms: dict[str, Term] = {}  # MAP is not "map"
        self._phrases: dict[str, Term] = {}
        for term in terms:
            for name in (term.name, *term.aliases):
                spelling = escape(name, quote=False)
                if first := WORD.match(spelling):
                    for ending in ("", "s"):
                        word = first[0] + ending * (first[0] == spelling)
                        self._add(word, spelling + ending, term)

    def _add(self, first_word: str, spelling: str, term: Term) -> None:
        self._lengths[first_word.lower()].add(len(spelling))
        if spelling.removesuffix("s").isupper():
            self._acronyms.setdefault(spelling, term)
        else:
            self._phrases.setdefault(_plainly(spelling), term)

    def link(self, card: Card) -> tuple[Card, list[Term]]:
        """The card with each term's first use linked, and those terms.

        A term is not linked on the card that defines it.
        """
        used: dict[str, Term] = {}
        body = tuple(
            self._link_text(str(piece), card, used) if is_prose else piece
            for piece, is_prose in _pieces(card.body)
        )
        return replace(card, body=tuple(_joined(body))), list(used.values())

    def _link_text(self, text: str, card: Card, used: dict[str, Term]) -> str:
        linked, copied, matched = [], 0, 0
        for word in WORD.finditer(text):
            start = word.start()
            if start < matched or not (found := self._longest(text, word)):
                continue
            matched, term = found
            if term.anchor not in used and term.place.reference != card.place.reference:
                used[term.anchor] = term
                linked += [
                    text[copied:start],
                    _link(escape(term.anchor), text[start:matched]),
                ]
                copied = matched
        return "".join(linked) + text[copied:]

    def _longest(self, text: str, word: re.Match[str]) -> tuple[int, Term] | None:
        for length in sorted(self._lengths.get(word[0].lower(), ()), reverse=True):
            end = word.start() + length
            written = text[word.start() : end]
            term = self._acronyms.get(written) or self._phrases.get(_plainly(written))
            if term and len(written) == length and not text[end : end + 1].isalnum():
                return end, term
        return None


def _plainly(phrase: str) -> str:
    return phrase.translate(ALIKE).lower()


def _joined(body: Iterable[Run]) -> Iterator[Run]:
    for is_html, parts in groupby(body, key=lambda part: isinstance(part, str)):
        if is_html:
            yield "".join(map(str, parts))
        else:
            yield from parts


def _pieces(body: Iterable[Run]) -> Iterator[tuple[Run, bool]]:
    """Split a card's body into tags and text, each with whether it is prose that may be linked."""
    name, depth = "", 0
    for part in body:
        # A formula is a part of its own, and has far more tags than the prose around it.
        if not isinstance(part, str) or part.startswith(OPENING):
            yield part, False
            continue
        for index, piece in enumerate(TAG.split(part)):
            is_tag = index % 2
            yield piece, not is_tag and not depth
            if is_tag and depth:
                depth += piece.startswith((f"<{name} ", f"<{name}>")) - (piece == f"</{name}>")
            elif is_tag and (opened := UNTOUCHED.match(piece)):
                name, depth = opened[1] or opened[2], 1


def _link(anchor: str, html: str) -> str:
    href = references.to_term(anchor)
    return f'<a class="term" href="{href}" aria-describedby="sg-about-{anchor}">{html}</a>'
