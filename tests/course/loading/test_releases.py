"""A lecture with a release date is a draft until that minute, whatever slip is made."""

from datetime import UTC, datetime, timedelta

import pytest

from studyguide.authoring.front_matter import as_private_as
from studyguide.course.folder.front_matter import read_front_matter
from studyguide.course.loading.library import Library
from tests.course.reading import html_of
from tests.crawling import student_text
from tests.instructor import log_in

NEW_YORK = 'timezone = "America/New_York"\n'
MINUTE = timedelta(minutes=1)
LATER = """\
# SECRET title

## SECRET card {#card}

![SECRET](plot.svg)

::: flashcards
Q: SECRET question
A: SECRET answer
:::
"""


def utc(*parts):
    return datetime(*parts, tzinfo=UTC)


class Clock:
    def __init__(self, now):
        self.now = now

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock(utc(2030, 1, 1))


@pytest.fixture
def dated(write_course, clock):
    def make(top, settings="", first="x", body=LATER):
        files = {"a.md": first, "b.md": top + body, "plot.svg": "SECRET", "course.toml": settings}
        return Library(write_course(files), now=clock)

    return make


def front(setting):
    return f"---\n{setting}\n---\n"


def assert_appears_at(library, clock, moment):
    clock.now = moment - MINUTE
    assert list(library.load().by_slug) == ["a"]
    clock.now = moment
    assert list(library.load().by_slug) == ["a", "b"]


@pytest.mark.parametrize(
    ("top", "settings", "moment"),
    [
        (front("release: 2030-02-11"), "", utc(2030, 2, 11)),
        (front("release: 2030-02-11"), NEW_YORK, utc(2030, 2, 11, 5)),
        (front("release: '2030-07-11 9:30' # summer"), NEW_YORK, utc(2030, 7, 11, 13, 30)),
        (front("Release: 2030-02-11T09:00:00+01:00"), NEW_YORK, utc(2030, 2, 11, 8)),
        (front("release: Feb 11, 2030"), "", utc(2030, 2, 11)),
        (front("release: 2030-02-11\nrelease: 2029-01-01"), "", utc(2030, 2, 11)),
        ("+++\nrelease = 2030-02-11T09:00:00\n+++\n", NEW_YORK, utc(2030, 2, 11, 14)),
    ],
)
def test_a_lecture_appears_at_its_minute(dated, clock, top, settings, moment):
    library = dated(top, settings)
    assert library.load().diagnostics == ()
    assert [entry.appears for entry in library.outline()] == [None, moment]
    assert_appears_at(library, clock, moment)


@pytest.mark.parametrize(
    "top",
    [
        *(front(f"{key}: 2030-02-11") for key in ("relase", "realese", "released", "release_date")),
        *(front(f"{key}: 2030-02-11") for key in ("publish", "publish_date", "available_from")),
        front("title: B\n  release: 2030-02-11"),
        front("title: B release: 2030-02-11"),
        front("title: B\nrelease 2030-02-11"),
        front("title: B\nrelease:2030-02-11"),
        front("title: a: b\nrelease: 2030-02-11"),
        "<!-- Note -->\n" + front("release: 2030-02-11") + "\n",
        "release: 2030-02-11\n\n",
    ],
)
def test_a_slip_is_taken_as_meant_and_reported(dated, clock, top):
    library = dated(top)
    assert {one.path for one in library.load().diagnostics} == {"b.md"}
    assert_appears_at(library, clock, utc(2030, 2, 11))


@pytest.mark.parametrize(
    "date", ["", "soon", "11/02/2030", "2030-02-30", "2030-02-11, 25:00", "2030-02-11 9 EST"]
)
def test_an_unreadable_date_withholds(dated, clock, date):
    clock.now = utc(2040, 1, 1)
    course = dated(front(f"release: {date}")).load()
    assert list(course.by_slug) == ["a"]
    assert [(one.line, one.severity) for one in course.diagnostics] == [(2, "error")]


@pytest.mark.parametrize(
    "settings", ['timezone = "Mars"', 'timzone = "Asia/Tokyo"', f"{NEW_YORK}title = ", b"\xff"]
)
def test_with_an_unreadable_zone_the_date_must_have_come_everywhere(dated, clock, settings):
    library = dated(front("release: 2030-02-11"), settings)
    assert {one.path for one in library.load().diagnostics} == {"course.toml"}
    assert_appears_at(library, clock, utc(2030, 2, 11, 12))


@pytest.mark.parametrize(
    "top", [front("released: true"), front("github:\n  release: latest"), "Release: soon.\n\n"]
)
def test_other_uses_of_the_word_hold_nothing_back(dated, top):
    assert list(dated(top).load().by_slug) == ["a", "b"]


def test_a_folder_can_share_a_date(write_course, clock):
    files = {
        "a.md": "x",
        "b/_metadata.yml": "release: 2030-02-11",
        "b/c.md": "---\nslug: b\n---\nx",
    }
    assert_appears_at(Library(write_course(files), now=clock), clock, utc(2030, 2, 11))


@pytest.mark.parametrize("folder", ["b", "_b"])
def test_a_folders_downloads_wait_for_its_date(write_course, clock, folder):
    files = {f"{folder}/_metadata.yml": "release: 2030-02-11", f"{folder}/key.csv": "x"}
    library = Library(write_course(files | {"a.md": f"[Key]({folder}/key.csv)"}), now=clock)
    assert (library.load().files, library.load().diagnostics) == (set(), ())
    clock.now = utc(2030, 2, 11)
    assert library.load().files == {f"{folder}/key.csv"}


