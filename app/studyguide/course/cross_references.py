"""Fills in the text of links to other lectures, which is known once they are all rendered."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from html import escape, unescape

from studyguide.course import references
from studyguide.course.model import Lecture
from studyguide.course.rendered import Rendered
from studyguide.fingerprints import fingerprint

_WAITING = re.compile(r'<a href="([^"]*)" data-wording="([^"]*)">[^<]*</a>')


def worded(rendered: Rendered, published: Sequence[Rendered]) -> Lecture:
    lecture = rendered.lecture
    if not rendered.awaits_wording:
        return lecture
    by_url = {references.to_lecture(one.lecture.slug): one for one in (*published, rendered)}
    links = []

    def link(found: re.Match[str]) -> str:
        words = _words(unescape(found[1]), unescape(found[2]), by_url)
        links.append(f'<a href="{found[1]}">{escape(words)}</a>' if words else found[0])
        return links[-1]

    cards = tuple(
        replace(
            card,
            body=tuple(
                _WAITING.sub(link, run) if isinstance(run, str) else run for run in card.body
            ),
        )
        for card in lecture.cards
    )
    return replace(lecture, cards=cards, revision=fingerprint(lecture.revision, links))


def _words(url: str, wording: str, by_url: Mapping[str, Rendered]) -> str:
    page, _, anchor = url.partition("#")
    if not (other := by_url.get(page)):
        return ""
    if not anchor:
        return other.lecture.title
    for target in other.targets:
        if target.anchor == anchor and target.number:
            # Each lecture counts from 1, so a number alone would mislead.
            where = f" in “{other.lecture.title}”" if target.noun else ""
            return target.worded(wording) + where
    return next((card.title for card in other.lecture.cards if card.place.card == anchor), "")
