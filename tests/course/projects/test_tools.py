"""A project publishes what its own tool would, and no more."""

from datetime import UTC, datetime, timedelta

import pytest

from studyguide.course.loading import library
from studyguide.course.loading.library import Library, load
from tests.course.projects.built import BUILT


def published(course):
    return sorted(lecture.path for lecture in course.lectures)


@pytest.mark.parametrize("root", ["", "book/"])
@pytest.mark.parametrize("name", BUILT)
def test_the_pages_are_those_that_the_tool_built(write_course, name, root):
    built = BUILT[name]
    course = load(write_course({root + path: text for path, text in built.files.items()}))
    assert published(course) == sorted(root + path for path in built.published.split())
    assert "SECRET" not in repr(course)
    assert not course.diagnostics
    listed = {one.path.removeprefix(root) for one in course.withheld}
    assert listed >= set(built.withheld.split()) - {"CLAUDE.md"}


@pytest.mark.parametrize(
    "settings",
    [
        {"_quarto.yml": "project:\n  render:\n  - '*.md'\n  - !exam.md\n"},
        {"_quarto.yml": "website:\n  drafts: [exam.md]\nwebsite:\n  title: Again\n"},
        {"_quarto.yml": "drafts: [./exam.md]"},
        {"_quarto.yml": "website: {drafts: exam.md}"},
        {"_quarto.yml": "old: &old [exam.md]\nwebsite: {<<: {drafts: *old}}"},
        {"_quarto.yml": "website:\n  drafts: exam.md\n  note: " + "long " * 5000},
        {"_quarto.yml": "profile: {default: s}", "_quarto-s.yml": "website: {drafts: exam.md}"},
        {"_quarto.yml": "lang: en", "_quarto.yml.local": "website: {drafts: exam.md}"},
        {
            "_quarto.yml": "lang: en",
            "_environment": "QUARTO_PROFILE=s",
            "_quarto-s.yml": "website: {drafts: exam.md}",
        },
        {"mkdocs.yml": "docs_dir: .\ndraft_docs: |\n  exam.md  # not yet\n"},
        {"mkdocs.yml": "docs_dir: .\nplugins:\n- search\n- exclude: {glob: ['ex*']}"},
        {"mkdocs.yml": "docs_dir: .\nplugins: {file-filter: {exclude_regex: ['^e']}}"},
        {"mkdocs.yml": "docs_dir: .\nplugins: [file-filter: {}]", ".mkdocsignore": "exam.md"},
        {"myst.yml": "project: {toc: [file: a.md, {file: exam.md, hidden: true}]}"},
        {"_toc.yml": "- file: a"},
        {"_bookdown.yml": "rmd_files:\n  html: [a.md]\n  latex: [a.md, exam.md]"},
        {"_config.yml": "defaults: [{scope: {path: exam.md}, values: {published: false}}]"},
        {"_config.toml": "exclude = ['exam.md']"},
        {
            ".obsidian/publish.json": '{"included": [], "excluded": ["x"]}',
            "exam.md": "",
            "x/b.md": "SECRET",
        },
    ],
)
def test_other_ways_to_keep_a_page_back(write_course, settings):
    files = {"a.md": "x", "exam.md": "SECRET"} | settings
    course = load(write_course({path: text for path, text in files.items() if text}))
    assert (published(course), course.diagnostics) == (["a.md"], ())


@pytest.mark.parametrize(
    ("text", "slip"),
    [
        ("website:\n  darfts: [exam.md]", "darfts"),
        ("Website:\n  drafts: [exam.md]", "Website"),
        ("website:\n  drafts: [exma.md]", "exma.md"),
        ("website:\n  drafts: [exam.qmd]", "exam.qmd"),
        ("website:\n  drafts: exam.md, next.md", "next.md"),
        ("project:\n  redner: [a.md]", "redner"),
    ],
)
def test_a_near_miss_is_taken_as_meant_and_reported(read, text, slip):
    page = read("x", {"exam.md": "SECRET", "_quarto.yml": text})
    assert published(page.course) == ["a.md"]
    assert [slip in message for _, message in page.warnings] == [True]


