"""Whole books, made with other tools: what their chapters share."""

import re

import pytest

from studyguide.course.loading.library import Library, load
from studyguide.course.maths.typesetter import find_formulas
from studyguide.course.repeats import grouped
from tests.course.reading import Reading, html_of

BOOKDOWN = {"_bookdown.yml": "book_filename: x"}
VAULT = {".obsidian/app.json": "{}"}
MYST = {"myst.yml": "project:\n  toc:\n    - file: a.md\n    - file: b.md"}
SCRIPT = r'window.MathJax = {tex: {macros: {Ex: "\\mathbb{E}", P: "\\mathbb{P}"}}};'
TEX = r"\newcommand{\Ex}{\mathbb{E}} \renewcommand{\P}{\mathbb{P}}"
YAML = r"{Ex: '\mathbb{E}', P: ['\mathbb{P}', 0]}"


@pytest.fixture
def book(write_course):
    return lambda files: Reading(load(write_course(files)))


def listing(course):
    return [(lecture.part, lecture.title) for lecture in course.lectures]


@pytest.mark.parametrize(
    ("page", "files"),
    [
        (
            "a.md",
            {"myst.yml": r"project: {math: {'\Ex': '\mathbb{E}', '\P': {macro: '\mathbb{P}'}}}"},
        ),
        (
            "a.qmd",
            {
                "_quarto.yml": "format:\n  html:\n    include-in-header:\n      - file: m.html\n"
                "  pdf:\n    include-in-header: m.tex",
                "m.html": f"<script>{SCRIPT}</script>",
                "m.tex": r"\newcommand{\Ex}{\needsapackage{E}}",
            },
        ),
        ("a.qmd", {"_quarto.yml": f"include-before-body:\n  text: |\n    {TEX}"}),
        ("a.qmd", {"_metadata.yml": "header-includes: \\usepackage{mine}", "mine.sty": TEX}),
        (
            "a.qmd",
            {
                "_quarto.yml": "book: {chapters: [index.qmd, a.qmd]}",
                "index.qmd": "{{< include _macros.qmd >}}",
                "_macros.qmd": f"::: hidden\n$${TEX}$$\n:::",
            },
        ),
        (
            "a.Rmd",
            {
                **BOOKDOWN,
                "_output.yml": "bookdown::pdf_book:\n  includes:\n    in_header: p.tex",
                "p.tex": TEX + "\n% \\newcommand{\\Ex}{old}",
            },
        ),
        ("a.Rmd", {**BOOKDOWN, "0.Rmd": "# Zero", "1.Rmd": TEX, "z.Rmd": r"\def\Ex{later}"}),
        (
            "a.md",
            {
                "_toc.yml": "root: a",
                "_config.yml": "sphinx: {config: {mathjax3_config: {tex: {macros: " + YAML + "}}}}",
            },
        ),
        (
            "a.md",
            {
                "conf.py": "mathjax3_config = {'tex': {'macros': {\n # why\n"
                "'Ex': r'\\mathbb{E}',\n 'P': r'\\mathbb{P}'}}}"
            },
        ),
        ("a.md", {"mkdocs.yml": "docs_dir: .\nextra_javascript: [js/m.js]", "js/m.js": SCRIPT}),
        (
            "a.md",
            {"_config.yml": "title: x", "_layouts/post.html": SCRIPT.replace("macros", "Macros")},
        ),
        (
            "a.md",
            {
                "book.toml": '[book]\nsrc = "."\n[preprocessor.katex]\nmacros = "m.txt"',
                "SUMMARY.md": "- [A](a.md)",
                "m.txt": "\\Ex:\\mathbb{E}\n\\P:\\mathbb{P}",
            },
        ),
        ("a.md", {**VAULT, "preamble.sty": TEX}),
    ],
)
def test_macros_come_from_where_each_tool_keeps_them(book, page, files):
    lecture = book({page: r"$\Ex[X]$ and $\P(A)$", **files})
    assert lecture.inline == [r"\mathbb{E}[X]", r"\mathbb{P}(A)"]
    assert not lecture.course.diagnostics


def test_a_lectures_own_macros_outrank_the_courses_which_outrank_the_projects(book):
    lecture = book(
        {
            "myst.yml": r"project: {math: {'\a': '1', '\b': '1', '\c': '1', '\d': '1'}}",
            "macros.tex": r"\def\b{2} \def\c{2}",
            "own.html": r"macros: {d: ['#1#2', 2, '4']}",
            "a.md": "---\nmath:\n  '\\c': '3'\ninclude-in-header: own.html\n---\n$\\a\\b\\c\\d5$",
        }
    )
    assert lecture.inline == ["12345"]


