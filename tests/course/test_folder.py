import unicodedata
from datetime import date

import pytest

from studyguide.course.folder.config import course_id
from studyguide.course.loading.library import load

LECTURE = "---\ntitle: Café\n---\n\n## Odds\n\n$$\nx\n$$\n\n::: flashcards\nQ: É?\nA: Yes.\n:::\n"


def slugs(folder):
    return [lecture.slug for lecture in load(folder).lectures]


def test_order_and_slugs(write_course):
    names = ["10-ten.md", "2_two.qmd", "3 Été.Rmd", "04-unit/01-a b.md", "04-unit/index.md", "5.md"]
    assert slugs(write_course(dict.fromkeys(names, "x"))) == [
        "two",
        "été",
        "unit-index",
        "unit-a-b",
        "5",
        "ten",
    ]


def test_collisions_keep_their_numbers_and_drafts_move_nothing(write_course):
    folder = write_course(
        {
            "1-intro.md": "x",
            "2-intro.md": "x",
            "3-end.md": "x",
            "4-end.md": "---\ndraft: true\n---",
            "5-x.md": "---\nslug: own\n---",
            "6-y.md": "---\ntitle: Y\nslug: own\n---",
        }
    )
    assert slugs(folder) == ["1-intro", "2-intro", "end", "own", "own-2"]
    assert [(one.path, one.line) for one in load(folder).diagnostics] == [("6-y.md", 3)]


def test_what_is_not_a_lecture(write_course):
    names = ["a.md", "README.md", "_part.md", "_site/b.md", ".git/c.md", "node_modules/d.md"]
    assert slugs(write_course(dict.fromkeys([*names, "._a.md", "AGENTS.md"], "x"))) == ["a"]
    assert slugs(write_course({"README.md": "x"}, name="alone")) == ["readme"]


def test_settings(write_course):
    folder = write_course(
        {
            "course.toml": 'id = "s1"\ntitle = "Stats"\nexam = 2027-06-14\n'
            'order = ["c.md", "unit"]\n'
            '[redirects]\noldest = "old"\nold = "a"\nloop = "loop"\nc = "a"\n',
            **dict.fromkeys(["a.md", "c.md", "unit/b.md"], "x"),
        }
    )
    course = load(folder)
    assert (course.id, course.title, course.exams[0].day) == ("s1", "Stats", date(2027, 6, 14))
    assert slugs(folder) == ["c", "unit-b", "a"]
    assert (course.redirects, course.diagnostics) == ({"oldest": "a", "old": "a"}, ())


@pytest.mark.parametrize(
    ("setting", "phrase"),
    [
        (b'exam = "01/02/2027"', "year first"),
        (b'titel = "Stats"', "“title”?"),
        (b'order = ["b.md"]', "“a.md”?"),
        ("title = “Stats”".encode(), "quotation mark"),
        ('title\u00a0= "Stats"'.encode(), "no-break space"),
        (b"order = 3", "a list"),
        (b"title = Stats", "not valid TOML"),
        (b'title = "Caf\xe9"', "UTF-8"),
    ],
)
def test_a_bad_setting_is_reported_and_the_id_survives(write_course, setting, phrase):
    folder = write_course({"course.toml": b'id = "s1"\n' + setting, "a.md": "x"})
    (fault,) = load(folder).diagnostics
    assert (fault.path, fault.line, course_id(folder)) == ("course.toml", 2, "s1")
    assert phrase in fault.message


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + LECTURE,
        LECTURE.replace("\n", "\r\n"),
        LECTURE.replace("\n", "\r"),
        LECTURE.replace("\n", " \n"),
        LECTURE.rstrip(),
        unicodedata.normalize("NFD", LECTURE),
    ],
)
def test_files_as_people_save_them(read, saved):
    clean, page = read(LECTURE), read(saved)
    assert (page.lecture.title, page.cards) == (clean.lecture.title, clean.cards)
    assert page.lecture.flashcards == clean.lecture.flashcards


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_an_unreadable_file_is_named_and_leaves_the_rest_up(read, encoding):
    page = read("Fine", {"b.md": LECTURE.encode(encoding)})
    (fault,) = page.course.diagnostics
    assert (fault.path, page.course.lectures) == ("b.md", (page.lecture,))
    assert "UTF-8" in fault.message
