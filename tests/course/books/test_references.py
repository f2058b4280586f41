"""References and links from one chapter to another."""

import re

import pytest

from tests.course.books.tools import BOOKDOWN, MYST
from tests.course.reading import html_of


def test_bookdowns_references_reach_other_chapters(book):
    one = '# One {#dice}\n\n```{exercise dice, name="Two dice"}\nFind it.\n```\n\n'
    one += "::: {.theorem #small}\nSmall.\n:::\n\n## A/B testing\n"
    two = r"\@ref(exr:dice), \@ref(thm:small), \@ref(dice), \@ref(ab-testing), [x](dice.html)"
    lecture = book({**BOOKDOWN, "1.Rmd": one, "a.Rmd": two})
    assert re.findall(r'href="/lectures/1#([^"]*)">([^<]*)', lecture.html) == [
        ("exr-dice", "1 in “One”"),
        ("thm-small", "1 in “One”"),
        ("dice", "One"),
        ("a-b-testing", "A/B testing"),
        ("dice", "x"),
    ]
    assert 'id="small"' in html_of(lecture.course.by_slug["1"])
    assert not lecture.course.diagnostics


def test_an_id_is_found_in_another_lecture_only_where_the_tool_finds_it(book, write_course):
    files = {"a.md": "[spread](#sec-spread)", "b.md": "# B\n\n(sec-spread)=\n## Spread\nText."}
    assert book(files).has_error(1, "dead")
    lecture = book(files | MYST)
    assert 'href="/lectures/b#sec-spread"' in lecture.html
    assert not lecture.course.diagnostics


@pytest.mark.parametrize(
    "other", ["---\ndraft: true\n---\n## SECRET {#sec-x}", "## SECRET {#sec-x .hidden}"]
)
def test_a_reference_to_what_is_withheld_is_reported_and_shows_none_of_it(book, other):
    lecture = book({**MYST, "a.md": "@sec-x [](#sec-x) {ref}`sec-x`", "b.md": other})
    assert "secret" not in lecture.html.lower()
    assert lecture.errors


def test_a_section_and_an_equation_may_share_a_label(read):
    lecture = read("(law)=\n# The law\n\n```{math}\n:label: law\nx\n```\n\n{eq}`law`, {ref}`law`")
    assert lecture.text.endswith("(1), The law")
    assert not lecture.errors


def test_a_formula_may_refer_to_an_equation_of_another_lecture(read):
    lecture = read(r"$x \overset{\eqref{eq:sum}}{=} y$", {"b.md": r"$$x \label{eq:sum}$$"})
    assert r"\text{(sum)}" in lecture.inline[0]
    assert not lecture.errors


def test_a_link_finds_a_page_by_its_permalink(read):
    lecture = read("[b](/notes/two/)", {"b.md": "---\npermalink: /notes/two/\n---"})
    assert 'href="/lectures/b"' in lecture.html


def test_a_chunk_and_a_heading_may_share_a_name(book):
    text = "# Means {#mean}\n\n```{r mean, fig.cap='A plot'}\ninclude_graphics('p.png')\n```\n\n"
    lecture = book({**BOOKDOWN, "a.Rmd": text + r"\@ref(fig:mean), \@ref(mean)", "p.png": ""})
    assert lecture.text.endswith("1, Means")
    assert not lecture.errors
