"""A lecture takes its results from its rendered twin, or its paired notebook."""

import os
import re

import pytest

from studyguide.course.loading.library import load
from tests.course.reading import Reading
from tests.notebooks import code, encoded, markdown, notebook, plot, png, printed, words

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