@pytest.mark.parametrize("settings", ["draft: true", "release: soon", "release: [2030"])
def test_a_held_folders_files_are_neither_served_nor_included(read, settings):
    text = "[Key](b/key.csv)\n\n{{< include b/key.csv >}}"
    page = read(text, {"b/_metadata.yml": settings, "b/key.csv": "SECRET"})
    assert not page.course.files
    assert "SECRET" not in page.text


def test_a_waiting_lecture_may_use_its_folders_files(write_course, clock):
    files = {
        "b/_metadata.yml": "release: 2030-02-11",
        "b/c.md": "![A plot](plot.svg) [@key]",
        "b/plot.svg": "x",
        "b/works.bib": "@misc{key, title={T}}",
    }
    course = Library(write_course(files), now=clock).load()
    assert (course.files, course.diagnostics) == (set(), ())


@pytest.mark.parametrize(
    "files",
    [
        {
            "_quarto.yml": "book: {chapters: [{part: p.qmd, chapters: [a.qmd]}]}",
            "p.qmd": "---\nrelease: 2030-02-11\n---\n# Later",
            "a.qmd": "Text.",
        },
        {
            "_bookdown.yml": "rmd_files: [p.Rmd, a.Rmd]",
            "p.Rmd": "---\nrelease: 2030-02-11\n---\n# (PART) Later {-}\n\n# One",
            "a.Rmd": "Text.",
        },
    ],
)
def test_a_parts_title_waits_for_its_page(write_course, clock, files):
    library = Library(write_course(files), now=clock)
    assert not library.load().by_slug["a"].part
    clock.now = utc(2030, 2, 11)
    assert library.load().by_slug["a"].part == "Later"


def test_a_waiting_chapters_macros_show_only_where_they_are_used(write_course, make_client):
    macros = r"$$\newcommand{\key}{\text{SECRET}} \newcommand{\mean}{\mu} \key$$"
    files = {
        "_quarto.yml": "book: {chapters: [index.qmd, a.qmd]}",
        "index.qmd": f"---\nrelease: 2999-01-01\n---\n{macros}",
        "a.qmd": "::: problem\nQ: What is $\\mean$?\nA: 2\n:::",
    }
    folder = write_course(files)
    client = make_client(folder)
    assert client.app.state.site.course.diagnostics == ()
    assert "SECRET" not in student_text(client, folder=folder)


def test_a_draft_stays_one_after_its_date(dated):
    assert list(dated(front("release: 2020-01-01\ndraft: true")).load().by_slug) == ["a"]


def test_links_wait_without_an_error_and_then_come_alive(dated, clock):
    first = "[one](b.md#card), [two](card), {ref}`card`, [[b]] and [](b.md)"
    library = dated(front("release: 2030-02-11"), first=first)
    assert library.load().diagnostics == ()
    assert "href" not in html_of(library.load().lectures[0])
    clock.now = utc(2030, 2, 11)
    assert html_of(library.load().lectures[0]).count('href="/lectures/b') == 5


def test_errors_are_reported_before_the_lecture_appears(dated):
    course = dated(front("release: 2030-02-11"), body="[x](gone.md)\n\n[y](a.md#gone)").load()
    assert [(one.path, one.line) for one in course.diagnostics] == [("b.md", 4), ("b.md", 6)]


def test_a_draft_can_be_read_by_its_slug(dated):
    library = dated(front("release: 2030-02-11"))
    assert library.draft("b").title == "SECRET title"
    assert (library.draft("a"), library.draft("c")) == (None, None)


def test_no_route_gives_it_away_and_the_instructor_is_told_when(dated, clock, make_client):
    first = "[next](b.md)\n\n{{< include b.md >}}"
    folder = dated(front("release: 2030-02-11 09:00"), NEW_YORK, first).folder
    client = make_client(folder, clock)
    assert "SECRET" not in student_text(client, folder=folder)
    assert "Monday 2030-02-11 at 09:00 EST" in log_in(client).get("/instructor").text
    clock.now = utc(2030, 2, 11, 14)
    client.app.state.site.refresh()
    assert "SECRET card" in client.get("/lectures/b").text
    assert client.get("/files/plot.svg").status_code == 200


@pytest.mark.parametrize(
    "earlier", ["Text.", front("release: 2020-01-01"), "+++\ntitle = 'A'\n+++\n"]
)
def test_restoring_a_version_keeps_the_date(earlier):
    restored = as_private_as(front("release: 2030-02-11 09:00"), earlier)
    assert [mark.date for mark in read_front_matter(restored).release_marks] == ["2030-02-11 09:00"]


def test_a_books_title_waits_for_the_page_that_gives_it(write_course, clock):
    files = {
        "_bookdown.yml": "rmd_files: [index.Rmd, a.Rmd]",
        "index.Rmd": front("title: Later\nrelease: 2030-02-11") + "Text.",
        "a.Rmd": "Text.",
    }
    library = Library(write_course(files), now=clock)
    assert library.load().title != "Later"
    clock.now = utc(2030, 2, 11)
    assert library.load().title == "Later"
