"""What an author hides reaches nothing that is shown, searched, exported or served."""

import pytest

from studyguide.course.loading.library import Library

SECRET = "SECRET ![x](secret.png)"
HIDDEN = [
    "<!-- {} -->",
    "<!--\n\n## Card\n\n$$\n{}\n```\n-->",
    "text <!-- $ ` {} --> more `code` $x$",
    "<!- {} -->",
    "%% {} %%",
    "%%\n\n{}\n\n%%",
    "% {}",
    "[//]: # ({})",
    "{{% comment %}}\n{}\n{{% endcomment %}}",
    "{{::comment}}\n{}\n{{:/comment}}",
    "\\begin{{comment}}\n{}\n\\end{{comment}}",
    "$$\nx % {}\n$$",
    "$$\nx <!-- {} -->\n$$",
    "<pre>a <!-- {} --></pre>",
    "```{{=html}}\n<!-- {} -->\n```",
    "```{{r setup, include=FALSE}}\n{}\n```",
    '```{{r, fig.cap="a, b", echo = F}}\n{}\n```',
    "```{{python}}\n#| label: x\n#| echo: false\n{}\n```",
    "```{{ojs}}\n//| echo: false\n{}\n```",
    "```{{code-cell}} python\n:tags: [remove-cell]\n{}\n```",
    "```{{code-cell}} python\n---\ntags:\n  - remove-input\n---\n{}\n```",
    "```{{r, echo=show_answers}}\n{}\n```",
    "```{{r, echo=-1}}\n{}\n```",
    "```{{solution, echo=FALSE}}\n{}\n```",
    "```{{asis, include=FALSE}}\n{}\n```",
    "```{{r, include=FALSE}}\nknitr::include_graphics('secret.png')\n```",
    "{{% if false %}}\n{}\n{{% endif %}}",
    "{{>> {} <<}}",
    "```{{.r .hidden}}\n{}\n```",
    "::: hidden\nQ: {0}\nA: {0}\n\n{0}\n: {0}\n:::",
    "::: {{.content-hidden}}\n{}\n:::",
    '::: {{.content-visible when-profile="answers"}}\n{}\n:::',
    "```{{only}} latex\n{}\n```",
    "[{}]{{.hidden}}",
    "<div hidden><div>a</div>{}</div>",
    '<span style="display: none">{}</span>',
    "<script>{}</script>",
]
SETTINGS = [
    "## Card\n\n{}\n\nShown.",
    "::::: callout-note\n{}\n\nShown.\n:::::",
    "::::: flashcards\nQ: Shown.\nA: Yes.\n{}\n:::::",
    "::::: glossary\nTerm\n: Shown.\n{}\n:::::",
]


@pytest.mark.parametrize("hidden", HIDDEN)
def test_hidden_text(read, hidden):
    text = "\n\n".join(setting.format(hidden.format(SECRET)) for setting in SETTINGS)
    page = read(text, {"secret.png": b""})
    assert "SECRET" not in repr(page.course)
    assert page.text.count("Shown.") == len(SETTINGS)
    assert not page.course.files


def test_a_comment_in_a_problem_is_gone_and_its_lines_still_count(read):
    page = read(
        "::: problem\n<!-- SECRET\n-->\nQ: How many? <!-- SECRET -->\nA: 2\nStep: $\\x$\n:::"
    )
    assert "SECRET" not in repr(page.course)
    assert [line for line, _ in page.errors] == [6]


@pytest.mark.parametrize(
    "opener", ["<!--", "::: hidden", "```{r echo=FALSE}", "{% comment %}", "<div hidden>", "%%"]
)
def test_what_is_never_closed_stays_hidden_and_is_reported(read, opener):
    page = read(f"Shown.\n\n{opener}\nSECRET\n\n## Next\n\nSECRET")
    assert "SECRET" not in repr(page.course)
    assert page.has_error(3, "no closing")


@pytest.mark.parametrize(
    "default",
    [
        "---\nformat:\n  html:\n    echo: false\n---",
        "```{r include=F}\nopts_chunk$set(fig.dim = c(5, 3), echo = params$answers)\n```",
        "---\nexecute:\n  echo: false\n---",
        "```{r include=F}\nknitr::opts_chunk$set(echo = FALSE)\n```",
    ],
)
def test_chunks_hidden_by_default(read, default):
    page = read(f"{default}\n```{{r}}\nSECRET\n```\n```{{r echo=TRUE}}\none\n```\n```r\ntwo\n```")
    assert page.text == "onetwo"


