"""Renders one lecture with the defaults that its project would give it."""

from studyguide.course.folder.index import Index
from studyguide.course.folder.source import Source
from studyguide.course.markdown.rendering import render_lecture
from studyguide.course.scope import Defaults


def published(text, others=None, **defaults):
    """The rendered lecture, and the words on its cards."""
    source, others = Source("a.md", text), others or {}
    index = Index(["a.md", *others], {"a.md": source}, {"a.md": "a"}, others.__getitem__)
    rendered = render_lecture(source, {}, index, Defaults(**defaults))
    return rendered, " ".join(card.text for card in rendered.lecture.cards)


def between(passage):
    return f"Before.\n\n{passage}\n\nAfter."
