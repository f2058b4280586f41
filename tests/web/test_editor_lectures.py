from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.instructor import base_of, contents, log_in, post, save

SETTINGS = """\
# About the course.
title = "Stats"  # shown in the bar
order = [
  # First half
  "a.md",  # week 1
  "b.md",
  "c.md",
]
"""


@pytest.fixture
def open_course(make_client, write_course):
    def open_(files):
        client = log_in(make_client(write_course(files)))
        return client, client.app.state.site

    return open_


def slugs(site):
    return [lecture.slug for lecture in site.course.lectures]


def text_of(site, path):
    return (site.settings.folder / path).read_text()


def rename(client, path, name, **fields):
    return post(client, f"/instructor/rename/{path}", name=name, **fields)


def test_the_list_has_drafts_and_everyones_diagnostics(open_course):
    client, _ = open_course(
        {
            "a.md": "---\ntitle: <i>Soon</i>\ndraft: true\n---\n\n$\\nonsense$\n",
            "course.toml": "exam = 5\n",
        }
    )
    html = client.get("/instructor").text
    for shown in ("&lt;i&gt;Soon", "Draft", "edit/a.md?line=6", "edit/course.toml?line=1"):
        assert shown in html


@pytest.mark.parametrize(
    ("present", "title", "path"),
    [
        ([], "Bayes' theorem", "01-bayes-theorem.md"),
        (["9-a.md", "010-b.md"], 'Odds: "why" #1?', "011-odds-why-1.md"),
        (["01-intro.md"], "Intro", "02-intro-2.md"),
        (["zebra.md"], "概率", "01-概率.md"),
        (["a.md"], "../…", "01-lecture.md"),
    ],
)
def test_a_new_lecture_comes_last_and_moves_no_other(open_course, present, title, path):
    client, site = open_course(dict.fromkeys(present, "Text."))
    before = slugs(site)
    assert client.post("/instructor/new", data={"title": title}).status_code == 200
    assert slugs(site)[:-1] == before
    assert (site.course.lectures[-1].path, site.course.lectures[-1].title) == (path, title)
    assert site.course.diagnostics == ()


def test_a_new_draft_is_hidden_and_a_blank_title_refused(open_course):
    client, site = open_course({"1-a.md": "Text."})
    post(client, "/instructor/new", title="Soon", draft="on")
    assert post(client, "/instructor/new", title="  ").status_code == 422
    assert (slugs(site), site.library.sources()) == (["a"], ["1-a.md", "2-soon.md"])


def test_reordering_keeps_the_comments_in_the_settings(open_course):
    client, site = open_course({"course.toml": SETTINGS, "a.md": "A", "b.md": "B", "c.md": "C"})
    post(client, "/instructor/order", path="a.md", position=1)
    assert slugs(site) == ["b", "a", "c"]
    assert text_of(site, "course.toml") == SETTINGS.replace(
        '"a.md",  # week 1\n  "b.md",', '"b.md",\n  "a.md",  # week 1'
    )


def test_broken_settings_are_never_rewritten(open_course):
    client, site = open_course({"course.toml": "title = oops", "a.md": "A", "b.md": "B"})
    before = contents(site.settings.folder)
    assert "course.toml" in post(client, "/instructor/order", path="a.md", position=1).text
    assert "course.toml has a mistake" in rename(client, "a.md", "z.md").text
    assert contents(site.settings.folder) == before


def test_a_rename_keeps_the_address_the_place_the_links_and_the_flashcards(open_course):
    client, site = open_course(
        {
            "course.toml": SETTINGS,
            "a.md": "## Top\n\n![Plot](p.png) [On](b.md)\n\n::: flashcards\nQ: Why?\nA: So.\n:::\n",
            "b.md": b"See [A](a.md#top).\r\n",
            "c.md": "[[a]] and [by address](/lectures/a)\n",
            "p.png": b"",
        }
    )
    flashcards = list(site.deck.by_id)
    assert rename(client, "a.md", "week 1/First steps", title="Steps: one").status_code == 303
    assert slugs(site) == ["week-1-first-steps", "b", "c"]
    assert site.course.lectures[0].title == "Steps: one"
    assert site.course.diagnostics == ()
    assert list(site.deck.by_id) == flashcards
    assert client.get("/lectures/a").url.path == "/lectures/week-1-first-steps"
    assert contents(site.settings.folder)["b.md"] == b"See [A](week%201/First%20steps.md#top).\r\n"
    assert '"week 1/First steps.md",  # week 1' in text_of(site, "course.toml")