def test_a_hidden_section_goes_with_its_subsections(read):
    page = read("## A\n\n## B {.hidden}\n\nSECRET\n\n### SECRET\n\n## C\n")
    assert [card.title for card in page.cards] == ["A", "C"]
    assert "SECRET" not in repr(page.course)


def test_an_argument_that_a_macro_discards_is_gone(read):
    page = read(r"$x \todo{SECRET}$", {"macros.tex": r"\newcommand{\todo}[1]{}"})
    assert "SECRET" not in repr(page.course)


def test_a_comment_shown_as_code_is_code(read):
    assert read("`<!-- a -->`\n\n```html\n<!-- b -->\n```").text == "<!-- a --> <!-- b -->"


def test_a_comment_does_not_split_a_table(read):
    assert read("|a|\n|-|\n|1|\n<!-- |2| -->\n|3|\n").html.count("<td>") == 2


@pytest.mark.parametrize(
    "front",
    [
        "---\ndraft: true\n---",
        "\ufeff---\r\nDraft: Yes # soon\r\n---",
        '\n---\n"draft": "true"\n...',
        "---\ntitle: not: valid\ndraft: true\n---",
        "---\ndraft:true\n---",
        "---\ndraft: true\n",
        "---\npublish: false\n---",
        "---\npublished: false\n---",
        "+++\ndraft = true\n+++",
        "---\ndate created: 2030-01-01\ndraft: true\n---",
        pytest.param(f"+++\nweight = {'1' * 5000}\ndraft = true\n+++", id="huge number"),
    ],
)
def test_a_draft_is_reached_by_no_route(read, front):
    draft = f"{front}\n# SECRET\n\n{SECRET}\n\n::: glossary\nSECRET\n: SECRET\n:::\n"
    page = read(
        "[a](b.md) [a](b.html) ![a](b.md) [[b]]\n\n{{< include b.md >}}",
        {"b.md": draft, "b.html": "SECRET", "secret.png": b""},
    )
    assert "SECRET" not in repr(page.course)
    assert (len(page.course.lectures), page.course.files) == (1, frozenset())
    assert "href" not in page.html


def test_markdown_is_never_served_raw(read):
    page = read("[a](_part.md) [b](LICENSE.md)", {"_part.md": "x", "LICENSE.md": "x"})
    assert (page.course.files, len(page.errors)) == (frozenset(), 2)


def test_a_quarto_project_may_hide_chunks_throughout(read):
    project = {"_quarto.yml": "project:\n  type: website\nexecute:\n  echo: false\n"}
    assert read("Text\n```{r}\nSECRET\n```", project).text == "Text"
    assert read("---\nexecute:\n  echo: true\n---\n```{r}\nshown\n```", project).text == "shown"


@pytest.mark.parametrize("name", ["_quarto.yml", "_quarto.yaml", "_metadata.yml"])
@pytest.mark.parametrize("opening", ["", "---\n", "# Settings\n---\n"])
def test_any_of_quartos_settings_files_may_hide_chunks(read, name, opening):
    settings = {name: f"{opening}execute:\n  echo: false\n"}
    assert read("Text\n```{r}\nSECRET\n```", settings).text == "Text"


def test_a_folders_own_quarto_settings_reach_only_what_is_below_it(write_course):
    chunk, echo = "Text\n```{r}\ncode\n```", "execute:\n  echo: {}\n".format
    lectures = dict.fromkeys(["a.md", "key/b.md", "key/deep/c.md", "key/open/d.md"], chunk)
    library = Library(write_course(lectures))
    library.load()
    write_course({"key/_metadata.yml": echo("false"), "key/open/_metadata.yml": echo("true")})
    showing = [one.path for one in library.load().lectures if "code" in one.cards[0].text]
    assert showing == ["a.md", "key/open/d.md"]


def test_an_unclosed_formula_does_not_open_a_comment(read):
    page = read("$$\nx\n\n<!-- $$ SECRET $$ -->")
    assert "SECRET" not in repr(page.course)
    assert page.has_error(1, "within a comment")


def test_a_percent_sign_may_open_a_line_of_text(read):
    assert read("About 95\n% of $x$").inline == ["x"]
    assert read("Measure | Value\n-|-\n% right | 5").html.count("<td>") == 2
