"""Quarto, R Markdown and Jupytext lectures show what their tools stored, and no more."""

import hashlib
import json
import os
import re

import pytest

from studyguide.course.loading.library import Library, load
from tests.course.reading import Reading, html_of
from tests.notebooks import code, encoded, markdown, notebook, plot, png, printed, words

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
def read(write_course):
    return lambda files: Reading(load(write_course(files)))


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


RMD = """\
Some words.

```{r}
mean(x)
```

```
## the author's own
```

Then a plot.

```{r, echo=FALSE, fig.cap="Heights, in $m$"}
plot(x)
```

<div hidden>

```{r, echo=FALSE}
answer
```

</div>
"""
KNITTED = """\
Some words.

``` r
mean(x)
```

    ## [1] 3

```
## the author's own
```

Then a plot.

![](a_files/figure-gfm/unnamed-chunk-2-1.png)<!-- -->

<div hidden>

    ## [1] SECRET

</div>
"""
PAGE = f"""\
<html><head><title>T</title></head><body><p>Some words.</p>
<div class="sourceCode"><pre class="sourceCode r"><code><span>mean</span>(x)</code></pre></div>
<pre><code>## [1] 3</code></pre><pre><code>## the author's own</code></pre>
<p>Then a plot.</p><div class="figure"><img src="data:image/png;base64,{encoded()}" width="672">
<p class="caption">Heights</p></div>
<div hidden><pre><code>## [1] SECRET</code></pre></div></body></html>
"""


@pytest.mark.parametrize(
    "twin",
    [
        {"a.md": KNITTED, "a_files/figure-gfm/unnamed-chunk-2-1.png": png()},
        {"a.html": PAGE},
        {"docs/a.html": PAGE},
    ],
)
def test_a_rendered_twin_gives_results_and_is_no_lecture(write_course, make_client, twin):
    folder = write_course({"a.Rmd": RMD, **twin})
    client = make_client(folder)
    page = Reading(client.app.state.site.course)
    assert [one.path for one in page.course.lectures] == ["a.Rmd"]
    assert words(page).startswith(
        "Some words. mean(x) ## [1] 3 ## the author's own Then a plot. Heights, in"
    )
    assert ("SECRET" in page.html, page.warnings) == (False, [])
    assert [client.get(f"/files/{path}").content for path in page.course.files] == [png()]
    os.utime(folder / next(iter(twin)), (0, 0))
    assert ["older" in one.message for one in load(folder).diagnostics] == [True]


def test_quartos_page_gives_each_cell_its_outputs(read):
    source = "Words.\n\n```{python}\n#| echo: false\nx\n```\n\n```{python}\ny\n```"
    html = (
        '<p>Words.</p><div class="cell"><div class="cell-output"><pre>one</pre></div></div>'
        '<div class="cell"><details><summary>Code</summary><pre class="python">y</pre></details>'
        '<div class="cell-output hidden"><pre>SECRET</pre></div>'
        '<div class="cell-output"><table><tr><td>two</td></tr></table></div></div>'
    )
    assert words(read({"a.qmd": source, "a.html": html})) == "Words. one y two"


def test_a_twin_with_other_code_is_older(read):
    page = read({"a.Rmd": RMD.replace("mean(x)", "mean(x2)"), "a.html": PAGE})
    assert ("[1] 3" in page.html, ["older" in one for _, one in page.warnings]) == (False, [True])


def test_a_link_to_a_twin_leads_to_its_lecture(read):
    page = read({"a.md": "[x](b.md) [y](b.html)", "b.Rmd": "Text.", "b.md": "Text."})
    assert (page.html.count('href="/lectures/b"'), page.errors) == (2, [])


PAIRED = """\
---
jupytext: {formats: "ipynb,md:myst"}
---
```{code-cell} ipython3
:tags: [remove-input]
draw(SECRET)
```

```{code-cell} ipython3
:tags: [remove-output]
answer
```
"""


def test_a_jupytext_pair_is_one_lecture_with_the_notebooks_outputs(read):
    cells = code("draw(SECRET)", plot()), code("answer", printed("SECRET"))
    page = read({"a.md": PAIRED, "a.ipynb": notebook(*cells)})
    assert [one.path for one in page.course.lectures] == ["a.md"]
    assert (page.html.count("<img"), words(page), page.warnings) == (1, "answer", [])


def test_either_of_a_pair_makes_it_a_draft(write_course):
    files = {"a.md": PAIRED, "a.ipynb": notebook(markdown("x"), draft=True)}
    assert load(write_course(files)).lectures == ()


def test_an_export_is_a_twin_and_a_namesake_is_not(write_course):
    line = "A sentence that is long enough to count."
    notebooks = dict.fromkeys(("a.ipynb", "b.ipynb"), notebook(markdown(line)))
    course = load(
        write_course(notebooks | {"a.md": line, "b.md": "Other notes, on the same topic."})
    )
    assert [one.path for one in course.lectures] == ["a.ipynb", "b.md", "b.ipynb"]
    assert course.by_slug["b"].path == "b.md"


def test_bookdowns_pages_are_found_by_the_headings_of_one_chapter_alone(read):
    def page(code, output):
        return f'<pre class="r"><code>{code}</code></pre><pre><code>## {output}</code></pre>'

    chunks = (f"```{{r}}\n{name}()\n```" for name in "fgh")
    files = {
        "_bookdown.yml": "output_dir: docs",
        "a.Rmd": "# One {{#first}}\n{}\n## The mean\n{}\n## Exercises\n{}".format(*chunks),
        "b.Rmd": "---\ndraft: true\n---\n## Exercises\n```{r}\nh()\n```",
        "docs/first.html": page("f()", "eleven"),
        "docs/1.1-the-mean.html": page("g()", "twelve"),
        "docs/exercises.html": page("h()", "SECRET"),
    }
    assert re.findall(r"## (\w+)", words(read(files))) == ["eleven", "twelve"]