def test_a_change_to_a_header_or_a_bibliography_reaches_a_running_library(write_course):
    files = {"_quarto.yml": "include-in-header: m.tex", "m.tex": r"\def\x{1}", "a.md": r"$\x$ [@k]"}
    folder = write_course({**files, "r.bib": "@misc{k, title={T}, year=2001}"})
    library = Library(folder)
    assert Reading(library.load()).inline == ["1"]
    (folder / "m.tex").write_text(r"\def\x{2}")
    assert Reading(library.load()).inline == ["2"]
    (folder / "r.bib").write_text("@misc{k, title={T}, year=2002}")
    assert "(T 2002)" in Reading(library.load()).text


def test_bookdown_gives_its_title_and_parts(write_course):
    files = {
        "_bookdown.yml": "rmd_files: [index.Rmd, one.Rmd, two.Rmd, three.Rmd]",
        "index.Rmd": "---\ntitle: Chance\nsite: bookdown::bookdown_site\n---\n# Preface {-}\nHi.",
        "one.Rmd": "# (PART) Basics {-}\n\n# One\nText.\n\n# (PART) More {-}",
        "two.Rmd": "<!--\n# (PART) Secret {-}\n-->\n# Two",
        "three.Rmd": "# (APPENDIX) Appendix {-}\n\n# Three",
    }
    course = load(write_course(files))
    assert course.title == "Chance"
    assert listing(course) == [
        (None, "Preface"),
        ("Basics", "One"),
        ("More", "Two"),
        ("Appendix", "Three"),
    ]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (
            {
                "book/myst.yml": "project: {title: Stats, toc: [{file: z.md}, {file: a.md}]}",
                "book/z.md": "# Welcome",
                "book/a.md": "# Averages",
                "AGENTS.md": "# Notes for tools",
                "notes/todo.md": "# To do",
            },
            [(None, "Welcome"), (None, "Averages"), (None, "To do")],
        ),
        (
            {
                "_quarto.yml": "book:\n  title: Stats\n  chapters:\n    - part: p.qmd\n"
                "      chapters: [z.qmd]\n  appendices: [a.qmd]",
                "p.qmd": "# Basics {.unnumbered}\nText.",
                "z.qmd": "# Z",
                "a.qmd": "# A",
            },
            [("Basics", "Basics"), ("Basics", "Z"), ("Appendices", "A")],
        ),
        (
            {
                "mkdocs.yml": "site_name: Stats\nnav: [Home: z.md, Week 1: [Means: a.md]]",
                "docs/z.md": "Text.",
                "docs/a.md": "# Averages\nText.",
            },
            [(None, "Home"), ("Week 1", "Means")],
        ),
        (
            {
                "conf.py": "project = 'Stats'",
                "index.md": "# Start\n```{toctree}\n:caption: Basics\n\nLast <z>\na\n```\n",
                "z.md": "Text.",
                "a.md": "# A",
            },
            [(None, "Start"), ("Basics", "Last"), ("Basics", "A")],
        ),
        (
            {
                "_config.yml": "title: Stats",
                "a.md": "---\ntitle: A\nnav_order: 10\n---",
                "b.md": "---\ntitle: B\nparent: Z\nnav_order: 1\n---",
                "z.md": "---\ntitle: Z\nnav_order: 2\n---",
            },
            [(None, "Z"), (None, "B"), (None, "A")],
        ),
    ],
)
def test_titles_order_and_parts_are_the_books(write_course, files, expected):
    course = load(write_course(files))
    assert (course.title, listing(course)) == ("Stats", expected)


def test_a_heading_that_the_contents_rename_is_kept_with_its_address(book):
    lecture = book({"SUMMARY.md": "- [Means](a.md)", "a.md": "# Averages\nText.\n## Next"})
    assert (lecture.lecture.title, lecture.lecture.summary) == ("Means", "Averages")
    assert [card.place.card for card in lecture.cards] == ["introduction", "next"]
    assert 'id="averages"' in lecture.html


def test_a_note_with_several_top_headings_is_called_by_its_file(write_course):
    text = "# Normal rewards\n\nOne.\n\n# Binary rewards\n\nTwo."
    [lecture] = load(write_course({**VAULT, "3 Thompson sampling.md": text})).lectures
    assert lecture.title == "Thompson sampling"
    assert [card.place.card for card in lecture.cards] == ["normal-rewards", "binary-rewards"]


