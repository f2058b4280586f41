"""A problem as HTML, in a lecture or on its own page."""

from functools import partial
from typing import Any
from urllib.parse import quote, urlencode

from markupsafe import Markup

from studyguide.course.problems import Passage, Problem, Variant, variant_of
from studyguide.expressions import show
from studyguide.fingerprints import fingerprint
from studyguide.study.problems.attempts import Work
from studyguide.study.problems.marking import model_answer
from studyguide.study.problems.turns import Scene
from studyguide.web.pages import render


def embed(problem: Problem) -> Markup:
    """Unanswered, and the same for every reader of the lecture."""
    return problem_html(Scene(Work(variant_of(problem, 0))), in_lesson=True)


def problem_html(scene: Scene, *, in_lesson: bool, onward: str = "") -> Markup:
    """`onward` is where Continue leads, when the problem is one step of something longer."""
    variant = scene.work.variant
    problem = variant.problem
    question = typeset(variant, problem.question)
    context: dict[str, Any] = {
        "scene": scene,
        "variant": variant,
        "problem": problem,
        "question": question,
        "typeset": partial(typeset, variant),
        "in_lesson": in_lesson,
        "onward": onward,
        "keep": fingerprint(problem.id, problem.revision, problem.taught_at.url, str(question)),
        "url": problem_url(problem),
        "address": scene_url(scene, onward),
        "tolerance": show(problem.tolerance.share, "%") if problem.tolerance.share else None,
    }
    if scene.finished:
        context["explorer_url"] = _explorer_url(variant)
        context["answer"] = (
            None if variant.answer is None else model_answer(variant, variant.answer)
        )
    return render("practice/problem.html", **context)


def typeset(variant: Variant, passage: Passage) -> Markup:
    from studyguide.course.fragment import render_fragment  # the parser would slow the start

    return Markup(render_fragment(passage.text, variant.values, variant.problem.scope).html)


def problem_url(problem: Problem, **query: object) -> str:
    given = {name: value for name, value in query.items() if value is not None}
    return f"/practice/{quote(problem.id)}" + (f"?{urlencode(given)}" if given else "")


def scene_url(scene: Scene, onward: str) -> str:
    fields = scene.turn.model_dump(exclude_defaults=True)
    return problem_url(scene.work.variant.problem, **fields, next=onward or None)


def _explorer_url(variant: Variant) -> str | None:
    link = variant.problem.explorer
    if link is None:
        return None
    return f"/explore/{quote(link.name)}?{urlencode(variant.explorer_parameters)}"
