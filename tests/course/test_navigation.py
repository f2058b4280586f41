"""Notes that another tool builds keep that tool's title, order and parts."""

import pytest

from studyguide.course.loading.library import Library, load
from tests.course.reading import html_of

PAGES = dict.fromkeys(["a.md", "m.md", "z.md"], "x")
SITES = {
    "_quarto.yml": "book:\n title: Odds\n chapters:\n - z.md\n - part: Later\n   chapters: [a.md]",
    "_toc.yml": "title: Odds\nroot: z\nparts:\n- caption: Later\n  chapters:\n  - file: a",
    "myst.yml": "project:\n title: Odds\n toc:\n - file: z.md\n"
    " - title: Later\n   children:\n   - file: a.md",
    "mkdocs.yml": "site_name: Odds\ndocs_dir: .\nnav:\n- Home: z.md\n- Later:\n  - a.md\n"
    "index: !!python/name:material.emoji",
}


@pytest.mark.parametrize("name", SITES)
def test_title_order_and_parts(write_course, name):
    course = load(write_course({**PAGES, name: SITES[name]}))
    listed = [(lecture.slug, lecture.part) for lecture in course.lectures]
    unlisted = [("m", None)] if name == "mkdocs.yml" else []
    assert (course.title, listed) == ("Odds", [("z", None), ("a", "Later"), *unlisted])
    assert not course.diagnostics


@pytest.mark.parametrize(
    ("files", "order"),
    [
        ({"SUMMARY.md": "<!-- [M](m.md) -->\n- [Z](z.md)"}, "z"),
        ({"_bookdown.yml": "rmd_files: [m.md, z.md]"}, "mz"),
        ({"_quarto.yml": "website:\n sidebar:\n - contents:\n   - href: z.md"}, "zam"),
        ({"_toc.yml": "root: z", "course.toml": 'order = ["m.md"]'}, "mz"),
        ({"SUMMARY.md": "We cover odds.\n\nThen more. See [Z](z.md)."}, "amz"),
        (
            {
                "n/myst.yml": "project: {toc: [file: y.md, file: x.md]}",
                "n/x.md": "x",
                "n/y.md": "x",
            },
            "amn-yn-xz",
        ),
    ],
)
def test_order(write_course, files, order):
    assert "".join(one.slug for one in load(write_course(PAGES | files)).lectures) == order


def test_a_project_in_a_subfolder_names_the_course_that_it_holds(write_course):
    toc = "project:\n  title: Stats\n  toc: [file: z.md, file: a.md]"
    files = {f"book/{name}": "x" for name in PAGES} | {"book/myst.yml": toc, "AGENTS.md": "x"}
    course = load(write_course(files))
    assert (course.title, list(course.by_slug)) == ("Stats", ["book-z", "book-a"])


def test_bookdown_takes_its_title_parts_and_chunk_options_from_its_chapters(write_course):
    index = "---\ntitle: Chance\nsite: bookdown::bookdown_site\n---\n"
    index += "```{r, include=FALSE}\nknitr::opts_chunk$set(fig.dim = c(1, 2), echo = FALSE)\n```"
    one = "# (PART) Basics {-}\n\n# One\n\n```{r}\nSECRET\n```"
    files = {"index.Rmd": index, "one.Rmd": one, "old/a.Rmd": "SECRET", "plan.md": "SECRET"}
    course = load(write_course(files))
    assert (course.title, [one.part for one in course.lectures]) == ("Chance", [None, "Basics"])
    assert "SECRET" not in repr(course)


def test_a_change_of_contents_is_a_new_course(write_course):
    folder = write_course({**PAGES, "_toc.yml": "title: One"})
    library = Library(folder)
    library.load()
    (folder / "_toc.yml").write_text("title: Another")
    assert library.load().title == "Another"


@pytest.mark.parametrize(
    "settings",
    [{"_quarto.yml": "website:\n drafts: [next/b.qmd]"}, {"next/_metadata.yml": "draft: true"}],
)
def test_a_draft_named_by_the_project_is_reached_by_no_route(read, settings):
    page = read("[b](next/b.qmd) {{< include next/b.qmd >}}", {"next/b.qmd": "SECRET", **settings})
    assert "SECRET" not in repr(page.course)


def test_jekyll_collections_are_lectures_but_its_drafts_are_not(write_course):
    names = ["_weeks/1-odds.md", "_posts/2020-01-31-news.md", "_drafts/a.md", "_weeks/_part.md"]
    files = {**dict.fromkeys(names, "x"), "_config.yml": "collections:\n weeks:\n  output: true"}
    assert list(load(write_course(files)).by_slug) == ["posts-01-31-news", "weeks-odds"]


def test_a_readme_names_the_course_and_is_its_front_page(read):
    page = read("[Back](README.md)", {"README.md": "# Odds\n\nWelcome."})
    assert (page.course.title, page.html) == ("Odds", '<p><a href="/">Back</a></p>')
    assert not page.course.diagnostics


def test_a_readme_with_teaching_in_it_is_not_passed_over_in_silence(read):
    assert "“order”" in read("x", {"README.md": "$$x$$"}).warnings[0][1]


@pytest.mark.parametrize(
    ("target", "url"),
    [
        ("../b/", "/lectures/docs-b"),
        ("/b/", "/lectures/docs-b"),
        ("week", "/lectures/docs-week-readme"),
        ("/img/x.png", "/files/docs/img/x.png"),
        ("img/x.*", "/files/docs/img/x.png"),
        ("..", "/"),
    ],
)
def test_links_written_for_the_built_site(write_course, target, url):
    others = dict.fromkeys(["docs/b.md", "docs/week/README.md", "docs/img/x.png"], "x")
    course = load(write_course({"docs/a.md": f"[There]({target})", **others}))
    assert html_of(course.by_slug["docs-a"]) == f'<p><a href="{url}">There</a></p>'


def test_a_folder_of_several_lectures_is_a_part(write_course):
    names = ["1-basics/a.md", "1-basics/b.md", "2-bayes/index.md"]
    course = load(write_course(dict.fromkeys(names, "x")))
    assert [lecture.part for lecture in course.lectures] == ["Basics", "Basics", None]
