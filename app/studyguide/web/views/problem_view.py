"""A problem as HTML: to practise, to answer in an exam, once marked, and on paper."""

from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from studyguide.course.problems import Answers, Mark, Problem, Variant, variant_of
from studyguide.fingerprints import fingerprint
from studyguide.study.problems.attempts import Feedback
from studyguide.study.problems.submissions import ProblemView
from studyguide.web import urls
from studyguide.web.pages import render
from studyguide.web.views.part_view import EmbedExplorer, PartView

Marks = Sequence[Mark | None]


def embed(problem: Problem, embed_explorer: EmbedExplorer) -> Markup:
    """Unanswered, and the same for every reader of the lecture."""
    view = ProblemView(Feedback(variant_of(problem, 0)))
    return problem_html(view, embed_explorer, in_lesson=True)


def problem_html(
    view: ProblemView, embed: EmbedExplorer, *, in_lesson: bool, onward: str = ""
) -> Markup:
    """The form for practice. `onward` is where Continue leads, if this is a step of something."""
    variant, done = view.feedback.variant, view.finished
    problem = variant.problem
    parts = _parts(variant, view.answers, embed, view.feedback.marks, locked=done, revealed=done)
    macros = fingerprint(problem.scope.macros)
    return render(
        "practice/problem.html",
        view=view,
        variant=variant,
        problem=problem,
        parts=parts,
        in_lesson=in_lesson,
        onward=onward,
        keep=fingerprint(problem.id, problem.revision, problem.taught_at.reference, macros),
        address=view_url(view, onward),
    )


def view_url(view: ProblemView, onward: str) -> str:
    fields: dict[str, Any] = view.fields | {"next": onward or None}
    return urls.problem(view.feedback.variant.problem.id, **fields)


def inputs_html(
    variant: Variant, answers: Answers, embed: EmbedExplorer, suffix: str, queries: Marks = ()
) -> Markup:
    """The question and its boxes, for an exam's form. Nothing in it owes anything to the answer."""
    parts = _parts(variant, answers, embed, queries, suffix=suffix)
    return render("practice/in_exam.html", problem=variant.problem, parts=parts)


def marked_html(
    variant: Variant, answers: Answers, marks: Marks, embed: EmbedExplorer, suffix: str
) -> Markup:
    """An answer that is handed in, with its marks, its explanations and the solution."""
    parts = _parts(variant, answers, embed, marks, suffix=suffix, locked=True, revealed=True)
    return render("practice/marked.html", problem=variant.problem, parts=parts)


def printed_html(variant: Variant, with_key: bool, suffix: str) -> Markup:
    parts = _parts(variant, {}, None, (), suffix=suffix, on_paper=True, revealed=with_key)
    return render("practice/printed.html", problem=variant.problem, parts=parts)


def preview_html(problem: Problem, embed: EmbedExplorer) -> Markup:
    """For its author, with the answers showing."""
    parts = _parts(variant_of(problem, 0), {}, embed, (), locked=True, revealed=True)
    return render("editor/problem.html", problem=problem, parts=parts)


def _parts(
    variant: Variant, answers: Answers, embed: EmbedExplorer | None, marks: Marks, **state: Any
) -> list[PartView]:
    return [
        PartView(
            variant, position, answers, embed, mark=marks[position] if marks else None, **state
        )
        for position in range(len(variant.problem.parts))
    ]
