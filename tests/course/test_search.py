from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from studyguide.course.loading.library import Library, load
from studyguide.course.maths.plain_text import plain_maths
from studyguide.course.search import SearchIndex
from studyguide.web.urls import of_reference

NOTES = r"""
## In TeX
The mean is $N\mu$.

## As a letter
The rate μ is unknown.

## Spelt out
We call it mu.

## Distractor
There is much to say about $P(A, B)$, a < b & <b>priors</b>.

## Bayes' theorem
It gives $P(A \mid B)$.

## 概率
条件概率很重要。 Écoute.

::: glossary
Prevalence
: The share who are ill.
:::
"""


@pytest.fixture(scope="module")
def search(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    (folder / "notes.md").write_text(NOTES, encoding="utf-8")
    course = load(folder)
    with closing(SearchIndex()) as index:
        yield lambda query: index.search(course, query, 10)


def anchors(hits):
    return {of_reference(hit.reference).partition("#")[2] for hit in hits}


@pytest.mark.parametrize("query", ["mu", "μ", "µ", r"\mu", r"$\mu$", "MU"])
def test_every_spelling_of_a_greek_letter_finds_every_other(search, query):
    assert anchors(search(query)) == {"in-tex", "as-a-letter", "spelt-out"}


@pytest.mark.parametrize(
    "query", ["Bayes'", "Bayes’s theorem", "baye", "P(A|B)", "p(a | b)", r"P(A \mid B)", '"bayes']
)
def test_punctuation_is_not_syntax(search, query):
    assert anchors(search(query)) == {"bayes-theorem"}


@pytest.mark.parametrize("query", ["条件", "ecoute", "shares"])
def test_finds_unspaced_scripts_accents_and_plurals(search, query):
    assert anchors(search(query)) == {"概率"}


def test_a_term_comes_before_the_cards_that_use_it(search):
    first = search("preval")[0]
    assert (first.is_term, first.title_html) == (True, "<mark>Prevalence</mark>")


def test_snippets_are_escaped_and_readable(search):
    (hit,) = search("much")
    assert "<mark>much</mark> to say about P(A, B), a &lt; b &amp; priors" in hit.snippet_html


@given(st.text(max_size=30) | st.text("\"'*^():|-+ aμ\\NEAROR\0", max_size=20))
def test_no_query_is_an_error(search, query):
    assert all(of_reference(hit.reference).startswith("/lectures/notes#") for hit in search(query))


def test_follows_an_edit(write_course):
    library = Library(write_course({"a.md": "## One\nducks", "b.md": "## Two\npandas"}))
    with closing(SearchIndex()) as index:
        assert len(index.search(library.load(), "ducks", 5)) == 1
        write_course({"a.md": "## One\nmore pandas"})
        assert index.search(library.load(), "ducks", 5) == []
        assert len(index.search(library.load(), "pandas", 5)) == 2


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        (r"\frac{a + m}{N}", "(a + m)/N"),
        (r"\frac{1}{\frac{a}{b}}", "1/(a/b)"),
        (r"\mu^{N-m} \times 10^{-4}", "μ^(N-m) × 10^(-4)"),
        (r"\binom{N}{m}\log \mu", "C(N, m) log μ"),
        (r"\posterior{p(\mu \mid x)}", "p(μ | x)"),
        (r"\frac{1}{2a}", "1/(2a)"),
        (r"1{,}054", "1,054"),
    ],
)
def test_maths_keeps_its_meaning_as_text(tex, text):
    assert plain_maths(rf"\({tex}\)") == text
