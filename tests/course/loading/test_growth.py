"""The work of loading and previewing grows no faster than the course."""

import pytest

from studyguide.course.loading.library import Library, load
from tests.course.counting import calls


def dead_links(size):
    lectures = {
        f"lecture-{n}.md": f"[a](lectrue-{n}.md) [b](a.md#haeding-{n})" for n in range(size)
    }
    return lectures | {"a.md": "\n\n".join(f"## Heading {n}" for n in range(size))}


def book(size):
    files = {"_bookdown.yml": "book_filename: book", "index.Rmd": "# Book"}
    for n in range(size):
        chunks = (f"```{{r plot{n}x{k}}}\nplot(1)\n```" for k in range(3))
        files[f"c{n}.Rmd"] = "\n\n".join([f"# Chapter {n}", *chunks])
        files |= {
            f"_bookdown_files/book_files/figure-html/plot{n}x{k}-1.png": "png" for k in range(3)
        }
    return files


@pytest.mark.parametrize(("course", "most"), [(dead_links, 5), (book, 4.1)])
def test_loading_is_linear(write_course, course, most):
    small, large = (write_course(course(size), f"of{size}") for size in (25, 100))
    for folder in (small, large):  # so that neither count depends on what other tests have cached
        load(folder)
    assert calls(lambda: load(large)) < most * calls(lambda: load(small))


def test_every_chapter_finds_its_figures_among_the_books(write_course):
    files = book(3)
    assert load(write_course(files)).files == {path for path in files if path.endswith(".png")}


def test_a_slip_at_either_end_is_corrected_among_hundreds_of_names(write_course):
    images = {f"{word}-{n}.png": "png" for word in ("prior", "spread") for n in range(300)}
    text = "![a](pread-250.png)\n\n![a](spread-250.pgn)\n\n![a](psread-250.png)"
    messages = [one.message for one in load(write_course(images | {"a.md": text})).diagnostics]
    assert [one.endswith("Did you mean “spread-250.png”?") for one in messages] == [True] * 3


def test_a_preview_does_not_check_the_links_of_other_lectures(write_course):
    def work(files, name):
        library = Library(write_course(files, name))
        library.preview("a.md", "Text.")
        return calls(lambda: library.preview("a.md", "Text."))

    broken = dead_links(40)
    assert work(broken, "broken") < 1.1 * work(dict.fromkeys(broken, "Text."), "sound")