def test_every_former_address_leads_to_the_present_one(open_course):
    client, _ = open_course({"a.md": "Text."})
    for old, new in ("ab", "bc", "ca"):
        rename(client, f"{old}.md", f"{new}.md")
    assert {client.get(f"/lectures/{slug}").url.path for slug in "abc"} == {"/lectures/a"}


@pytest.mark.parametrize(("name", "order"), [("z.md", ["z", "b"]), ("3-a.md", ["b", "a"])])
def test_only_a_new_number_moves_a_renamed_lecture(open_course, name, order):
    client, site = open_course({"1-a.md": "A", "2-b.md": "B"})
    rename(client, "1-a.md", name)
    assert slugs(site) == order


@pytest.mark.parametrize("name", ["b.md", "b", "", "_a.md", "README.md", "what?.md", "b.md/a.md"])
def test_a_bad_rename_changes_nothing(open_course, name):
    client, site = open_course({"a.md": "A", "b.md": "[A](a.md)"})
    assert rename(client, "a.md", name).status_code == 422
    assert contents(site.settings.folder) == {"a.md": b"A", "b.md": b"[A](a.md)"}


def test_a_rename_cannot_publish_a_draft(open_course):
    client, site = open_course({"a.md": "A", "_quarto.yml": "website:\n drafts: [a.md]"})
    assert (rename(client, "a.md", "b.md").status_code, slugs(site)) == (422, [])


def test_a_deleted_lecture_comes_back_whole_and_in_its_place(open_course):
    files = {"course.toml": SETTINGS, "a.md": "A", "b.md": b"\xef\xbb\xbfB\r\n", "c.md": "C"}
    client, site = open_course(files)
    before = contents(site.settings.folder)
    listed = client.post("/instructor/delete/b.md").text
    assert (slugs(site), site.course.diagnostics) == (["a", "c"], ())
    version = listed.partition('name="version" value="')[2].partition('"')[0]
    post(client, "/instructor/restore/b.md", version=version)
    assert contents(site.settings.folder) == before
    assert "Deleted lectures" not in client.get("/instructor").text


def test_restoring_never_overwrites_a_new_file_of_that_name(open_course):
    client, site = open_course({"a.md": "Old"})
    post(client, "/instructor/delete/a.md")
    (site.settings.folder / "a.md").write_text("New")
    assert "Deleted lectures" in client.get("/instructor").text
    for _ in range(2):  # a double click
        listed = client.post("/instructor/restore/a.md", data={"version": 2}).text
    assert contents(site.settings.folder) == {
        "a.md": b"New",
        "a-2.md": b"---\ndraft: true\n---\n\nOld",
    }
    assert (slugs(site), "Deleted lectures" in listed) == (["a"], False)


def test_deleting_a_namesake_keeps_the_others_address_working(open_course):
    client, _ = open_course({"1-review.md": "First", "2-review.md": "Second"})
    post(client, "/instructor/delete/1-review.md")
    assert "Second" in client.get("/lectures/2-review").text


LONG = "## One\n\nA prior meets the data, and a posterior comes out of the meeting.\n"


def restore_deleted(client, path):
    listed = client.get("/instructor").text.partition(f'action="/instructor/restore/{path}"')[2]
    version = listed.partition('name="version" value="')[2].partition('"')[0]
    return post(client, f"/instructor/restore/{path}", version=version)


def test_a_double_click_does_nothing_twice(open_course):
    client, site = open_course({"1-a.md": "Text."})
    with ThreadPoolExecutor(2) as pool:
        made = list(pool.map(lambda _: post(client, "/instructor/new", title="Odds"), range(2)))
    assert {reply.headers["location"] for reply in made} == {"/instructor/edit/2-odds.md"}
    assert [rename(client, "1-a.md", "1-b.md").status_code for _ in range(2)] == [303, 303]
    assert [post(client, "/instructor/delete/1-b.md").status_code for _ in range(2)] == [303, 303]
    assert site.library.sources() == ["2-odds.md"]


