from contextlib import closing
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from studyguide.course.loading.library import Library, load
from studyguide.course.search import Results, SearchIndex
from studyguide.course.search.entries import Kind
from studyguide.course.search.query import MOST_WORDS
from studyguide.course.search.spelling import folded
from studyguide.settings import BUNDLED_COURSE
from tests.spellings import PAIRS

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

## Colour
Colour, colour and more colour.

## Paint
One of the many things that a wall may have is a color.

## Latin
Lorem ipsum dolor.

```chart
title: Ostrich speed
x from 0 to 1
curve: x
```

:::: {.problem #birds title="The aviary"}
Given: A flock arrives. <!-- gazelle -->

::: solution
A ferret.
:::

Q: There are \blank{4321} penguins.
Mistake: 7 -> That is a walrus.
Step: Think of a giraffe.
Step: See this.

```chart
title: Weasel
x from 0 to 1
curve: x
```

Q: Which has plumage?
Correct: A badger
Choice: A lobster
::::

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
        yield lambda query: index.search(course, query, 30)


@pytest.fixture(scope="module")
def bundled(cache):
    course = Library(BUNDLED_COURSE, cache).load()
    with closing(SearchIndex()) as index:
        yield lambda query: index.search(course, query, 30)


def in_order(results):
    """The anchors of the cards found, and the ids of the lecture's problems and charts."""
    return [hit.entry.target.rpartition("#")[2] for hit in results.hits if hit.entry.lecture]


def anchors(results):
    return set(in_order(results))


@pytest.mark.parametrize("query", ["mu", "μ", "µ", "𝜇", r"\mu", r"$\mu$", "MU"])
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
    first = search("preval").hits[0]
    assert (first.entry.kind, first.title_html) == (Kind.DEFINITION, "<mark>Prevalence</mark>")


def test_snippets_are_escaped_and_readable(search):
    (hit,) = search("much").hits
    assert "<mark>much</mark> to say about P(A, B), a &lt; b &amp; priors" in hit.snippet_html


@given(st.text(max_size=30) | st.text("\"'*^():|-+ aμ\\NEAROR\0", max_size=20))
def test_no_query_is_an_error(search, query):
    assert all(hit.title_html for hit in search(query).hits)


@pytest.mark.parametrize("side", [0, 1])
def test_either_spelling_finds_the_other_as_well_as_its_own(write_course, side):
    cards = (
        f"## C{n}\n{pair[side]}\n\n## D{n}\n{pair[1 - side]}\n" for n, pair in enumerate(PAIRS)
    )
    course = load(write_course({"a.md": "\n".join(cards)}))
    with closing(SearchIndex()) as index:
        for n, pair in enumerate(PAIRS):
            assert {f"c{n}", f"d{n}"} <= anchors(index.search(course, pair[side], 30)), pair


@pytest.mark.parametrize(
    "pair", ["four for", "filled filed", "poet pet", "meter metro", "tour tor"]
)
def test_different_words_stay_apart(pair):
    one, other = map(folded, pair.split())
    assert not other.startswith(one)


def test_what_was_typed_comes_before_another_spelling_and_a_near_word(search):
    assert in_order(search("color")) == ["paint", "colour"]
    assert in_order(search("colour")) == ["colour", "paint"]
    assert in_order(search("dolor")) == ["latin"]
    assert search("color").corrected == search("dolor").corrected == ""


@pytest.mark.parametrize(
    ("query", "first", "corrected"),
    [
        ("regularization", "Regularisation (L1 and L2)", "regularisation"),
        ("normalizer", "Where the evidence comes from", "normaliser"),
        ("base rate fallacy", "Why the answer feels wrong", ""),
        ("credibel interval", "Credible interval", "credible interval"),
        ("bays theorem", "Bayes' theorem", "bayes theorem"),
        ("maximum liklyhood estimate", "Maximum likelihood estimate (MLE)", None),
        ("loglikelihood", "Log-likelihood", "log likelihood"),
        ("over-fitting", "Overfitting", ""),
        ("What is a prior?", "Prior", ""),
        ("mle", "Maximum likelihood estimate (MLE)", ""),
        ("CLT", "Central limit theorem", ""),
        ("iid", "I.i.d.", ""),
        ("bayes thoerem", "Bayes' theorem", "bayes theorem"),
        ("ｐｒｉｏｒ", "Prior", ""),
        ("overﬁtting", "Overfitting", ""),
    ],
)
def test_a_student_s_query_finds_the_right_thing_first(bundled, query, first, corrected):
    results = bundled(query)
    assert (results.hits[0].entry.title, results.is_partial) == (first, False)
    assert results.corrected if corrected is None else results.corrected == corrected


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("evidnece", "evidence"),
        ("confideece", "confidence"),
        ("medan", "median"),
        ("priorr", "prior"),
        ("lamda", "lambda"),
        ("normalization", "normalise"),
        ("marginalisation", "marginal"),
    ],
)
def test_a_word_that_the_course_lacks_is_taken_for_the_likeliest(bundled, typed, meant):
    results = bundled(typed)
    assert (results.corrected, results.hits) == (meant, bundled(meant).hits)


