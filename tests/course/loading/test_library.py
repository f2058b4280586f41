import gc
import os
import tracemalloc

import pytest

from studyguide.course.folder.index import Index
from studyguide.course.loading import library
from studyguide.course.loading.library import Library, load
from studyguide.course.markdown import rendering
from studyguide.course.maths import katex, typesetter

FILES = {
    "a.md": "## A\n\n$a_1$ $a_2$ [b](b.md)\n\n::: problem\nQ: $q$?\nA: 2\n:::",
    "b.md": "## B\n\n$b$",
    "c.md": "![c](c.png)\n\n{{< include _part.md >}}",
    "_part.md": "Part",
}


@pytest.fixture
def folder(write_course):
    return write_course(FILES)


@pytest.fixture
def work(monkeypatch):
    """Call it for the lectures rendered and the formulas typeset since it was last called."""
    rendered, typeset = [], []
    render_lecture, render = library.render_lecture, katex.render
    monkeypatch.setattr(
        library, "render_lecture", lambda *it: rendered.append(it[0].path) or render_lecture(*it)
    )
    monkeypatch.setattr(katex, "render", lambda *it: typeset.append(it[0]) or render(*it))

    def done():
        # As in a new process, or a course too large for its formulas to stay in memory.
        monkeypatch.setattr(typesetter, "_recent", typesetter._Recent(10**6))
        result = rendered[:], typeset[:]
        rendered.clear()
        typeset.clear()
        return result

    return done


def test_an_unchanged_course_is_the_same_object(folder):
    shelf = Library(folder)
    course = shelf.load()
    os.utime(folder / "a.md")
    assert shelf.load() is course
    assert load(folder).revision == course.revision


def test_an_edit_renders_one_file_and_typesets_what_changed(folder, work):
    shelf = Library(folder)
    before = shelf.load()
    work()
    (folder / "b.md").write_text("## B\n\n$b$ $new$")
    after = shelf.load()
    assert work() == (["b.md"], ["new"])
    assert after.by_slug["a"] is before.by_slug["a"]
    assert after.by_slug["b"].revision != before.by_slug["b"].revision


@pytest.mark.parametrize(
    ("path", "text", "affected"),
    [
        ("b.md", "---\nslug: moved\n---", ["a.md", "b.md"]),
        ("b.md", "---\ndraft: true\n---", ["a.md", "b.md"]),
        ("c.png", "", ["c.md"]),
        ("_part.md", "Changed", ["c.md"]),
        ("macros.tex", r"\def\x{y}", ["a.md", "b.md", "c.md"]),
        ("course.toml", 'title = "New"', []),
    ],
)
def test_a_change_reaches_exactly_the_lectures_that_depend_on_it(
    folder, work, path, text, affected
):
    shelf = Library(folder)
    shelf.load()
    work()
    (folder / path).write_text(text)
    course = shelf.load()
    assert work()[0] == affected
    assert course == load(folder)


def test_a_restart_renders_nothing(folder, tmp_path, work):
    first = Library(folder, tmp_path / "cache").load()
    work()
    assert Library(folder, tmp_path / "cache").load() == first
    assert work() == ([], [])


def test_the_cache_follows_edits_and_does_not_grow(folder, tmp_path, work):
    Library(folder, tmp_path / "cache").load()
    work()
    (folder / "b.md").write_text("$b$ $new$")
    (folder / "c.md").unlink()
    Library(folder, tmp_path / "cache").load()
    assert work() == (["b.md"], ["new"])
    assert len(list((tmp_path / "cache").iterdir())) == 2


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-9], lambda data: data[:99] + b"?" + data[100:]]
)
def test_a_damaged_cache_is_harmless(folder, tmp_path, damage):
    first = Library(folder, tmp_path / "cache").load()
    for file in (tmp_path / "cache").iterdir():
        file.write_bytes(damage(file.read_bytes()))
    assert Library(folder, tmp_path / "cache").load() == first


def test_a_cache_that_cannot_be_written_is_harmless(folder):
    assert Library(folder, folder / "a.md" / "cache").load() == load(folder)


