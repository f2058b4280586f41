import re

import pytest


@pytest.mark.parametrize(
    ("text", "tag", "look", "title"),
    [
        ("> [!TIP]\n> Body", "div", "tip", "Tip"),
        ("> [!warning]- Mind\n> Body", "details", "warning", "Mind"),
        ("> [!own]\n> Body", "div", "note", "Own"),
        ('::: {.callout-important title="Mind"}\nBody\n:::', "div", "important", "Mind"),
        ("::: {.callout-note title=“A b”}\nBody\n:::", "div", "note", "A b"),
        ('::: {.callout-tip collapse="true"}\n## Mind\nBody\n:::', "details", "tip", "Mind"),
        (":::{admonition} Mind\n:class: tip, dropdown\nBody\n:::", "details", "tip", "Mind"),
        ("```{danger}\nBody\n```", "div", "caution", "Danger"),
        ("```{note} Body\n```", "div", "note", "Note"),
        ("```{prf:lemma} Ito\n:label: l\nBody\n```", "div", "theorem", "Lemma 1 (Ito)"),
        ('!!! info "Mind"\n\n    Body', "div", "note", "Mind"),
        ("??? tip\n    Body", "details", "tip", "Tip"),
        ("/// warning | Mind\nBody\n///", "div", "warning", "Mind"),
        (":::tip[Mind]\nBody\n:::", "div", "tip", "Mind"),
        ("\\begin{proof}\nBody\n\\end{proof}", "div", "theorem", "Proof"),
        (":::spoiler Mind\nBody\n:::", "details", "note", "Mind"),
        ("```ad-tip\ntitle: Mind\nBody\n```", "div", "tip", "Mind"),
        ('```{lemma, ito, name="Ito"}\nBody\n```', "div", "theorem", "Lemma 1 (Ito)"),
        ("::: solution\nBody\n:::", "details", "tip", "Solution"),
        ('=== "R"\n    Body', "details", "tab", "R"),
        ("::: panel-tabset\n## R\nBody\n:::", "details", "tab", "R"),
        (":begin_tab:`R`\nBody\n:end_tab:", "details", "tab", "R"),
        ('{{% notice style="tip" title="Mind" %}}\nBody\n{{% /notice %}}', "div", "tip", "Mind"),
        ("{{< hint warning >}}\nBody\n{{< /hint >}}", "div", "warning", "Warning"),
        ('{{% expand "The answer" %}} Body{{% /expand %}}', "details", "note", "The answer"),
        ('{{< tabs >}}\n{{< tab "R" >}}Body{{< /tab >}}\n{{< /tabs >}}', "details", "tab", "R"),
    ],
)
def test_callouts(read, text, tag, look, title):
    page = read(f"{text}\n\nAfter")
    assert re.search(
        rf'<{tag} class="callout callout-{look}"( open)?><\w+ class="callout-title">'
        rf"{re.escape(title)}</\w+><p>Body</p></{tag}><p>After</p>$",
        page.html,
    )
    assert (len(page.cards), page.course.diagnostics) == (1, ())


@pytest.mark.parametrize(
    "text",
    [
        "> [!note]\n> > [!tip]\n> > $x$",
        "::: callout-note\n::: callout-tip\n$x$\n:::\n:::",
        "````{note}\n```{tip}\n$x$\n```\n````",
        "!!! note\n    !!! tip\n        $x$",
        "1. item\n\n   ::: callout-note\n   > [!tip]\n   > $x$\n   :::",
    ],
)
def test_nested_callouts(read, text):
    page = read(text)
    assert re.search(r"callout-note.*callout-tip.*\\\(x\\\)</p></div></div>", page.html)
    assert not page.course.diagnostics


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("As in [@knuth, p. 3].", "As in (knuth, p. 3)."),
        ("As in {cite}`knuth`.", "As in (knuth)."),
        ("{{< video https://example.org/v >}}", "https://example.org/v"),
        ("The mean is `r mean(x)`.", "The mean is r mean(x)."),
        ("```{mermaid}\nA --> B\n```", "A --> B"),
        ("::: {.fancy}\nBody\n:::", "Body"),
        ("{func}`mean`", "mean"),
        ('<iframe src="https://example.org/v"></iframe>', "https://example.org/v"),
        ("+---+\n| a |\n+---+", "+---+ | a | +---+"),
        ("\\begin{tabular} a", "\\begin{tabular} a"),
        ("{{ page.title }}", "{{ page.title }}"),
    ],
)
def test_the_unsupported_stays_readable_and_is_reported(read, text, shown):
    page = read(text)
    assert (page.text, page.errors, [line for line, _ in page.warnings]) == (shown, [], [1])


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("==a== 2^10^ H~2~O", "<p><mark>a</mark> 2<sup>10</sup> H<sub>2</sub>O</p>"),
        (r"\textbf{a} \emph{$b$}", r"<p><strong>a</strong> <em>\(b\)</em></p>"),
        ("* TOC\n{:toc}\n\nText\n{: .lead}", "<p>Text</p>"),
        ("[[1, 2]] me@example.org {a, b}", "<p>[[1, 2]] me@example.org {a, b}</p>"),
        ("###### tags: `a`\n\n*[SD]: Spread\n\n# (PART) One {-}\n\nText", "<p>Text</p>"),
        ("```{asis}\n*Text*\n```", "<p><em>Text</em></p>"),
        ("a---b, 1--2, --flag, a --> b", "<p>a—b, 1\N{EN DASH}2, --flag, a --&gt; b</p>"),
        ("(a) one\n(b) two\nlines", "<p>(a) one<br>\n(b) two\nlines</p>"),
        ("是**$x$**的**重要。**这", r"<p>是<strong>\(x\)</strong>的<strong>重要。</strong>这</p>"),
        ("So ![](https://latex.codecogs.com/svg.latex?f(x)%5E2)", r"<p>So \(f(x)^2\)</p>"),
        (
            '<img src="https://render.githubusercontent.com/render/math?math=a > b">',
            r'<p><span class="maths-scroll" tabindex="0">\[a &gt; b\]</span></p>',
        ),
        ("A claim. ^a1b2c3", "<p>A claim.</p>"),
    ],
)
def test_small_constructs(read, text, html):
    page = read(text)
    assert (page.html, page.course.diagnostics) == (html, ())


