"""The ways into this package: rendering a file as a lecture, and a fragment on its own."""

import logging
import re
from collections.abc import Mapping
from dataclasses import replace
from html import escape
from typing import NamedTuple

from markdown_it.token import Token

from studyguide.course.diagnostics import Diagnostic, Report
from studyguide.course.folder.front_matter import FrontMatter
from studyguide.course.folder.index import Index
from studyguide.course.folder.labels import heading_key
from studyguide.course.folder.source import Source
from studyguide.course.markdown.blocks import dispatch
from studyguide.course.markdown.cards import divide, write_cards
from studyguide.course.markdown.citations import note_uncited
from studyguide.course.markdown.fragment import Fragment, write_fragment
from studyguide.course.markdown.inline import phrase
from studyguide.course.markdown.page import Page
from studyguide.course.markdown.placeholders import Excerpt
from studyguide.course.markdown.privacy.conditions import Conditions
from studyguide.course.markdown.privacy.policy import Policy
from studyguide.course.markdown.rendered import Rendered, unreadable
from studyguide.course.markdown.scanner.rules import scan
from studyguide.course.maths.definitions import Macros
from studyguide.course.maths.plain_text import plain_title
from studyguide.course.maths.preamble import Preamble, texts_in
from studyguide.course.model import Lecture
from studyguide.course.names import title_from_path
from studyguide.course.scope import Defaults, Lookups, Scope
from studyguide.expressions import Named
from studyguide.fingerprints import fingerprint

log = logging.getLogger(__name__)

_SUMMARIES = ("summary", "description", "subtitle")


class _Title(NamedTuple):
    text: str
    html: str

    @classmethod
    def of(cls, page: Page, html: str) -> "_Title":
        return cls(page.stash.title(html), page.stash.label(html))


def render_lecture(source: Source, macros: Macros, index: Index, defaults: Defaults) -> Rendered:
    scope = _scope(source, macros, index, defaults)
    try:
        return _render(source, scope, defaults)
    except Exception as error:
        # If this file has found a fault of ours, the other lectures must stay up.
        log.debug("Rendering %s failed.", source.path, exc_info=True)
        message = f"This file could not be rendered ({type(error).__name__})."
        return unreadable(Diagnostic(source.path, 1, message), scope.slug)
    finally:
        scope.lookups.index = None


def render_fragment(markdown: str, values: Mapping[str, Named], scope: Scope) -> Fragment:
    """Renders a short piece of Markdown on its own, such as one variant of a problem."""
    return write_fragment(markdown, values, scope, dispatch.container, dispatch.fence)


def _scope(source: Source, macros: Macros, index: Index, defaults: Defaults) -> Scope:
    book, front = defaults.book, source.front_matter
    own = texts_in([front.settings.get("bibliography")])
    return Scope(
        source.path,
        index.slugs[source.path],
        macros={**book.handed_to(source.path), **book.macros, **macros},
        lookups=Lookups(source.path, index),
        language=front.text("lang") or defaults.language,
        bibliographies=(*own, *(f"/{path}" for path in book.bibliographies)),
        embed_hosts=defaults.embed_hosts,
        shares_ids=book.shares_ids,
        has_wiki_links=book.is_vault or not (defaults.metadata or book.shares_ids),
    )


def _open_page(source: Source, front: FrontMatter, scope: Scope, defaults: Defaults) -> Page:
    report, ask = Report(source.path), scope.lookups.ask
    if front.fault:
        report.error(*front.fault)
    preamble = Preamble(lambda name: ask("text", name).text, scope.macros)
    preamble.add_settings(front.settings)
    for message in preamble.faults:
        report.error(1, message)
    policy = _policy(front, defaults, report)
    scanned = scan(
        front.body,
        front.body_line,
        preamble.macros,
        policy,
        scope.lookups.text,
        source.results,
        lambda name: ask("note", name).text,
    )
    scope = replace(scope, kramdown=scanned.looks_like_kramdown())
    return Page(scope, scanned, report, dispatch.container, dispatch.fence, source.labels)