def test_a_folder_that_goes_and_returns(folder):
    shelf = Library(folder)
    before = shelf.load()
    away = folder.rename(folder.with_name("away"))
    assert not shelf.load().lectures
    away.rename(folder)
    assert shelf.load() == before


def test_a_fault_of_ours_costs_one_lecture(folder, monkeypatch):
    divide = rendering.divide
    monkeypatch.setattr(
        rendering, "divide", lambda tokens, title, _: divide(None if title else tokens, "", False)
    )
    (folder / "b.md").write_text("---\ntitle: B\n---")
    course = load(folder)
    assert course.by_slug["a"].cards
    assert "b.md:1: This file could not be rendered (TypeError)." in map(str, course.diagnostics)


def test_a_preview_is_what_saving_would_give_and_changes_nothing(folder):
    shelf = Library(folder)
    course = shelf.load()
    text = "## New\r\n\r\n[a](a.md#nowhere) $\\oops$"
    previewed, diagnostics = shelf.preview("new.md", text)
    assert shelf.load() is course
    (folder / "new.md").write_bytes(text.encode())
    saved = shelf.load()
    assert previewed == saved.by_slug["new"]
    assert diagnostics == tuple(one for one in saved.diagnostics if one.path == "new.md")
    assert len(diagnostics) == 2


def test_a_preview_takes_no_lock(folder):
    shelf = Library(folder)
    shelf.load()
    with shelf._lock:
        assert shelf.preview("b.md", "# Free")[0].title == "Free"


def test_authors_see_drafts_and_settings(folder):
    (folder / "d.md").write_text("---\ndraft: true\ntitle: Soon\n---\n$\\oops$")
    shelf = Library(folder)
    draft = shelf.outline()[-1]
    assert (draft.slug, draft.title, draft.draft, len(draft.diagnostics)) == ("d", "Soon", True, 1)
    assert [one.line for one in shelf.preview("course.toml", "\ntitle =")[1]] == [2]


def test_a_change_to_one_page_of_a_book_renders_only_that_page(write_course, work):
    contents = "site_name: A\ndocs_dir: .\nnav: [{%s: a.md}, {Two: b.md}]"
    folder = write_course({"mkdocs.yml": contents % "One", "a.md": "Text.", "b.md": "Text."})
    book = Library(folder)
    before = book.load().by_slug["a"]
    work()
    write_course({"mkdocs.yml": contents % "First"})
    after = book.load().by_slug["a"]
    assert (after.title, work()[0]) == ("First", ["a.md"])
    assert after.revision != before.revision


def test_a_chapters_new_macro_reaches_only_those_after_it(write_course, work):
    files = {"_bookdown.yml": "rmd_files: [a.Rmd, b.Rmd, c.Rmd]", "c.Rmd": r"$\rate$"}
    book = Library(write_course(files | {"a.Rmd": "Text.", "b.Rmd": "Text."}))
    assert book.load().diagnostics
    work()
    write_course({"b.Rmd": r"$\newcommand{\rate}{\mu}$"})
    assert (book.load().diagnostics, work()[0]) == ((), ["b.Rmd", "c.Rmd"])


def test_a_citation_follows_its_entry_but_is_not_sought_after_other_edits(
    write_course, monkeypatch
):
    monkeypatch.setattr("studyguide.course.folder.files._TICK_NS", 0)  # no file counts as too new
    entry = "@misc{key, author={%s}, title={T}, year=2000}"
    book = Library(write_course({"a.md": "[@key]", "b.md": "Text.", "c.bib": entry % "Bayes"}))
    book.load()
    write_course({"c.bib": entry % "Laplace"})
    assert "Laplace" in book.load().by_slug["a"].cards[0].text
    monkeypatch.delattr(Index, "citation")
    write_course({"b.md": "More text."})
    assert "More" in book.load().by_slug["b"].cards[0].text


def test_earlier_versions_of_a_lecture_are_let_go(write_course):
    book = Library(write_course({"a.md": "[B](b.md#b)"}))
    words = "word " * 10_000

    def held_after(edits):
        for number in edits:
            write_course({"b.md": f"## B\n\n{words}{number}"})
            book.load()
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        before = held_after(range(3))
        assert held_after(range(3, 23)) - before < 5 * len(words)
    finally:
        tracemalloc.stop()
