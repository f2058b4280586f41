"""A lecture's cards as HTML, with their explorers, problems and definitions in place."""

from collections import Counter
from functools import lru_cache, partial

from markupsafe import Markup

from studyguide.course.model import Course, ExplorerSlot, Lecture, ProblemSlot, Run, Term
from studyguide.course.term_uses import TermUses
from studyguide.course.vocabulary import BADGES
from studyguide.fingerprints import fingerprint
from studyguide.web import urls
from studyguide.web.pages import render
from studyguide.web.site import Site
from studyguide.web.views import explorer_view, problem_view
from studyguide.web.views.part_view import EmbedExplorer


def cards_html(
    site: Site,
    lecture: Lecture,
    embed_explorer: EmbedExplorer | None = None,
    editing: bool = False,
    answerable: bool = True,
) -> Markup:
    """The lecture's cards, with terms linked, slots filled and references made addresses."""
    embed = embed_explorer or partial(explorer_view.embed, site)
    repeats: Counter[str] = Counter()

    def filled(part: Run) -> Markup:
        if isinstance(part, ProblemSlot):
            problem = problem_view.embed(part.problem, embed)
            return problem if answerable else Markup("<fieldset disabled>%s</fieldset>") % problem
        if isinstance(part, ExplorerSlot):
            repeats[part.name] += 1
            nth = repeats[part.name]
            return embed(part, part.name if nth == 1 else f"{part.name}-{nth}")
        return urls.resolve(part)

    cards = []
    terms: dict[str, Term] = {}
    for card in lecture.cards:
        linked, used = _term_uses(site.course).link(card)
        terms |= {term.anchor: term for term in used}
        body = Markup().join(map(filled, linked.body))
        cards.append((card, body, fingerprint(card.title_html, card.badge, body)))
    return render(
        "lectures/cards.html",
        lecture=lecture,
        cards=cards,
        badges=BADGES,
        terms=terms.values(),
        editing=editing,
        is_published=answerable,
    )


def page_revision(course: Course, slug: str) -> str:
    """A fingerprint of this lecture's page. An edit to another lecture's prose leaves it alone."""
    lecture = course.by_slug.get(slug)
    return fingerprint(lecture and lecture.revision, _surroundings(course))


@lru_cache(maxsize=1)
def _surroundings(course: Course) -> str:
    """A fingerprint of what a lecture's page takes from the rest of the course."""
    return fingerprint(
        course.title,
        course.diagnostics,
        [(lecture.slug, lecture.title, lecture.part) for lecture in course.lectures],
        [(term.name, term.aliases, term.definition_text) for term in course.terms],
        [chart.source for chart in course.charts.values()],
        [each.items.tobytes() for chart in course.charts.values() for _, _, each in chart.data],
    )


@lru_cache(maxsize=1)
def _term_uses(course: Course) -> TermUses:
    return TermUses(course.terms)