@pytest.mark.parametrize("text", ["# %s[^1]\n\n[^1]: A note.", "---\ntitle: '%s'\n---"])
def test_maths_is_typeset_in_a_title(read, text):
    lecture = read(text % r"The $\chi^2$ [test](https://example.org) of $\hat{\beta}_1$").lecture
    formulas = [formula.tex for _, _, formula in find_formulas(lecture.title_html)]
    assert formulas == [r"\chi^2", r"\hat{\beta}_1"]
    assert "<a " not in lecture.title_html
    assert "β\N{COMBINING CIRCUMFLEX ACCENT}" in lecture.title


def test_a_title_that_looks_like_html_stays_text(read):
    assert read("---\ntitle: a <b> c\n---").lecture.title_html == "a &lt;b&gt; c"


def test_a_chunks_header_ends_the_chunk_before(book):
    text = '```{theorem, name="Sums"}\nMeans add.\n```{proof}\nBy linearity.\n```\n\nAfter.\n\n'
    text += "```{r}\nshown\n```{r, include=FALSE}\nSECRET\n```"
    lecture = book({**BOOKDOWN, "a.Rmd": text})
    assert lecture.text == "Theorem (Sums)Means add.ProofBy linearity.After. shown"
    assert not lecture.errors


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


@pytest.mark.parametrize(
    ("text", "line", "phrase"),
    [
        (
            "::: {#exm-1}\nOpen.\n\n::: {#exm-2}\n## Data\n::: note\nx\n:::\n:::",
            1,
            "no closing :::",
        ),
        (":::: columns\n::: column\nOpen.\n::::", 2, "no closing :::"),
        (r"$5 \text{ N\cdot m}$", 1, r"\cdot cannot be used in text"),
        ("Let $\\hat x = \\frac{1}{2} + \\text{a}\nand \\mathbf{b}.", 1, "opens no formula"),
        ("$$\n\\frac{1}{2}\n\nText.", 1, "no closing $$"),
        ("\\newcommand{\\Ex}{\\mathbb{E}\n\n$\\Ex$ and $\\Ex x$", 1, "not finished"),
    ],
)
def test_one_mistake_gives_one_message(read, text, line, phrase):
    found = [one for one in read(text).course.diagnostics if r"\mathbb" not in one.message]
    assert [(one.line, phrase in one.message) for one in found] == [(line, True)]


def test_a_repeated_mistake_is_grouped(read):
    lecture = read("$\\oops$\n" * 3 + "![x](no.png)\n" * 2, {"b.md": "$\\oops$\n" * 4})
    first, second = map(str, grouped(lecture.course.diagnostics))
    assert first.startswith("a.md:1: Unknown")
    assert first.endswith("(also at a.md:2, a.md:3, b.md:1, b.md:2 and 2 more)")
    assert second.endswith("(also at line 5)")


def test_a_suggestion_is_like_the_name_not_only_its_folder(read):
    lecture = read("[x](long-folder-name/14_ssm.pdf)", {"long-folder-name/12_rnns.pdf": ""})
    assert "Did you mean" not in lecture.errors[0][1]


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


def test_a_link_finds_a_page_by_its_permalink(read):
    lecture = read("[b](/notes/two/)", {"b.md": "---\npermalink: /notes/two/\n---"})
    assert 'href="/lectures/b"' in lecture.html


def test_a_chunk_and_a_heading_may_share_a_name(book):
    text = "# Means {#mean}\n\n```{r mean, fig.cap='A plot'}\ninclude_graphics('p.png')\n```\n\n"
    lecture = book({**BOOKDOWN, "a.Rmd": text + r"\@ref(fig:mean), \@ref(mean)", "p.png": ""})
    assert lecture.text.endswith("1, Means")
    assert not lecture.errors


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


@pytest.mark.parametrize("header", [f"<script>{SCRIPT}</script>", "{{< include m.html >}}"])
def test_a_script_within_a_lecture_gives_it_macros(read, header):
    lecture = read(header + "\n\n$\\Ex$", {"m.html": f"<script>{SCRIPT}</script>"})
    assert (lecture.text, lecture.warnings) == (r"\(\mathbb{E}\)", [])


def test_gitbooks_contents_lose_their_markup(book):
    summary = '# Contents\n## Basics <a id="b"></a>\n* [Mean\\(s\\)](a.md)'
    lecture = book({"SUMMARY.md": summary, "a.md": r"Words \[_a, b_\]."})
    assert (listing(lecture.course), lecture.text) == ([("Basics", "Mean(s)")], "Words [a, b].")
