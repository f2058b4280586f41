"""A book's macros, from wherever its tool keeps them."""

import pytest

from studyguide.course.loading.library import Library
from tests.course.books.tools import BOOKDOWN, VAULT
from tests.course.reading import Reading

SCRIPT = r'window.MathJax = {tex: {macros: {Ex: "\\mathbb{E}", P: "\\mathbb{P}"}}};'
TEX = r"\newcommand{\Ex}{\mathbb{E}} \renewcommand{\P}{\mathbb{P}}"
YAML = r"{Ex: '\mathbb{E}', P: ['\mathbb{P}', 0]}"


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


@pytest.mark.parametrize("header", [f"<script>{SCRIPT}</script>", "{{< include m.html >}}"])
def test_a_script_within_a_lecture_gives_it_macros(read, header):
    lecture = read(header + "\n\n$\\Ex$", {"m.html": f"<script>{SCRIPT}</script>"})
    assert (lecture.text, lecture.warnings) == (r"\(\mathbb{E}\)", [])
