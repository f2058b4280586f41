"""Pages that every student shares are made once, and an edit remakes only those that show it."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from studyguide.revision_cache import ENTRY_BYTES, RevisionCache
from studyguide.web.pages import render_once
from studyguide.web.views import lecture_view
from tests.instructor import log_in

TERMS = "::: glossary\nPrior\n: What is believed first.\n\nOdds\n: One chance over another.\n:::\n"
CHART = "```chart\nname: line\ntitle: Line\nk = 2 from 1 to 3\nt from 0 to 1\ncurve: k * t\n```\n"
FILES = {
    "course.toml": 'embedded_by = ["https://lms.example"]\n',
    "01-reader.md": "# Reader\n\nA prior comes first.\n\n::: {.explorer name=line}\n:::\n",
    "02-other.md": f"# Other\n\nSome words.\n\n{TERMS}\n{CHART}",
}
SHARED = ["/lectures/reader", "/glossary", "/formulas"]


@pytest.fixture
def folder(write_course):
    return write_course(FILES)


@pytest.fixture
def client(make_client, folder):
    client = make_client(folder)
    assert client.app.state.site.course.diagnostics == ()
    return client


@pytest.fixture
def renders(monkeypatch):
    rendered, render = [], lecture_view.cards_html

    def counted(course, lecture, **options):
        rendered.append(lecture.slug)
        return render(course, lecture, **options)

    monkeypatch.setattr(lecture_view, "cards_html", counted)
    return rendered


def edit_other(client, folder, old, new):
    (folder / "02-other.md").write_text(FILES["02-other.md"].replace(old, new))
    client.app.state.site.refresh()


@pytest.mark.parametrize("path", SHARED)
def test_a_shared_page_revalidates_and_may_be_kept(client, path):
    first = client.get(path)
    assert first.headers["offline-copy"] == "allowed"
    assert client.get(path, headers={"If-None-Match": first.headers["etag"]}).status_code == 304
    plain = client.get(f"{path}?from=elsewhere", headers={"Accept-Encoding": "identity"})
    assert "content-encoding" not in plain.headers
    assert plain.text == first.text


@pytest.mark.parametrize("path", SHARED)
def test_each_theme_has_its_own_copy(client, path):
    usual = client.get(path)
    dark = client.get(path, headers={"Cookie": "theme=dark"})
    assert 'data-theme="dark"' in dark.text
    assert dark.headers["etag"] != usual.headers["etag"]
    assert client.get(path, headers={"Cookie": "theme=plaid"}).text == usual.text


def test_a_frames_token_reaches_nobody_else(client):
    framed = client.get("/lectures/reader", headers={"Sec-Fetch-Dest": "iframe"})
    [token] = re.findall(r'"Frame-Token": "(.+?)"', framed.text)
    assert "offline-copy" not in framed.headers
    assert token not in client.get("/lectures/reader").text


def test_the_instructors_lecture_is_neither_shared_nor_kept(client):
    log_in(client)
    theirs = client.get("/lectures/reader")
    assert "/instructor/edit/" in theirs.text
    assert "offline-copy" not in theirs.headers
    assert "no-store" in theirs.headers["cache-control"]
    client.cookies.clear()
    assert "/instructor/edit/" not in client.get("/lectures/reader").text


def test_a_hall_that_asks_at_once_has_the_lecture_rendered_once(client, renders):
    with ThreadPoolExecutor(20) as hall:
        pages = set(hall.map(lambda _: client.get("/lectures/reader").text, range(20)))
    assert (len(pages), renders) == (1, ["reader"])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Some words.", "Other words."),
        ("Some words.", "A [dead link](nowhere.md)."),
        ("One chance over another.", "A ratio."),
        ("Odds\n", "Evidence\n"),
    ],
)
def test_an_edit_that_a_lecture_does_not_show_costs_it_nothing(client, folder, renders, old, new):
    before = client.get("/lectures/reader")
    edit_other(client, folder, old, new)
    assert client.get("/lectures/reader").headers["etag"] == before.headers["etag"]
    assert renders == ["reader"]


@pytest.mark.parametrize(
    ("old", "new", "shown"),
    [
        ("# Other", "# Renamed", "Renamed"),
        ("believed first", "believed *first*", "<em>first</em>"),
        ("Odds\n", "Comes\n", "One chance over another."),
        ("title: Line", "title: Slope", "Slope"),
    ],
)
def test_an_edit_elsewhere_that_a_lecture_shows_reaches_it(client, folder, old, new, shown):
    before = client.get("/lectures/reader")
    edit_other(client, folder, old, new)
    after = client.get("/lectures/reader", headers={"If-None-Match": before.headers["etag"]})
    assert after.text.count(shown) > before.text.count(shown)


def test_edits_do_not_pile_up(client, folder):
    sizes = []
    for number in range(5):
        edit_other(client, folder, "Some", f"Some {number}")
        for path in (*SHARED, "/lectures/other"):
            client.get(path)
        sizes.append(client.app.state.site.cache.size)
    assert max(sizes) < 1.01 * sizes[0]


def test_a_full_cache_drops_what_was_used_longest_ago():
    cache = RevisionCache(most_bytes=2.5 * (1000 + ENTRY_BYTES))
    for name in "abac":
        cache.get(name, 1, lambda: bytes(1000))
    assert [name for name in "abc" if cache.held(name, 1)] == ["a", "c"]


def test_edit_links_follow_a_file_that_is_renumbered(client, folder):
    assert "/instructor/edit/01-reader.md" in log_in(client).get("/lectures/reader").text
    (folder / "01-reader.md").rename(folder / "00-reader.md")
    client.app.state.site.refresh()
    html = client.get("/lectures/reader").text
    assert "/instructor/edit/00-reader.md" in html
    assert "01-reader.md" not in html


@pytest.mark.parametrize(("old", "new"), [("believed first", "a slip"), ("Line", "a slip")])
def test_a_page_made_during_an_edit_shows_only_its_own_revision(client, folder, old, new):
    site = client.app.state.site
    before = site.course
    edit_other(client, folder, old, new)
    lecture_view.page_context(site, before, "reader")  # for a request that was waiting its turn
    edit_other(client, folder, old, old)
    assert new not in client.get("/lectures/reader").text


def test_repeated_fragments_are_bounded_by_their_size():
    def entry(number):
        lecture = {"slug": f"l{number}", "revision": "", "title_html": "", "mastery": None}
        return render_once("lectures/entry.html", summary="x" * 1_000_000, **lecture)

    first = entry(0)
    assert entry(0) is first
    for number in range(1, 10):
        entry(number)
    assert entry(0) is not first
