"""A problem as HTML, in a lecture or on its own page."""

from collections.abc import Callable
from functools import partial
from typing import Any

from markupsafe import Markup

from studyguide.course.markdown.rendering import render_fragment
from studyguide.course.model import ExplorerSlot
from studyguide.course.problems import FieldText, Problem, Variant, variant_of
from studyguide.course.problems.question import place_asked
from studyguide.course.problems.tolerance import USUAL
from studyguide.expressions import show
from studyguide.expressions.typed import read_number
from studyguide.fingerprints import fingerprint
from studyguide.study.problems.attempts import Feedback
from studyguide.study.problems.marking import model_answer
from studyguide.study.problems.submissions import ProblemView
from studyguide.web import urls
from studyguide.web.pages import render

EmbedExplorer = Callable[[ExplorerSlot, str], Markup]


def embed(problem: Problem, embed_explorer: EmbedExplorer) -> Markup:
    """Unanswered, and the same for every reader of the lecture."""
    return problem_html(
        ProblemView(Feedback(variant_of(problem, 0))), embed_explorer, in_lesson=True
    )


def problem_html(
    view: ProblemView, embed_explorer: EmbedExplorer, *, in_lesson: bool, onward: str = ""
) -> Markup:
    """`onward` is where Continue leads, when the problem is one step of something longer."""
    variant = view.feedback.variant
    problem = variant.problem
    question = typeset(variant, problem.question, embed_explorer)
    context: dict[str, Any] = {
        "view": view,
        "variant": variant,
        "problem": problem,
        "question": question,
        "typeset": partial(typeset, variant, embed_explorer=embed_explorer),
        "in_lesson": in_lesson,
        "onward": onward,
        "keep": fingerprint(
            problem.id, problem.revision, problem.taught_at.reference, str(question)
        ),
        "url": urls.problem(problem.id),
        "address": view_url(view, onward),
        "tolerance": _tolerance_note(problem),
    }
    if view.finished:
        link = problem.explorer
        context["explorer_url"] = link and urls.explorer(link.name, **variant.explorer_parameters)
        context["answer"] = (
            None if variant.answer is None else model_answer(variant, variant.answer)
        )
    return render("practice/problem.html", **context)


def typeset(
    variant: Variant, excerpt: FieldText, embed_explorer: EmbedExplorer | None = None
) -> Markup:
    """One field as HTML. Without `embed_explorer`, its explorers are links to their own pages."""
    problem, parts = variant.problem, []
    for index, run in enumerate(render_fragment(excerpt.text, variant.values, problem.scope).runs):
        if isinstance(run, str):
            parts.append(urls.resolve(run))
        elif isinstance(run, ExplorerSlot):
            key = f"{run.name}-{fingerprint(problem.id, excerpt.offset, index, run.parameters)}"
            explorer = embed_explorer and embed_explorer(run, key)
            url = urls.explorer(run.name, **dict(run.parameters))
            parts.append(render("practice/explorer.html", key=key, explorer=explorer, url=url))
    return Markup().join(parts)


def view_url(view: ProblemView, onward: str) -> str:
    fields = view.submission.model_dump(exclude_defaults=True)
    return urls.problem(view.feedback.variant.problem.id, **fields, next=onward or None)


def _tolerance_note(problem: Problem) -> str:
    """Where the author states none, the note is the same whatever the answer, to give no clue."""
    tolerance = problem.tolerance
    if tolerance.amount:
        return f"Tolerance: ±{read_number(repr(tolerance.amount))}."
    if tolerance.stated and tolerance.share:
        return f"Tolerance: within {show(tolerance.share, '%')} of the answer."
    if place_asked(problem.question.text, 1) is not None:
        return "Round as the question asks."
    if tolerance.stated:
        return "An exact answer is needed."
    return (
        f"Tolerance: within {show(USUAL.share, '%')} (exact if whole), "
        "but not another number from the question."
    )
