"""The ways into this package: rendering a file as a lecture, and a fragment on its own."""

import logging
import re
from collections.abc import Mapping
from dataclasses import replace
from html import escape

from studyguide.course.diagnostics import Diagnostic, Report
from studyguide.course.folder.front_matter import FrontMatter, read_front_matter
from studyguide.course.folder.index import Index
from studyguide.course.folder.source import Source
from studyguide.course.markdown.blocks import dispatch
from studyguide.course.markdown.cards import divide, write_cards
from studyguide.course.markdown.fragment import Fragment, write_fragment
from studyguide.course.markdown.inline import phrase
from studyguide.course.markdown.page import Page
from studyguide.course.markdown.placeholders import Excerpt
from studyguide.course.markdown.privacy.conditions import Conditions
from studyguide.course.markdown.privacy.policy import Policy
from studyguide.course.markdown.rendered import Rendered, unreadable
from studyguide.course.markdown.scanner.rules import scan
from studyguide.course.maths.definitions import Macros, take_definitions
from studyguide.course.model import Lecture
from studyguide.course.names import title_from_path
from studyguide.course.scope import Defaults, Lookups, Scope
from studyguide.fingerprints import fingerprint

log = logging.getLogger(__name__)


def render_lecture(source: Source, macros: Macros, index: Index, defaults: Defaults) -> Rendered:
    lookups = Lookups(source.path, index)
    slug = index.slugs[source.path]
    try:
        return _render(source, Scope(source.path, slug, macros=macros, lookups=lookups), defaults)
    except Exception as error:
        # If this file has found a fault of ours, the other lectures must stay up.
        log.debug("Rendering %s failed.", source.path, exc_info=True)
        message = f"This file could not be rendered ({type(error).__name__})."
        return unreadable(Diagnostic(source.path, 1, message), slug)
    finally:
        lookups.index = None


def render_fragment(markdown: str, values: Mapping[str, float], scope: Scope) -> Fragment:
    """Renders a short piece of Markdown on its own, such as one variant of a problem."""
    return write_fragment(markdown, values, scope, dispatch.container, dispatch.fence)


def _open_page(source: Source, front: FrontMatter, scope: Scope, defaults: Defaults) -> Page:
    report = Report(source.path)
    if front.fault:
        report.error(*front.fault)
    macros = dict(scope.macros)
    for _, message in take_definitions(front.preamble, macros)[1]:
        report.error(1, message)
    policy = _policy(front, defaults, report)
    scanned = scan(front.body, front.body_line, macros, policy, scope.lookups.text, source.results)
    scope = replace(scope, kramdown=scanned.looks_like_kramdown())
    return Page(scope, scanned, report, dispatch.container, dispatch.fence, source.labels)


def _policy(front: FrontMatter, defaults: Defaults, report: Report) -> Policy:
    conditions = Conditions(front.settings, defaults.metadata, defaults.profiles, not front.fault)
    project = FrontMatter("", settings=defaults.metadata)
    # Quarto shows no code in slides unless it is asked to.
    echo = defaults.echo and project.chunk_option("echo", not conditions.is_presentation)
    include = front.chunk_option("include", defaults.include)
    return Policy(report, conditions, front.chunk_option("echo", echo), include)


def _render(source: Source, scope: Scope, defaults: Defaults) -> Rendered:
    front = read_front_matter(source.text)
    page = _open_page(source, front, scope, defaults)
    named, sections = divide(page.parse(Excerpt(page.scanned.text, 0)), front.text("title"))
    cards = write_cards(page, named, sections)
    title = (
        _setting(page, front, "title")
        or (named and page.stash.title(phrase(page, named.text, named.row)))
        or title_from_path(source.path)
    )
    if not any(section.heading for section in sections):
        cards = [replace(card, title=title, title_html=escape(title)) for card in cards]
    gathered = page.gathered
    lecture = Lecture(
        path=source.path,
        slug=scope.slug,
        title=title,
        summary=_setting(page, front, "summary", "description", "subtitle"),
        part=front.text("part") or None,
        revision="",
        cards=tuple(cards),
        flashcards=tuple(flashcard() for flashcard in gathered.flashcards),
        terms=tuple(term() for term in gathered.terms),
        formulas=tuple(formula() for formula in gathered.formulas),
        problems=tuple(gathered.problems),
        charts=tuple(gathered.charts),
    )
    revision = fingerprint(source.digest, scope.slug, scope.macros, defaults, scope.lookups.answers)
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
    )


def _setting(page: Page, front: FrontMatter, *keys: str) -> str:
    """The first of these settings that is given, as plain text with its values computed."""
    text = next(filter(None, map(front.text, keys)), "")
    if not re.search(r"[$\\*`]|<!--|\]\{|\{%", text):
        return text
    scanned = scan(
        text, 1, page.scanned.macros[-1][1], Policy(page.report), page.scope.lookups.text
    )
    own = Page(page.scope, scanned, page.report, page.container, page.fence, values=page.values)
    return own.stash.title(phrase(own, scanned.text, 0))