def _policy(front: FrontMatter, defaults: Defaults, report: Report) -> Policy:
    conditions = Conditions(front.settings, defaults.metadata, defaults.profiles, not front.fault)
    project = FrontMatter("", settings=defaults.metadata)
    # Quarto shows no code in slides unless it is asked to.
    echo = defaults.echo and project.chunk_option("echo", not conditions.is_presentation)
    include = front.chunk_option("include", defaults.include)
    return Policy(
        report,
        conditions,
        front.chunk_option("echo", echo),
        include,
        unseen={*defaults.book.unseen},
    )


def _render(source: Source, scope: Scope, defaults: Defaults) -> Rendered:
    front = source.front_matter
    page = _open_page(source, front, scope, defaults)
    note_uncited(page, front.text("nocite"))
    own_title = _own_title(page, front)
    tokens = page.parse(Excerpt(page.scanned.text, 0))
    if defaults.book.is_vault and not own_title and not _opens_with_lone_title(tokens):
        own_title = title_from_path(source.path)  # as Obsidian has it
    named, sections = divide(tokens, own_title, bool(source.cells))
    written = write_cards(page, named, sections)
    heading = _Title.of(page, phrase(page, named.text, named.row) if named else "")
    given = _setting(page, own_title or defaults.book.titles.get(source.path, ""))
    title = (
        given if given.text else heading if heading.text else _plain(title_from_path(source.path))
    )
    cards = [
        card if card.title_html else replace(card, title=title.text, title_html=title.html)
        for card in written
    ]
    summaries = [_setting(page, next(filter(None, map(front.text, _SUMMARIES)), "")).text]
    if heading_key(heading.text) not in heading_key(title.text):
        summaries.insert(0, heading.text)  # the book's contents call it something else
    gathered = page.gathered
    lecture = Lecture(
        path=source.path,
        slug=scope.slug,
        title=title.text,
        title_html=title.html,
        summary=" · ".join(filter(None, summaries)),
        part=plain_title(front.text("part")) or None,
        revision="",
        cards=tuple(cards),
        flashcards=tuple(flashcard() for flashcard in gathered.flashcards),
        terms=tuple(term() for term in gathered.terms),
        formulas=tuple(formula() for formula in gathered.formulas),
        problems=tuple(gathered.problems),
        charts=tuple(gathered.charts),
    )
    revision = fingerprint(
        source.digest, scope.slug, title, scope.macros, defaults, scope.lookups.answers
    )
    return Rendered(
        replace(lecture, revision=revision),
        page.report.diagnostics,
        scope.lookups,
        frozenset(page.anchors),
        tuple(gathered.links),
        tuple(gathered.embeds),
        tuple(page.scope.targets.values()),
        gathered.awaits_wording,
        page.report.withheld,
        tuple(sorted(gathered.works)),
        scope.language,
    )


def _own_title(page: Page, front: FrontMatter) -> str:
    """That in its front matter, unless this is bookdown's first chapter, where it is the book's."""
    is_first = page.scope.shares_ids and page.scope.path.endswith("index.Rmd")
    has_heading = re.search(r"^# ", page.scanned.text, re.MULTILINE)
    return "" if is_first and has_heading else front.text("title")


def _opens_with_lone_title(tokens: list[Token]) -> bool:
    tops = (at for at, one in enumerate(tokens) if (one.type, one.tag) == ("heading_open", "h1"))
    return list(tops) == [0]


def _plain(text: str) -> _Title:
    return _Title(text, escape(text))


def _setting(page: Page, text: str) -> _Title:
    """A line of Markdown from outside the lecture's text, with its values computed."""
    if not re.search(r"[$\\*`]|<!--|\]\{|\{%", text):
        return _plain(text)
    scanned = scan(
        text, 1, page.scanned.macros[-1][1], Policy(page.report), page.scope.lookups.text
    )
    own = Page(page.scope, scanned, page.report, page.container, page.fence, values=page.values)
    return _Title.of(own, phrase(own, scanned.text, 0))