@pytest.mark.parametrize("on_disk", [False, True])
@pytest.mark.parametrize("reused", [False, True])
def test_a_stale_tab_saves_to_the_renamed_lecture(open_course, on_disk, reused):
    client, site = open_course({"a.md": LONG})
    folder, base = site.settings.folder, base_of(client, "a.md")
    client.get("/instructor/edit/a.md")
    if on_disk:
        (folder / "a.md").rename(folder / "b.md")
        assert "Deleted lectures" not in client.get("/instructor").text
    else:
        rename(client, "a.md", "b.md")
    rename(client, "b.md", "c.md")
    if reused:
        (folder / "a.md").write_text("Another")
    else:
        assert client.get("/instructor/edit/a.md").url.path == "/instructor/edit/c.md"
    assert save(client, "a.md", "Mine", base).json()["moved_to"] == "/instructor/edit/c.md"
    assert text_of(site, "c.md") == "Mine"
    assert site.library.sources() == ["a.md"] * reused + ["c.md"]


def test_a_stale_tab_can_combine_its_text_with_a_new_title(open_course):
    client, _ = open_course({"a.md": f"# Old\n\n{LONG}"})
    opened = client.get("/instructor/source/a.md").json()
    rename(client, "a.md", "b.md", title="New")
    fields = {"text": opened["text"] + "Mine", "base": opened["base"], "original": opened["text"]}
    conflict = post(client, "/instructor/edit/a.md", **fields).json()["conflict"]
    assert (conflict["theirs"]["path"], conflict["combined"]) == ("b.md", f"# New\n\n{LONG}Mine")


def test_a_file_renamed_and_edited_on_disk_keeps_its_history(open_course):
    client, site = open_course({"a.md": "First words", "gone.md": "Quite another thing"})
    save(client, "a.md", LONG)
    save(client, "gone.md", "Quite another thing.")
    for path in ("a.md", "gone.md"):
        (site.settings.folder / path).unlink()
    (site.settings.folder / "b.md").write_text(LONG + "More.")
    deleted = client.get("/instructor").text.partition("Deleted lectures")[2]
    assert ("gone.md" in deleted, "a.md" in deleted) == (True, False)
    assert "First words" in client.get("/instructor/history/b.md?version=1").text


def test_a_deleted_lecture_stays_listed_whatever_becomes_of_its_name(open_course, monkeypatch):
    monkeypatch.setattr("studyguide.store.versions.RECENT", 1)
    client, site = open_course({"a.md": "Old", "b.md": "B"})
    post(client, "/instructor/delete/a.md")
    rename(client, "b.md", "a.md")
    for number in range(3):
        save(client, "a.md", f"Edit {number}")
    rename(client, "a.md", "c.md")
    restore_deleted(client, "a.md")
    assert (text_of(site, "a.md"), text_of(site, "c.md")) == ("Old", "Edit 2")


def test_what_is_restored_links_to_lectures_renamed_since(open_course):
    client, site = open_course({"a.md": "[C](c.md#one)", "b.md": "[C](c.md)", "c.md": LONG})
    save(client, "b.md", "No link")
    post(client, "/instructor/delete/a.md")
    rename(client, "c.md", "d.md")
    rename(client, "d.md", "week/e.md")
    rename(client, "b.md", "other/b.md")
    restore_deleted(client, "a.md")
    post(client, "/instructor/restore/other/b.md", version=1, base=base_of(client, "other/b.md"))
    assert text_of(site, "a.md") == "[C](week/e.md#one)"
    assert text_of(site, "other/b.md") == "[C](../week/e.md)"
    assert site.course.diagnostics == ()


def test_a_stale_rename_form_changes_only_what_was_typed(open_course):
    client, site = open_course({"a.md": "# Old\n"})
    assert 'name="shown_title" value="Old"' in client.get("/instructor/rename/a.md").text
    save(client, "a.md", "# Newer\n")
    rename(client, "a.md", "b.md", title="Old", shown_title="Old")
    assert text_of(site, "b.md") == "# Newer\n"
    rename(client, "a.md", "a.md", title="Newest", shown_title="Old")
    assert (site.library.sources(), text_of(site, "b.md")) == (["b.md"], "# Newest\n")


def test_every_former_slug_redirects(open_course):
    client, _ = open_course({"a.md": "Text."})
    for slug in ("first", "second"):
        save(client, "a.md", f"---\nslug: {slug}\n---\nText.")
    ends = {client.get(f"/lectures/{slug}").url.path for slug in ("a", "first", "second")}
    assert ends == {"/lectures/second"}


def test_restoring_an_earlier_version_of_a_draft_does_not_publish_it(open_course):
    client, site = open_course({"a.md": "Public"})
    save(client, "a.md", "---\ndraft: true\n---\nSecret")
    post(client, "/instructor/restore/a.md", version=1, base=base_of(client, "a.md"))
    assert (text_of(site, "a.md").endswith("Public"), slugs(site)) == (True, [])
