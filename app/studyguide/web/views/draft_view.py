"""Drafts and previews as HTML, with their files and charts at the instructor's addresses."""

import re
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from markupsafe import Markup

from studyguide.authoring import unsaved_charts
from studyguide.course.diagnostics import Diagnostic
from studyguide.course.model import Course, ExplorerSlot, Lecture
from studyguide.course.problems import Problem
from studyguide.explorers import declared
from studyguide.fingerprints import fingerprint
from studyguide.web import urls
from studyguide.web.site import Site
from studyguide.web.views import explorer_view, problem_view
from studyguide.web.views.lecture_view import cards_html
from studyguide.web.views.part_view import EmbedExplorer


@dataclass(frozen=True, slots=True)
class Draft:
    lecture: Lecture
    appears: datetime | None  # if it awaits only its release date
    diagnostics: tuple[Diagnostic, ...]
    revision: str  # of its page


def find_draft(site: Site, slug: str) -> Draft | None:
    if (lecture := site.library.draft(slug)) is None:
        return None
    for entry in site.library.outline():
        if entry.path == lecture.path:
            revision = fingerprint(lecture.revision, entry, site.course.revision)
            return Draft(lecture, entry.appears, entry.diagnostics, revision)
    return None


def draft_cards(course: Course, draft: Lecture) -> Markup:
    embed = partial(embed_unpublished, course, draft)
    html = cards_html(course, draft, embed, _disabled_problem, editing=True, is_published=False)
    return with_unpublished_files(html)


def _disabled_problem(problem: Problem, embed: EmbedExplorer) -> Markup:
    return Markup("<fieldset disabled>%s</fieldset>") % problem_view.embed(problem, embed)


def with_unpublished_files(html: str) -> Markup:
    """Point links to the course's files at the instructor's route.

    The students' route serves only what a saved, published lecture refers to.
    """
    published = re.escape(urls.course_file(""))
    attribute = rf'(<\w+ [^<>]*?\b(?:src|href|poster)="){published}'
    return Markup(re.sub(attribute, lambda found: found[1] + urls.preview_file(""), str(html)))


def embed_unpublished(course: Course, lecture: Lecture, slot: ExplorerSlot, key: str) -> Markup:
    """Like `explorer_view.embed`, but the lecture's own charts use the instructor's endpoint."""
    chart = next((chart for chart in lecture.charts if chart.name == slot.name), None)
    if chart is None:
        return explorer_view.embed(course, slot, key)
    explorer = declared.build(chart.name, chart.source, chart.data)
    api = urls.preview_chart(unsaved_charts.pack(chart.source, lecture.path, explorer.revision))
    return explorer_view.in_lesson(explorer, dict(slot.parameters), key, api)
