import re

import pytest

from studyguide.store.errors import UNREACHABLE, StoreError
from tests.instructor import log_in

SVG = '<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>'
MARKUP = "<img src=x onerror=alert(1)>"


def test_a_mistake_is_shown_to_its_author_only(make_client, write_course):
    folder = write_course({"a.md": "## One\n\n$\\nonsense$", "b.md": "## Two\nFine."})
    assert "a.md:3: " in make_client(folder).get("/lectures/a").text
    assert "a.md:3: " not in make_client(folder, host="0.0.0.0").get("/lectures/a").text
    proxied = {"X-Forwarded-For": "192.0.2.1"}
    assert "a.md:3: " not in make_client(folder).get("/lectures/a", headers=proxied).text
    assert "Fine." in make_client(folder).get("/lectures/b").text


def test_the_instructor_too_can_read_while_the_database_is_down(
    make_client, write_course, monkeypatch
):
    def down():
        raise StoreError(UNREACHABLE)

    client = log_in(make_client(write_course({"a.md": "## One\nFine."})))
    monkeypatch.setattr(client.app.state.site.database, "read", down)
    assert "Fine." in client.get("/lectures/a").text


def test_previous_and_next_follow_the_course(make_client, write_course):
    client = make_client(write_course({f"{n}-l{n}.md": "## Card\nText." for n in (1, 2, 10)}))
    links = re.findall(r'rel="(prev|next)" href="([^"]*)"', client.get("/lectures/l2").text)
    assert links == [("prev", "/lectures/l1"), ("next", "/lectures/l10")]


def test_a_renamed_lecture_redirects(make_client, write_course):
    folder = write_course({"new.md": "## Card\nText.", "course.toml": '[redirects]\nold = "new"'})
    assert make_client(folder).get("/lectures/old").url.path == "/lectures/new"


def test_only_files_that_lectures_show_are_served(make_client, write_course):
    files = {
        "a.md": "## Card\n![A plot](plot.svg)\n<!-- ![](hidden.svg) -->",
        "exam.md": "---\ndraft: true\n---\n![](key.svg)",
        **dict.fromkeys(["plot.svg", "hidden.svg", "key.svg"], SVG),
    }
    client = make_client(write_course(files))
    assert "sandbox" in client.get("/files/plot.svg").headers["content-security-policy"]
    for path in ("a.md", "exam.md", "hidden.svg", "key.svg", "%2e%2e/course/key.svg"):
        assert client.get(f"/files/{path}").status_code == 404


def test_a_file_swapped_for_a_link_out_is_not_served(make_client, write_course, tmp_path):
    folder = write_course({"a.md": "## Card\n![A plot](plot.svg)", "plot.svg": SVG})
    client = make_client(folder)
    (tmp_path / "outside.svg").write_text(SVG)
    (folder / "plot.svg").unlink()
    (folder / "plot.svg").symlink_to(tmp_path / "outside.svg")
    assert client.get("/files/plot.svg").status_code == 404


@pytest.mark.parametrize("path", ["/", "/lectures/a", "/glossary", f"/search?q={MARKUP}"])
def test_markup_in_titles_and_searches_stays_text(make_client, write_course, path):
    files = {
        "a.md": f"---\ntitle: '`{MARKUP}`'\n---\n## `{MARKUP}`\n`{MARKUP}`",
        "course.toml": f"title = '{MARKUP}'",
    }
    text = make_client(write_course(files)).get(path).text
    assert "&lt;img src=x" in text
    assert "<img src=x" not in text


def test_the_glossary_is_alphabetical_whatever_the_case_or_accent(make_client, write_course):
    names = ["0–1 loss", "beta", "Écart", "i.i.d.", "Independence", "Zero"]
    terms = "\n".join(f"{name}\n: A thing.\n" for name in reversed(names))
    client = make_client(write_course({"a.md": f"## Card\n::: glossary\n{terms}:::"}))
    assert re.findall("<dt>(.*?)</dt>", client.get("/glossary").text) == names


@pytest.mark.parametrize(
    "path", ["/", "/glossary", "/formulas", "/search?q=x", "/flashcards", "/practice", "/progress"]
)
def test_an_empty_course_has_whole_pages(make_client, write_course, path):
    response = make_client(write_course({})).get(path)
    assert (response.status_code, "<h1" in response.text) == (200, True)


def test_a_missing_page_is_designed_and_a_missing_endpoint_is_json(make_client, write_course):
    client = make_client(write_course({}))
    assert "Page not found" in client.get("/lectures/nothing").text
    assert "detail" in client.get("/api/nothing").json()
