"""A lecture's page: its cards with explorers, problems and definitions, and its revision."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, partial
from typing import Any, NamedTuple

from markupsafe import Markup

from studyguide.course.diagnostics import Diagnostic
from studyguide.course.model import Course, ExplorerSlot, Lecture, ProblemSlot, Run, Term
from studyguide.course.problems import Problem
from studyguide.course.repeats import grouped
from studyguide.course.term_uses import TermUses
from studyguide.course.vocabulary import BADGES
from studyguide.fingerprints import fingerprint
from studyguide.web import urls
from studyguide.web.pages import render
from studyguide.web.site import Site
from studyguide.web.views import explorer_view, problem_view
from studyguide.web.views.part_view import EmbedExplorer

TEMPLATE = "lectures/lecture.html"


def page_context(site: Site, course: Course, slug: str, editing: bool = False) -> dict[str, Any]:
    """What `TEMPLATE` needs for a published lecture.

    All of it comes from `course`, since an edit may have changed the site's meanwhile.
    """
    lecture, revision = course.by_slug[slug], page_revision(site, course, slug)
    position = list(course.by_slug).index(slug)
    cards = partial(cards_html, course, lecture, editing=editing)
    return {
        "course": course,
        "lecture": lecture,
        "draft": None,
        "cards": site.cache.get(("cards", slug, editing), revision, cards),
        "revision": revision,
        "before": course.lectures[position - 1] if position else None,
        "after": next(iter(course.lectures[position + 1 :]), None),
        "mistakes": [],
    }


def cards_html(
    course: Course,
    lecture: Lecture,
    embed_explorer: EmbedExplorer | None = None,
    embed_problem: Callable[[Problem, EmbedExplorer], Markup] = problem_view.embed,
    editing: bool = False,
    is_published: bool = True,
) -> Markup:
    """The lecture's cards, with terms linked, slots filled and references made addresses."""
    embed = embed_explorer or partial(explorer_view.embed, course)
    repeats: Counter[str] = Counter()

    def filled(part: Run) -> Markup:
        if isinstance(part, ProblemSlot):
            return embed_problem(part.problem, embed)
        if isinstance(part, ExplorerSlot):
            repeats[part.name] += 1
            nth = repeats[part.name]
            return embed(part, part.name if nth == 1 else f"{part.name}-{nth}")
        return urls.resolve(part)

    cards = []
    terms: dict[str, Term] = {}
    for card in lecture.cards:
        linked, used = _surroundings(course).term_uses.link(card)
        terms |= {term.anchor: term for term in used}
        body = Markup().join(map(filled, linked.body))
        edit_link = editing and card.place
        cards.append((card, body, fingerprint(card.title_html, card.badge, body, edit_link)))
    return render(
        "lectures/cards.html",
        lecture=lecture,
        cards=cards,
        badges=BADGES,
        terms=terms.values(),
        editing=editing,
        is_published=is_published,
    )


def page_revision(site: Site, course: Course, slug: str) -> str:
    """A fingerprint of this lecture's page. An edit that the page does not show leaves it alone."""
    lecture = course.by_slug[slug]
    return site.cache.get(
        ("revision", slug), course.revision, lambda: _page_revision(site, course, lecture)
    )


def _page_revision(site: Site, course: Course, lecture: Lecture) -> str:
    terms = _terms_used(site, course, lecture)
    return fingerprint(
        lecture.revision,
        lecture.path,  # in its author's links to the editor
        [problem.id for problem in lecture.problems],
        errors_in(course.diagnostics, lecture),
        _surroundings(course).outline,
        [(term.anchor, term.aliases, term.name_html, term.definition_html) for term in terms],
        _charts_used(course, lecture),
    )


def errors_in(diagnostics: Iterable[Diagnostic], lecture: Lecture) -> list[Diagnostic]:
    errors = (one for one in diagnostics if one.severity == "error" and one.path == lecture.path)
    return grouped(errors)


def _terms_used(site: Site, course: Course, lecture: Lecture) -> list[Term]:
    around = _surroundings(course)

    def anchors() -> tuple[str, ...]:
        used = (term for card in lecture.cards for term in around.term_uses.link(card)[1])
        return tuple(term.anchor for term in used)

    found = site.cache.get(("terms", lecture.slug), (lecture.revision, around.spellings), anchors)
    return [around.terms[anchor] for anchor in found]


def _charts_used(course: Course, lecture: Lecture) -> list[str]:
    """Fingerprints that change with any declared chart that the lecture may show."""
    around = _surroundings(course)
    if any(problem.has_explorers for problem in lecture.problems):
        return [around.all_charts]  # a problem's text may name any of them
    runs = (run for card in lecture.cards for run in card.body)
    return [around.charts.get(run.name, "") for run in runs if isinstance(run, ExplorerSlot)]


class _Surroundings(NamedTuple):
    """What a lecture's page takes from the rest of the course."""

    outline: str  # a fingerprint of the course's title and its list of lectures
    spellings: str  # a fingerprint of all that decides which words are linked to terms
    terms: Mapping[str, Term]  # by anchor
    term_uses: TermUses
    charts: Mapping[str, str]  # a fingerprint of each declared chart with its data, by name
    all_charts: str


@lru_cache(maxsize=1)
def _surroundings(course: Course) -> _Surroundings:
    lectures = [(lecture.slug, lecture.title_html, lecture.part) for lecture in course.lectures]
    spellings = [(one.anchor, one.name, one.aliases, one.place.reference) for one in course.terms]
    charts = {
        name: fingerprint(chart.source, [column.items.tobytes() for _, _, column in chart.data])
        for name, chart in course.charts.items()
    }
    return _Surroundings(
        fingerprint(course.title, course.language, lectures),
        fingerprint(spellings),
        {term.anchor: term for term in course.terms},
        TermUses(course.terms),
        charts,
        fingerprint(charts),
    )
