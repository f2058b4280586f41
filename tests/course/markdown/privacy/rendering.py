"""Renders one lecture with the defaults that its project would give it."""

from studyguide.course.index import Index
from studyguide.course.lecture import render_lecture
from studyguide.course.scope import Defaults
from studyguide.course.sources import Source


def published(text, others=None, **defaults):
    """The rendered lecture, and the words on its cards."""
    source, others = Source("a.md", text), others or {}
    index = Index(["a.md", *others], {"a.md": source}, {"a.md": "a"}, others.__getitem__)
    rendered = render_lecture(source, {}, index, Defaults(**defaults))
    return rendered, " ".join(card.text for card in rendered.lecture.cards)
