"""A problem's answers stay private, however its block is written."""

import pytest

from tests.course.markdown.privacy.rendering import between, published


def test_a_problem_may_include_its_fields():
    fields = "Q: What is 2 + 3?\nA: 5\nTolerance: 1%"
    rendered, _ = published("::: problem\n{{< include _b.md >}}\n:::", {"_b.md": fields})
    assert (len(rendered.lecture.problems), rendered.diagnostics) == (1, ())


@pytest.mark.parametrize(
    "opener",
    [
        "::: problme",
        "::: prblm",
        "::: {.Problem #sum}",
        ":: problem",
        "::: {.problem #sum",
        "::: .problem}",
    ],
)
def test_a_slip_for_a_problem_is_that_problem(opener):
    rendered, text = published(between(f"{opener}\nQ: What is 2 + 3?\nA: 5\nStep: SECRET\n:::"))
    assert (len(rendered.lecture.problems), "SECRET" in text) == (1, False)
    assert {one.line for one in rendered.diagnostics} == {3}


def test_a_problem_in_backticks_is_not_shown_as_code():
    rendered, text = published("```{problem}\nQ: What is 2 + 3?\nA: 5\nStep: SECRET\n```")
    assert (len(rendered.lecture.problems), "SECRET" in text) == (1, False)


def test_a_problems_conditions_are_evaluated_once_with_its_lecture(read):
    shown, hidden = '[Shown]{.content-visible when-meta="on"}', '[SECRET]{when-meta="off"}'
    page = read(f"---\non: true\noff: false\n---\n::: problem\nQ: {shown} {hidden}\nA: 5\n:::")
    assert "SECRET" not in repr(page.course)
    assert (len(page.course.problems), page.course.diagnostics) == (1, ())


@pytest.mark.parametrize(
    "text",
    [
        "::: quiz\nQ: Which?\nChoice: This\nCorrect: That\nStep: SECRET\n:::",
        "::: {.exercise #count}\nQ: How many?\nA: 4\nStep: SECRET\n:::",
        ":::\nproblem\nQ: How many?\nA: 4\nStep: SECRET\n:::",
    ],
)
def test_a_block_that_is_marked_like_a_problem_is_one(text):
    rendered, shown = published(text)
    assert "SECRET" not in shown
    assert len(rendered.lecture.problems) == 1


def test_an_unclosed_problem_leaves_no_answer_below_a_heading():
    text = "::: problem\nQ: Which?\n\n## Data\n\nA: 4\nStep: SECRET\n\n## Next\n\nA: PUBLIC"
    rendered, shown = published(text)
    assert "SECRET" not in repr(rendered)
    assert "PUBLIC" in shown
