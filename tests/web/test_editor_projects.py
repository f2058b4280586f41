"""In another tool's project, no edit publishes or withholds a file by accident."""

import pytest

from tests.instructor import contents, log_in, post, save
from tests.web.test_editor_lectures import rename, restore_deleted

DRAFT = "---\ndraft: true\n---\nSecret"
FILES = {"index.qmd": "# Start\n", "a.qmd": "# A\n", "b.qmd": "# B\n", "exam.qmd": "# Secret\n"}
BOOK = "project:\n  type: book\nbook:\n  chapters: [index.qmd, a.qmd, b.qmd]\n"
SITE = 'project:\n  type: website\n  render: ["*.qmd", "!exam.qmd"]\n'
DRAFTS = "project:\n  type: website\nwebsite:\n  drafts: [exam.qmd]\n"


@pytest.fixture
def open_project(make_client, write_course):
    def open_(settings, files=FILES):
        folder = write_course({"_quarto.yml": settings, **files})
        return log_in(make_client(folder)), folder

    return open_


def published(client):
    client.app.state.site.refresh()
    return [lecture.path for lecture in client.app.state.site.course.lectures]


@pytest.mark.parametrize("settings", [BOOK, SITE, DRAFTS], ids=["book", "site", "drafts"])
def test_every_action_leaves_the_exam_withheld_and_the_rest_published(open_project, settings):
    client, _ = open_project(settings)
    assert rename(client, "exam.qmd", "final.qmd").is_client_error
    post(client, "/instructor/order", path="exam.qmd", position=0)
    post(client, "/instructor/order", path="b.qmd", position=0)
    assert published(client) == ["b.qmd", "index.qmd", "a.qmd"]
    rename(client, "a.qmd", "z.qmd")
    post(client, "/instructor/new", title="New")
    assert published(client) == ["b.qmd", "index.qmd", "z.qmd", "01-new.md"]
    post(client, "/instructor/delete/z.qmd")
    restore_deleted(client, "z.qmd")
    post(client, "/instructor/new", title="Soon", draft="on")
    save(client, "02-soon.md", "Ready")
    assert published(client) == ["b.qmd", "index.qmd", "z.qmd", "01-new.md", "02-soon.md"]
    assert client.get("/lectures/a").url.path == "/lectures/z"
    previews = {
        path: post(client, f"/instructor/preview/{path}", text="Text").json()["html"]
        for path in ("exam.qmd", "z.qmd")
    }
    assert [path for path, html in previews.items() if "cannot see" in html] == ["exam.qmd"]


def test_a_renamed_chapter_of_an_untouched_book_keeps_its_place(open_project):
    client, _ = open_project(BOOK)
    rename(client, "a.qmd", "9-z.qmd")
    assert published(client) == ["index.qmd", "9-z.qmd", "b.qmd"]


def test_a_reordered_lecture_can_still_be_excluded_by_its_project(open_project):
    client, folder = open_project(SITE)
    post(client, "/instructor/order", path="b.qmd", position=0)
    (folder / "_quarto.yml").write_text(SITE.replace('"!exam.qmd"', '"!exam.qmd", "!b.qmd"'))
    assert published(client) == ["index.qmd", "a.qmd"]


def test_a_rename_never_withholds_the_lecture(open_project):
    client, _ = open_project(DRAFTS.replace("exam.qmd", "exam.qmd, later.qmd"))
    assert "would withhold later.qmd" in rename(client, "a.qmd", "later.qmd").text
    assert published(client) == ["index.qmd", "a.qmd", "b.qmd"]


def test_a_deleted_draft_comes_back_withheld_after_the_settings_forget_it(open_project):
    client, folder = open_project(DRAFTS)
    post(client, "/instructor/delete/exam.qmd")
    (folder / "_quarto.yml").write_text("project:\n  type: website\n")
    restore_deleted(client, "exam.qmd")
    assert ((folder / "exam.qmd").exists(), "exam.qmd" in published(client)) == (True, False)


@pytest.mark.parametrize("settings", [None, "", "book: [oops"], ids=["gone", "empty", "broken"])
def test_nothing_is_reordered_or_renamed_while_the_settings_cannot_be_read(open_project, settings):
    client, folder = open_project(BOOK)
    file = folder / "_quarto.yml"
    file.unlink() if settings is None else file.write_text(settings)
    before = contents(folder)
    assert post(client, "/instructor/order", path="b.qmd", position=0).status_code == 422
    assert rename(client, "a.qmd", "z.qmd").status_code == 422
    assert contents(folder) == before
    assert "cannot see" in post(client, "/instructor/preview/exam.qmd", text="Text").json()["html"]


def test_the_copy_of_a_draft_is_not_published_by_taking_the_draft_away(make_client, write_course):
    client = log_in(make_client(write_course({"exam.md": DRAFT, "exam (1).md": "Secret"})))
    assert "would publish exam (1).md" in rename(client, "exam.md", "final.md").text
    assert "would publish exam (1).md" in post(client, "/instructor/delete/exam.md").text
    assert published(client) == []


@pytest.mark.parametrize(
    ("path", "text", "badge"),
    [
        ("a.qmd", DRAFT, "Saving takes this lecture away"),
        ("b.qmd", "Ready", "Saving publishes this lecture"),
        ("b.qmd", DRAFT, "Draft: students cannot see"),
        ("exam.qmd", "Ready", "Withheld: students cannot see"),
    ],
)
def test_the_preview_says_who_sees_the_lecture_and_what_saving_does(
    open_project, path, text, badge
):
    client, _ = open_project(BOOK, FILES | {"b.qmd": DRAFT, "exam.qmd": DRAFT})
    assert badge in post(client, f"/instructor/preview/{path}", text=text).json()["html"]