def test_a_draft_that_is_not_written_yet_does_not_stand_for_its_neighbour(read):
    page = read("x", {"week4.md": "x", "_quarto.yml": "website: {drafts: [week5.md]}"})
    assert (published(page.course), page.warnings) == (["a.md", "week4.md"], [])


@pytest.mark.parametrize(
    "settings",
    [
        {"_quarto.yml": "draft: false\nprojects: [one, two]\ncrossref: {chapters: true}"},
        {"mkdocs.yml": "docs_dir: .\nnav: [a.md]\nnot_in_nav: templates.md"},
        {"_config.yml": "exclude: [Gemfile, README.md]\nminifier: {exclude: ['*.md']}"},
        {"_config.yml": "defaults:\n- scope: {path: ''}\n  values:\n"},
        {"config.toml": "not = toml = at all", "data/_config.yml": "[", "index.Rmd": "x"},
    ],
)
def test_settings_that_keep_nothing_back(write_course, settings):
    course = load(write_course({"a.md": "x", "templates.md": "x"} | settings))
    assert (course.withheld, course.diagnostics) == ((), ())


def test_an_obsidian_note_may_be_published_from_any_folder(write_course):
    files = dict.fromkeys(["course/a.md", "course/keys/b.md", "diary/c.md"], "x")
    files["diary/d.md"] = "---\npublish: true\n---\nx"
    files[".obsidian/publish.json"] = '{"included": ["course"], "excluded": ["course/keys"]}'
    assert published(load(write_course(files))) == ["course/a.md", "diary/d.md"]


def test_a_future_post_appears_when_its_time_comes(write_course):
    post = "---\ndate: 2030-03-04 09:00\n---\nText"
    files = {"_config.yml": "timezone: Europe/Paris", "_posts/2030-03-04-a.md": post}
    clock = [datetime(2030, 3, 4, 7, 59, tzinfo=UTC)]
    shelf = Library(write_course(files), now=lambda: clock[0])
    assert not shelf.load().lectures
    assert "2030-03-04 09:00 CET" in shelf.load().withheld[0].reason
    clock[0] += timedelta(minutes=1)
    assert (list(shelf.load().by_slug), shelf.load().withheld) == (["posts-03-04-a"], ())


def test_a_lecture_is_rendered_with_its_projects_defaults_and_again_when_they_change(
    write_course, tmp_path, monkeypatch
):
    given, render = [], library.render_lecture
    monkeypatch.setattr(library, "render_lecture", lambda *it: given.append(it[3]) or render(*it))
    files = {
        "_quarto.yml": "profile: {default: student}\nexecute: {echo: false}\nkey: true",
        "_quarto-student.yml": "key: false",
        "week/_metadata.yml": "execute: {include: false}",
        "week/a.md": "x",
    }
    folder = write_course(files)
    Library(folder, tmp_path / "cache").load()
    write_course({"_quarto-student.yml": "key: maybe"})
    Library(folder, tmp_path / "cache").load()
    assert [(one.echo, one.include, one.profiles, one.metadata["key"]) for one in given] == [
        (False, False, ("student",), "false"),
        (False, False, ("student",), "maybe"),
    ]


def test_the_text_that_opens_a_hugo_section_is_a_lecture(write_course):
    pages = dict.fromkeys(("a/_index.md", "a/1.md", "_b/_index.md"), "[Up](/a/)")
    pages |= {"c/_index.md": "---\ntitle: C\n---\n", "d/_index.md": "+++\nheadless = true\n+++\nD"}
    files = {f"content/{path}": text for path, text in pages.items()}
    course = load(write_course({"hugo.toml": "title = 'T'", **files}))
    assert [(one.path, one.title) for one in course.lectures] == [
        ("content/a/_index.md", "A"),
        ("content/a/1.md", "1"),
    ]
    assert not course.diagnostics
