"""ToolSettings that cannot be read release nothing."""

import pytest

from studyguide.course.loading.library import Library, load

GOOD = "website:\n  title: Stats\n  drafts:\n    - exam.md\n"
FILES = {"book/a.md": "x", "book/exam.md": "SECRET", "book/_quarto.yml": GOOD, "other.md": "x"}
BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))
BROKEN = {
    "colon": GOOD.replace("Stats", "Stats: an introduction"),
    "empty": "",
    "conflict": f"<<<<<<< HEAD\n{GOOD}=======\n>>>>>>> other\n",
    "not text": b"\xff\xfe" + GOOD.encode(),
    "zeroed": b"\0" * 40,
    "prose": "website",
    "cut at drafts": GOOD.partition("    - ")[0],
    "missing include": "metadata-files: [drafts.yml]",
    "loop": "drafts: &loop [*loop]",
    "deep": "website: " + "[" * 50_000,
    "bomb": BOMB,
    "pattern": "project: {render: ['!@(exam|key).md']}",
}


@pytest.mark.parametrize("name", BROKEN)
def test_at_start_nothing_that_they_govern_is_published(write_course, name):
    broken = {"book/_quarto.yml": BROKEN[name], "course.toml": 'order = ["book/exam.md"]'}
    course = load(write_course(FILES | broken))
    assert list(course.by_slug) == ["other"]
    assert [one.path for one in course.withheld] == ["book/a.md", "book/exam.md"]
    assert [one.severity for one in course.diagnostics] == ["error"]


@pytest.mark.parametrize("text", [*BROKEN.values(), GOOD[:20]], ids=[*BROKEN, "cut in a line"])
def test_a_running_server_keeps_the_last_good_ones(write_course, text):
    shelf = Library(write_course(FILES))
    good = shelf.load()
    write_course({"book/_quarto.yml": text})
    assert shelf.load().lectures == good.lectures
    assert "last good settings" in shelf.load().diagnostics[0].message

    write_course({"book/new.md": "It may be among the new drafts.", "book/a.md": "Edited"})
    assert list(shelf.load().by_slug) == ["book-a", "other"]
    assert shelf.load().lectures[0].cards[0].text == "Edited"

    write_course({"book/_quarto.yml": GOOD})
    assert list(shelf.load().by_slug) == ["book-a", "book-new", "other"]
    assert not shelf.load().diagnostics


@pytest.mark.parametrize("text", ["website:\n  title: Stats\n", "website:\n  title: Stats", "# No"])
def test_an_author_can_still_release_a_draft(write_course, text):
    shelf = Library(write_course(FILES))
    shelf.load()
    write_course({"book/_quarto.yml": text})
    assert "book-exam" in shelf.load().by_slug


def test_settings_that_go_missing_release_nothing_and_hold_back_nothing_new(write_course):
    folder = write_course(FILES)
    shelf = Library(folder)
    shelf.load()
    (folder / "book/_quarto.yml").unlink()
    assert "Restart" in shelf.load().withheld[0].reason
    write_course({"book/new.md": "x"})
    assert list(shelf.load().by_slug) == ["book-a", "book-new", "other"]
    write_course({"book/_quarto.yaml": "lang: en"})
    assert "book-exam" in shelf.load().by_slug


def test_a_folder_that_empties_and_fills_again_releases_nothing(write_course):
    folder = write_course(FILES)
    shelf = Library(folder)
    shelf.load()
    for path in FILES:
        (folder / path).unlink()
    assert not shelf.load().lectures
    write_course({path: text for path, text in FILES.items() if path.endswith(".md")})
    assert list(shelf.load().by_slug) == ["book-a", "other"]


@pytest.mark.parametrize(
    "settings",
    [
        {"conf.py": "exclude_patterns = list(private())"},
        {"conf.py": "exclude_patterns = ['exam.md'"},
        {"mkdocs.yml": "docs_dir: .\nexclude_docs: !ENV PRIVATE"},
        {"mkdocs.yml": "INHERIT: mkdocs.yml"},
        {"myst.yml": "extends: https://example.org/myst.yml"},
        {"book.toml": "[book]\nsrc = '.'"},
    ],
)
def test_what_cannot_be_evaluated_is_private(write_course, settings):
    course = load(write_course({"exam.md": "x"} | settings))
    assert (course.lectures, [one.severity for one in course.diagnostics]) == ((), ["error"])


def test_a_running_server_keeps_the_last_good_course_toml(write_course):
    shelf = Library(write_course({"a.md": "x", "b.md": "x", "course.toml": 'order = ["b.md"]'}))
    shelf.load()
    write_course({"course.toml": 'order = ["b.md"]\ntitle = Stats'})
    assert list(shelf.load().by_slug) == ["b", "a"]
    assert [one.line for one in shelf.load().diagnostics] == [2]
