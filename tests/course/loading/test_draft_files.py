"""A file that only drafts use is withheld, whatever its name, and the author is told."""

import pytest

from studyguide.course.loading.library import Library, load
from tests.crawling import student_text

USES = '[Key](answers.csv) ![Key](<img/a key.png>)\n\n```values\ny = column("marks.csv", "y")\n```'
DATA = {"answers.csv": "SECRET\n4217", "img/a key.png": "SECRET", "marks.csv": "y\n4217"}
EXAM = {"exam.md": f"---\ndraft: true\n---\n{USES}", **DATA}


def withheld(course):
    return {one.path: one.reason for one in course.withheld if one.path != "exam.md"}


@pytest.mark.parametrize("flag", ["draft: true", "release: 2999-01-01"])
def test_it_is_listed_and_not_served(write_course, make_client, flag):
    hidden = f"::: hidden\n{USES}\n:::"
    folder = write_course(DATA | {"exam.md": f"---\n{flag}\n---\n{USES}", "a.md": hidden})
    assert "SECRET" not in student_text(make_client(folder), folder=folder)
    reasons = withheld(load(folder))
    assert {reasons[path] for path in DATA} == {
        "It is used by exam.md, a draft, and by no published lecture."
    }


@pytest.mark.parametrize(
    "use",
    [
        "[Ours](answers.csv)",
        "![Ours](img/a%20key.png)",
        "[[a key.png]]",
        "```{include} answers.csv\n```",
        '```values\ny = column("marks.csv", "y")\n```\n\n\\val{y[1]}',
    ],
)
def test_a_link_to_a_missing_namesake_does_not_find_it(write_course, use):
    course = load(write_course(EXAM | {"week/a.md": use}))
    assert course.files == set()
    assert not any(secret in repr(course.lectures[0].cards) for secret in ("SECRET", "4217"))
    assert any(
        "is a draft's. To publish that, write “/" in one.message for one in course.diagnostics
    )


@pytest.mark.parametrize("folder", ["../", "/"])
def test_a_published_lecture_shares_it_by_giving_its_path(write_course, folder):
    text = f'[Ours]({folder}answers.csv)\n\n```values\ny = column("{folder}marks.csv", "y")\n```'
    course = load(write_course(EXAM | {"week/a.md": text}))
    assert (course.files, course.diagnostics) == ({"answers.csv"}, ())
    assert list(withheld(course)) == ["img/a key.png"]


def test_a_vault_shares_it_by_name(write_course):
    files = {"week/a.md": "[[answers.csv]]", ".obsidian/app.json": "{}"}
    assert load(write_course(EXAM | files)).files == {"answers.csv"}


def test_a_running_server_takes_it_back_when_a_draft_comes_to_use_it(write_course):
    files = {"exam.md": "---\ndraft: true\n---\nSoon.", "week/a.md": "[Ours](answers.csv)"}
    library = Library(write_course(DATA | files))
    assert library.load().files == {"answers.csv"}
    write_course(EXAM)
    assert library.load().files == set()