def test_a_table_needs_no_header(read):
    assert read("| a | $b|c$ |\n| d | e |").html.count("<td>") == 4


def test_includes_bring_text_and_macros(read):
    page = read(
        "{{< include _m.tex >}}\n\n{{< include _part.qmd >}}\n\n$\\nope$",
        {"_m.tex": r"\def\a{1}", "_part.qmd": "---\ntitle: P\n---\n## Part\n\n$\\a$\n\n$\\bad$"},
    )
    assert (page.inline, [card.title for card in page.cards]) == (["1"], ["Part"])
    assert [line for line, _ in page.errors] == [3, 5]


def test_a_chunk_that_only_shows_an_image_is_that_image(read):
    chunk = '```{r venn, echo=FALSE, fig.cap="Two sets"}\nknitr::include_graphics("v.png")\n```'
    page = read(f"{chunk}\n\nSee Figure \\@ref(fig:venn).", {"v.png": b""})
    assert (page.text, page.course.files) == ("Figure 1: Two setsSee Figure 1.", {"v.png"})
    assert not page.course.diagnostics


@pytest.mark.parametrize(
    ("chunk", "reference"),
    [
        ("{r}\n#| label: fig-fit\n#| echo: false", "@fig-fit"),
        ("{r fit, fig.cap='Fit'}", r"\@ref(fig:fit)"),
    ],
)
def test_a_reference_to_what_code_would_draw_is_no_error(read, chunk, reference):
    page = read(f"{reference}\n\n```{chunk}\nplot(x)\n```")
    assert (page.errors, [line for line, _ in page.warnings]) == ([], [3])


@pytest.mark.parametrize("target", ["my plot.png", "my%20plot.png =300x"])
def test_image_targets_that_commonmark_refuses(read, target):
    assert 'src="/files/my%20plot.png"' in read(f"![Plot]({target})", {"my plot.png": b""}).html


def test_latex_lists(read):
    page = read("\\noindent So:\n\\begin{enumerate}\n  \\item $a$\n  \\item b\n\\end{enumerate}")
    assert "".join(page.html.split()) == r"<p>So:</p><ol><li>\(a\)</li><li>b</li></ol>"


def test_a_child_document_is_included_only_if_it_would_be_run(read):
    chunks = '```{r child="_a.Rmd"}\n```\n\n```{r child="_b.Rmd", eval=answers}\n```'
    assert read(chunks, {"_a.Rmd": "Shown", "_b.Rmd": "SECRET"}).text == "Shown"


def test_a_directives_end_also_ends_its_code(read):
    page = read("````{dropdown} Code\n```python\nx = 1\n````\n\nAfter.")
    assert (page.errors, page.html.partition("</details>")[2].strip()) == ([], "<p>After.</p>")


def test_escaped_brackets_may_hold_maths(read):
    page = read(r"At \[$x^2$ less $y$\], and \[a = \text{if $b$}\].")
    assert (page.inline, page.display) == (["x^2", "y"], [r"a = \text{if $b$}"])


def test_a_percentage_in_a_displays_text_is_no_comment(read):
    page = read("$$\n\\text{10% of all} = x^2% a comment\n$$")
    assert page.display == [r"\text{10\% of all} = x^2"]


@pytest.mark.parametrize("target", ["/img/p.png", "../../img/p.png", "../_images/p.png"])
def test_an_image_is_found_by_its_address_on_the_built_site(read, target):
    page = read(f"![A plot]({target})", {"static/img/p.png": "x"})
    assert page.course.files == {"static/img/p.png"}


def test_code_left_open_in_a_directive_shows_no_answer(read):
    page = read("````{note}\n```\n::: problem\nQ: Why?\nA: SECRET\n:::\n````\n\nAfter.")
    assert "SECRET" not in page.html
    assert page.html.endswith("<p>After.</p>")


def test_a_shortcode_that_wraps_nothing_is_no_box(read):
    page = read('{{< alert "Mind the gap" >}}\n\nAfter.')
    assert (page.text, page.errors) == ("(Mind the gap) After.", [])
