"""Quarto lectures show what it froze, and no more."""

import hashlib
import json
import re

import pytest

from studyguide.course.loading.library import Library
from tests.course.reading import html_of
from tests.notebooks import png, words

FIGURE = '```{r}\n#| label: fig-bell\n#| echo: false\n#| fig-cap: "A bell."\ncurve(SECRET)\n```\n'
FROZEN = "_freeze/a/execute-results/html.json"


def cell(*parts):
    return "::: {.cell}\n\n" + "\n\n".join(parts) + "\n:::\n"


def echoed(text):
    return f"```{{.r .cell-code}}\n{text}\n```"


def stdout(text):
    return f"::: {{.cell-output .cell-output-stdout}}\n\n```\n{text}\n```\n\n:::"


def drawn(name):
    return f"::: {{.cell-output-display}}\n![Old](a_files/figure-html/{name}.png){{width=672}}\n:::"


@pytest.fixture
def thaw(read):
    def thaw(source, rendered, *figures, made_from=None):
        digest = hashlib.md5((made_from or source).encode()).hexdigest()
        stored = json.dumps({"hash": digest, "result": {"markdown": rendered}})
        images = {f"_freeze/a/figure-html/{name}.png": png(name) for name in figures}
        return read({"a.qmd": source, FROZEN: stored, **images})

    return thaw


def test_frozen_results_show(thaw):
    page = thaw(
        f"The mean is `r m`, see @fig-bell.\n\n{FIGURE}\n```{{r}}\na\nb\n```\n\nAnd then:\n\n"
        "```{r}\n#| echo: false\nkable(x)\n```\n",
        f"The mean is 4.2, see @fig-bell.\n\n{cell(drawn('fig-bell-1'))}\n"
        + cell(echoed("a"), stdout("[1] 1"), echoed("b"), stdout("[1] 2"))
        + "\nAnd then:\n\n"
        + cell("::: {.cell-output-display}\n\n|x|y|\n|-|-|\n|7|8|\n\n:::"),
        "fig-bell-1",
    )
    assert (
        words(page)
        == "The mean is 4.2, see Figure 1. Figure 1: A bell. a [1] 1 b [1] 2 And then: x y 7 8"
    )
    assert page.course.files == {"_freeze/a/figure-html/fig-bell-1.png"}
    assert (page.errors, page.warnings) == ([], [])


def test_an_inline_result_goes_into_its_formula(thaw):
    page = thaw("So we have $x = `r m`$ here.", "So we have $x = 4.2$ here.")
    assert (page.inline, page.warnings) == (["x = 4.2"], [])


@pytest.mark.parametrize(("when", "lines"), [("TRUE", [3]), ("is_html", [3]), ("FALSE", [])])
def test_prose_that_a_chunk_writes_is_not_lost_in_silence(read, when, lines):
    source = f"Above.\n\n```{{r, results='asis', eval={when}}}\ncat(x)\n```\n\nBelow."
    page = read({"a.Rmd": source, "a.md": "Above.\n\n```r\ncat(x)\n```\n\nWords.\n\nBelow."})
    assert [line for line, message in page.warnings if "is left out" in message] == lines


def test_what_a_chunk_writes_as_prose_shows(thaw):
    source = "Above.\n\n```{r, results='asis', echo=FALSE}\ncat(x)\n```\n\nBelow."
    page = thaw(source, "Above.\n\n**Bold** ![A](a_files/figure-html/a-1.png)\n\nBelow.", "a-1")
    assert (words(page), len(page.course.files), page.warnings) == ("Above. Bold Below.", 1, [])


def test_figures_alone_are_found_by_their_label(read):
    page = read({"a.qmd": FIGURE, "_freeze/a/figure-html/fig-bell-1.png": png()})
    assert ("<img" in page.html, words(page), page.warnings) == (True, "Figure 1: A bell.", [])


@pytest.mark.parametrize(("name", "advice"), [("a.qmd", "freeze: auto"), ("a.Rmd", "Knit it")])
def test_with_nothing_stored_a_figure_leaves_its_caption(read, name, advice):
    page = read({name: f"See @fig-bell.\n\n{FIGURE}\n```{{r, echo=FALSE}}\nhist(SECRET)\n```\n"})
    absent = "This figure is not available."
    assert words(page) == f"See Figure 1. {absent} Figure 1: A bell. {absent}"
    assert [(line, advice in message) for line, message in page.warnings] == [(3, True)]


def test_older_results_are_reported_and_never_shown_under_other_code(thaw):
    rendered = cell(drawn("fig-bell-1")) + cell(echoed("old"), stdout("SECRET"))
    page = thaw(FIGURE + "\n```{r}\nnew\n```", rendered, "fig-bell-1", made_from="earlier")
    assert ("<img" in page.html, "SECRET" in page.html) == (True, False)
    assert ["older" in message for _, message in page.warnings] == [True]


@pytest.mark.parametrize(
    "source",
    [
        *(f"```{{r}}\n#| {key}: false\nx\n```" for key in ("include", "output", "eval")),
        "```{r, results='hide', fig.show='hide'}\nx\n```",
        "```{r}\nopts_chunk$set(results='hide', fig.show='hide')\n```\n\n```{r}\nx\n```",
        "---\nexecute:\n  output: false\n---\n```{r}\nx\n```",
        "::: hidden\n```{r}\nx\n```\n:::",
        "<!--\n```{r}\nx\n```\n-->",
        "The chunk has gone.",
    ],
)
def test_what_the_source_now_hides_is_not_shown(thaw, source):
    rendered = cell(echoed("x"), stdout("SECRET"), drawn("SECRET-1"))
    page = thaw(source, rendered, "SECRET-1", made_from="earlier")
    assert ("SECRET" in page.html, page.course.files) == (False, set())


def test_a_hidden_chunks_output_is_not_given_to_its_neighbour(thaw):
    chunk = "```{r}\n#| echo: false\nx\n```\n"
    rendered = f"Words.\n\n::: hidden\n{cell(stdout('SECRET'))}:::\n\n{cell(stdout('shown'))}"
    assert thaw(f"Words.\n\n::: hidden\n{chunk}:::\n\n{chunk}", rendered).text == "Words. shown"
    assert thaw(f"Words.\n\n{chunk}", rendered, made_from="earlier").text == "Words."


def test_results_stay_inside_a_list_or_a_quote(thaw):
    source = "- Item\n\n  ```{r}\n  a\n  ```\n- Next\n\n> ```{r}\n> b\n> ```\n> End."
    page = thaw(source, cell(echoed("a"), stdout("one")) + cell(echoed("b"), stdout("two")))
    assert re.search(
        r"(?s)<li>.*one.*</li>\s*<li>.*Next.*<blockquote>.*two.*End.*</block", page.html
    )
    assert page.html.count("<ul>") == page.html.count("<blockquote>") == 1


def test_broken_results_are_reported(read):
    page = read({"a.qmd": "```{r}\nx\n```", FROZEN: "{"})
    assert (words(page), ["cannot be read" in one for _, one in page.warnings]) == ("x", [True])


def test_rendering_again_updates_a_running_course(write_course):
    library = Library(write_course({"a.qmd": "```{r}\nx\n```"}))
    revisions = {library.load().revision}
    for answer in ("41", "420"):
        rendered = cell(echoed("x"), stdout(answer))
        write_course({FROZEN: json.dumps({"result": {"markdown": rendered}})})
        assert answer in html_of(library.load().lectures[0])
        revisions.add(library.load().revision)
    assert len(revisions) == 3
