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


def test_data_may_share_a_drafts_name(read):
    assert "w.csv" in read("[Data](w.csv)", {"w.qmd": DRAFT, "w.csv": "x"}).course.files
