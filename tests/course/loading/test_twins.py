"""What is made from a draft, or from a lecture that awaits its date, is held back with it."""

import pytest

from studyguide.course.loading.library import load
from tests.notebooks import markdown, notebook

WAITING = "---\nrelease: 2999-01-01\n---\nSECRET"
DRAFT = "---\ndraft: true\n---\nSECRET"


@pytest.mark.parametrize("source", [WAITING, DRAFT])
@pytest.mark.parametrize(
    "others",
    [
        {"a.md": "{{< include w.md >}}", "w.md": "SECRET"},
        {"course.toml": 'order = ["w.md"]', "w.md": "SECRET"},
        {"mkdocs.yml": "site_name: A\ndocs_dir: .\nnav: [w.md]", "w.md": "SECRET"},
        {"w.out.ipynb": notebook(markdown("An earlier SECRET"))},
    ],
)
def test_a_twin_is_held_back_with_its_source(write_course, source, others):
    assert "SECRET" not in repr(load(write_course({"w.qmd": source, **others})).lectures)


def test_an_old_twins_flag_does_not_hold_back_its_source(write_course):
    assert list(load(write_course({"w.Rmd": "Text.", "w.md": DRAFT})).by_slug) == ["w"]


@pytest.mark.parametrize(
    "made",
    [
        *("w.pdf", "w.R", "w.slides.html", "docs/w.html", "w_files/figure-html/a-1.png"),
        "_freeze/w/execute-results/html.json",
    ],
)
def test_a_rendering_is_served_only_once_its_source_is(write_course, made):
    for source, is_served, errors in ((WAITING, False, 0), (DRAFT, False, 1), ("Text.", True, 0)):
        course = load(write_course({"a.md": f"[Slides]({made})", "w.qmd": source, made: "x"}))
        assert (made in course.files, len(course.diagnostics)) == (is_served, errors)


@pytest.mark.parametrize(
    ("lecture", "data"),
    [("w.qmd", "w.csv"), ("five/w.qmd", "five/key.csv"), ("five/w.qmd", "five/data/key.csv")],
)
def test_data_waits_for_the_lecture_that_it_is_beside(write_course, lecture, data):
    for source, is_held, errors in ((WAITING, True, 0), (DRAFT, True, 1), ("Text.", False, 0)):
        course = load(write_course({"a.md": f"[Data]({data})", lecture: source, data: "x"}))
        assert (data not in course.files, len(course.diagnostics)) == (is_held, errors)
        assert (data in [one.path for one in course.withheld]) == is_held


@pytest.mark.parametrize("other", ["five/v.md", "five/more/v.md"])
def test_data_may_share_a_folder_with_a_draft_and_a_published_lecture(read, other):
    files = {"five/w.qmd": DRAFT, other: "Text.", "five/key.csv": "x"}
    assert read("[Data](five/key.csv)", files).course.files == {"five/key.csv"}


def test_a_waiting_lecture_may_use_the_data_beside_it(write_course):
    files = {"a.md": "Text.", "five/w.qmd": f"{WAITING}\n\n[Data](key.csv)", "five/key.csv": "x"}
    course = load(write_course(files))
    assert (course.files, course.diagnostics) == (set(), ())


@pytest.mark.parametrize("source", [WAITING, DRAFT])
def test_being_in_the_contents_does_not_publish_a_namesake(write_course, source):
    files = {"_quarto.yml": "book: {chapters: [a.qmd, w.ipynb]}", "a.qmd": "Text."}
    course = load(write_course(files | {"w.qmd": source, "w.ipynb": notebook(markdown("Other."))}))
    assert list(course.by_slug) == ["a"]


@pytest.mark.parametrize(("source", "errors"), [(WAITING, 0), (DRAFT, 1)])
def test_a_namesake_is_held_back_too(write_course, source, errors):
    files = {"a.md": "[It](w.ipynb)", "w.qmd": source, "w.ipynb": notebook(markdown("Other."))}
    course = load(write_course(files))
    assert (list(course.by_slug), course.files, len(course.diagnostics)) == (["a"], set(), errors)


@pytest.mark.parametrize("setting", ["draft: false", "release: 2020-01-01"])
def test_a_namesake_may_say_that_it_is_published(write_course, setting):
    lab = notebook(markdown(f"---\n{setting}\n---\nOther."))
    course = load(write_course({"w.qmd": DRAFT, "w.ipynb": lab}))
    assert [one.path for one in course.lectures] == ["w.ipynb"]


def test_a_stale_twin_is_not_included(read):
    page = read("{{< include w.md >}}", {"w.qmd": "Text. <!-- SECRET -->", "w.md": "Text. SECRET"})
    assert "SECRET" not in page.text
    assert "made from w.qmd" in page.warnings[0][1]


def test_a_lecture_may_include_a_file_of_its_own_name(write_course):
    course = load(write_course({"w.qmd": "{{< include w.md >}}", "w.md": "Shown."}))
    assert course.lectures[0].cards[0].text.strip() == "Shown."
