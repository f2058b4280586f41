"""One question of a paper as HTML. Students with the same numbers and answers share a copy."""

import secrets
from collections.abc import Callable
from functools import partial

from markupsafe import Markup

from studyguide.course.model import Course
from studyguide.course.problems import Answers, Variant
from studyguide.fingerprints import digest
from studyguide.revision_cache import RevisionCache
from studyguide.study.exams.questions import version_of
from studyguide.study.exams.sitting import Response
from studyguide.web import urls
from studyguide.web.views import explorer_view, problem_view

# A question's position ends its fields' names, and differs from paper to paper. What stands in for
# it is random and never sent, so no answer or question can contain it.
_PLACEHOLDER = f"q{secrets.token_hex(16)}"
# Apart from the site's cache, so that an exam does not push the lectures out.
_QUESTIONS = RevisionCache(most_bytes=16_000_000)


def inputs_html(course: Course, response: Response, suffix: str, unsaved: Answers) -> Markup:
    """The question with its boxes. `unsaved` are changes to show in them."""
    variant, answers = response.variant, {**response.answers, **unsaved}
    assert variant
    html = partial(problem_view.inputs_html, variant, answers, partial(explorer_view.embed, course))
    if answers:
        return html(suffix, response.queries)
    return _shared_html(course, variant, "blank", suffix, html)


def marked_html(course: Course, response: Response, suffix: str) -> Markup:
    variant, answers = response.variant, response.answers
    assert variant
    embed = partial(explorer_view.embed, course)

    def html(suffix: str) -> Markup:
        return problem_view.marked_html(variant, answers, response.marks, embed, suffix)

    return _shared_html(course, variant, digest(ascii(sorted(answers.items()))), suffix, html)


def _shared_html(
    course: Course, variant: Variant, state: str, suffix: str, html: Callable[[str], Markup]
) -> Markup:
    name = (urls.root.get(), version_of(variant.problem), variant.stamp, state)
    shared = _QUESTIONS.get(name, course.revision, lambda: html(f".{_PLACEHOLDER}").encode())
    return Markup(shared.decode().replace(_PLACEHOLDER, suffix.removeprefix(".")))
