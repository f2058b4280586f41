"""Settings that are above the folder being served, and those of R Markdown's websites."""

from datetime import UTC, datetime

import pytest

from studyguide.course.loading.snapshot import take_snapshot
from tests.course.projects.built import BUILT

NOW = datetime(2030, 1, 1, tzinfo=UTC)
MKDOCS = {"mkdocs.yml": "exclude_docs: exam.md\n", "docs/one.md": "# 1", "docs/exam.md": "# E"}


def write(folder, texts):
    for path, text in texts.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)


def published(snapshot):
    return {path for path, source in snapshot.sources.items() if not source.draft}


@pytest.mark.parametrize(
    ("name", "served"),
    [
        ("mkdocs/lists", "docs/"),
        ("mkdocs/lists", "docs/week/"),
        ("mkdocs/inherited", "notes/"),
        ("quarto/render", "week/"),
        ("jupyter-book/toc", "week/"),
        ("myst/toc", "week/"),
        ("jekyll/exclude", "week/"),
        ("hugo/content", "content/"),
    ],
)
def test_a_subfolder_publishes_what_its_project_does(tmp_path, name, served):
    write(tmp_path, BUILT[name].files)
    found = {served + path for path in published(take_snapshot(tmp_path / served, None, NOW))}
    assert found.isdisjoint(BUILT[name].withheld.split())
    assert found >= {path for path in BUILT[name].published.split() if path.startswith(served)}


def test_a_folder_that_the_project_leaves_out_is_a_course_of_its_own(tmp_path):
    write(tmp_path, MKDOCS | {"course/exam.md": "# E"})
    assert published(take_snapshot(tmp_path / "course", None, NOW)) == {"exam.md"}


def test_settings_outside_the_repository_do_not_count(tmp_path):
    write(tmp_path, MKDOCS | {"docs/.git/HEAD": ""})
    assert published(take_snapshot(tmp_path / "docs", None, NOW)) == {"one.md", "exam.md"}


def test_a_running_server_follows_the_settings_and_keeps_the_last_good(tmp_path):
    write(tmp_path, MKDOCS | {"mkdocs.yml": "site_name: T\n"})
    snapshot = take_snapshot(tmp_path / "docs", None, NOW)
    for text in (MKDOCS["mkdocs.yml"], "site_name: a: b\n"):
        write(tmp_path, {"mkdocs.yml": text})
        snapshot = take_snapshot(tmp_path / "docs", snapshot, NOW)
        assert published(snapshot) == {"one.md"}
    assert [one.path for one in snapshot.diagnostics] == ["../mkdocs.yml"]
    assert published(take_snapshot(tmp_path / "docs", None, NOW)) == set()
    (tmp_path / "mkdocs.yml").unlink()
    assert published(take_snapshot(tmp_path / "docs", snapshot, NOW)) == {"one.md"}


def test_an_r_markdown_site_publishes_its_top_pages_and_knitted_ones(tmp_path):
    pages = ["index.Rmd", "exam.Rmd", "keys/a.md", "labs/one.Rmd", "labs/answers.Rmd"]
    write(tmp_path, {page: f"# {page}" for page in pages})
    write(tmp_path, {"_site.yml": "exclude: [exam.Rmd, keys]\n", "labs/one.html": "<p>One</p>"})
    assert published(take_snapshot(tmp_path, None, NOW)) == {"index.Rmd", "labs/one.Rmd"}


@pytest.mark.parametrize("copy", ["exam.orig.md", "exam_old.md", "exam (backup).md"])
def test_a_backup_of_a_draft_is_withheld(tmp_path, copy):
    write(tmp_path, {"exam.md": "---\ndraft: true\n---\n", copy: "# E", "one.md": "# 1"})
    assert published(take_snapshot(tmp_path, None, NOW)) == {"one.md"}
