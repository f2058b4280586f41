"""A book's title, its parts, and its chapters' names and order."""

import pytest

from studyguide.course.loading.library import load
from studyguide.course.maths.typesetter import find_formulas
from tests.course.books.tools import VAULT


def listing(course):
    return [(lecture.part, lecture.title) for lecture in course.lectures]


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


def test_gitbooks_contents_lose_their_markup(book):
    summary = '# Contents\n## Basics <a id="b"></a>\n* [Mean\\(s\\)](a.md)'
    lecture = book({"SUMMARY.md": summary, "a.md": r"Words \[_a, b_\]."})
    assert (listing(lecture.course), lecture.text) == ([("Basics", "Mean(s)")], "Words [a, b].")