@pytest.mark.parametrize(
    "pair", ["bias biases", "class classes", "hypothesis hypotheses", "density densities"]
)
def test_a_singular_and_its_plural_find_each_other(write_course, pair):
    one, several = pair.split()
    course = load(write_course({"a.md": f"## One\n{one}\n\n## Several\n{several}"}))
    with closing(SearchIndex()) as index:
        for query in (one, several):
            assert anchors(index.search(course, query, 30)) == {"one", "several"}


@pytest.mark.parametrize(
    ("query", "found"),
    [("σ²", {"power"}), ("x₁", {"index"}), ("x1", {"index"}), ("r²", {"typed", "r-squared"})],
)
def test_raised_and_lowered_digits_find_formulas(write_course, query, found):
    text = "## Power\n$\\sigma^2$\n\n## Index\n$x_1$\n\n## Typed\nr²\n\n## R squared\n$r^2$"
    with closing(SearchIndex()) as index:
        assert anchors(index.search(load(write_course({"a.md": text})), query, 30)) == found


def test_a_word_that_matches_nowhere_leaves_the_best_of_the_rest(bundled):
    results = bundled("credible zebra interval")
    assert (results.hits[0].entry.title, results.is_partial) == ("Credible interval", True)
    assert not bundled("zebra").hits


def test_problems_and_explorers_are_found(search):
    found = {
        query: (search(query).hits[0].entry.kind, search(query).hits[0].entry.target)
        for query in ("aviary", "flock", "penguins", "plumage", "ostrich", "screening disease")
    }
    assert found == {
        **dict.fromkeys(("aviary", "flock", "penguins", "plumage"), (Kind.PROBLEM, "birds")),
        "ostrich": (Kind.EXPLORER, "ostrich-speed"),
        "screening disease": (Kind.EXPLORER, "diagnostic"),
    }


@pytest.mark.parametrize(
    "secret", ["4321", "walrus", "giraffe", "badger", "lobster", "weasel", "gazelle", "ferret"]
)
def test_no_answer_help_or_hidden_text_is_found_or_suggested(search, secret):
    assert search(secret) == search(secret[:-1] + "x") == Results()


@pytest.mark.parametrize("query", ["a" * 1000, "(" * 1000, "prior-" * 166, "colr pr " * 125])
def test_a_long_query_is_cut_short(bundled, query):
    assert len(bundled(query).corrected.split()) <= 2 * MOST_WORDS


def test_follows_an_edit(write_course):
    library = Library(write_course({"a.md": "## One\notters", "b.md": "## Two\nllamas"}))
    with closing(SearchIndex()) as index:
        assert in_order(index.search(library.load(), "otters", 5)) == ["one"]
        write_course({"a.md": "## One\nmore llamas"})
        assert index.search(library.load(), "otters", 5) == Results()
        assert index.search(library.load(), "ottres", 5) == Results()
        assert len(index.search(library.load(), "llamas", 5).hits) == 2


def test_follows_a_problem_to_its_permanent_id(write_course):
    course = load(write_course({"a.md": "::: {.problem #first}\nQ: How many otters?\nA: 2\n:::"}))
    [lecture] = course.lectures
    renamed = lecture.with_problems({"first": replace(lecture.problems[0], id="lasting")})
    with closing(SearchIndex()) as index:
        assert in_order(index.search(course, "otters", 5)) == ["first"]
        edition = replace(course, lectures=(renamed,))
        assert in_order(index.search(edition, "otters", 5)) == ["lasting"]
