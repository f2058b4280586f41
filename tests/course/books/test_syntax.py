"""Each tool's own chunks, variables, notes and captions."""

import pytest

from tests.course.books.tools import BOOKDOWN


def test_a_chunks_header_ends_the_chunk_before(book):
    text = '```{theorem, name="Sums"}\nMeans add.\n```{proof}\nBy linearity.\n```\n\nAfter.\n\n'
    text += "```{r}\nshown\n```{r, include=FALSE}\nSECRET\n```"
    lecture = book({**BOOKDOWN, "a.Rmd": text})
    assert lecture.text == "Theorem (Sums)Means add.ProofBy linearity.After. shown"
    assert not lecture.errors


def test_bookdowns_text_references_are_filled_in(read):
    lecture = read(
        "(ref:cap) A *fine* plot.\n\n::: hidden\n(ref:x) SECRET\n:::\n\nSee (ref:cap) (ref:x)"
    )
    assert lecture.text == "See A fine plot. (ref:x)"


@pytest.mark.parametrize(
    ("text", "files"),
    [
        (
            "{{< var term.name >}}",
            {"_quarto.yml": "project: {}", "_variables.yml": "term: {name: Lent}"},
        ),
        ("---\nterm: Lent\n---\n{{< meta term >}}", {}),
        ("{{ site.term }}", {"_config.yml": "term: Lent"}),
        ("---\nsubstitutions: {term: Lent}\n---\n{{ term }}", {}),
    ],
)
def test_variables_are_filled_in(read, text, files):
    lecture = read(text, files)
    assert (lecture.text, lecture.warnings) == ("Lent", [])


def test_a_margin_note_is_a_footnote(read):
    lecture = read('Text{% include sidenote.html id="n" note="An aside on $x$." %}')
    assert (lecture.text, lecture.warnings) == (r"Text1An aside on \(x\).", [])


def test_what_the_projects_style_sheet_hides_is_withheld(read):
    files = {"_quarto.yml": "format: {html: {css: s.css}}", "s.css": ".key { display: none }"}
    lecture = read("Shown\n\n::: key\nSECRET\n:::", files)
    assert lecture.text == "Shown"
    assert lecture.course.withheld


@pytest.mark.parametrize("files", [{"course.toml": 'language = "es"'}, {"_quarto.yml": "lang: es"}])
def test_our_words_are_in_the_books_language(read, files):
    text = "# Media\n\nTexto.\n\n## Idea\n\n::: {#def-media}\nLa suma.\n:::\n\nVer @def-media."
    lecture = read(text, files)
    assert lecture.text == "Texto.Definición 1La suma.Ver Definición 1."
    assert [(card.place.card, card.title) for card in lecture.cards] == [
        ("introduction", "Media"),
        ("idea", "Idea"),
    ]
    assert lecture.course.language == "es"


def test_gitbooks_brackets_and_tags(read):
    text = "A net \\(or ANN\\) has \\(_units_ like$$f$$\\).\n\n"
    text += '{% hint style="info" %}\nMind.\n{% endhint %}\n\n{% page-ref page="b.md" %}'
    lecture = read(text, {"b.md": "# Next"})
    assert lecture.inline == ["f"]
    assert lecture.text == r"A net (or ANN) has (units like\(f\)). InfoMind.Next"
    assert not lecture.course.diagnostics


def test_brackets_that_hold_tex_are_still_maths_beside_words(read):
    assert read(r"\(\alpha\), \(x\) and \(big data\) $$y$$").inline[:2] == [r"\alpha", "x"]


def test_pandocs_captions_and_lettered_lists_show(book):
    text = "![A caption](p.png)\n\nSee @fig-b. ![Two](p.png){#fig-b}\n\n(a) First\n\n    So $x$."
    lecture = book({"a.qmd": text, "p.png": ""})
    assert lecture.text == r"A captionSee Figure 1. Figure 1: Two (a) First So \(x\)."
    assert not lecture.course.diagnostics


def test_inline_code_in_a_formula_is_not_taken_for_maths(read):
    lecture = read("$x = `r round(a$b, 2)`$")
    assert (lecture.inline, len(lecture.warnings)) == ([r"x = \boxed{?}"], 1)


def test_a_chunk_within_a_chunk_leaves_the_later_ones_whole(book):
    text = "```{example}\nOne.\n```{r}\nx\n```\nTwo.\n```\n\n```{r, include=FALSE}\nSECRET\n```\n"
    lecture = book({**BOOKDOWN, "a.Rmd": text + '```{r, echo=FALSE, fig.cap="`a`"}\nSECRET\n```'})
    assert "SECRET" not in lecture.html
    assert "Two." in lecture.text
    assert (lecture.warnings[0][0], lecture.errors) == (7, [])


def test_a_chunk_may_show_several_images_or_a_frame(book):
    text = "```{r pair, fig.cap='Both'}\ninclude_graphics('p.png')\ninclude_graphics('p.png')\n```"
    text += "\n\n```{r}\nknitr::include_url('https://g.example/x', height = 400)\n```"
    files = {"p.png": "", "course.toml": 'embed_hosts = ["g.example"]'}
    lecture = book({**BOOKDOWN, **files, "a.Rmd": text})
    assert (lecture.html.count("<img"), lecture.html.count("data-frame")) == (2, 1)
    assert "Figure 1: Both" in lecture.text
    assert not lecture.course.diagnostics


def test_gitbooks_images_are_found_in_its_hidden_folder(read):
    files = {".gitbook/assets/p.png": "", ".gitbook/other.png": ""}
    lecture = read("![P](.gitbook/assets/p.png) ![Q](.gitbook/other.png)", files)
    assert lecture.course.files == {".gitbook/assets/p.png"}
