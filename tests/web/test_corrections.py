"""History follows problems, choices and notes through an instructor's corrections."""

import re

import pytest

from tests.instructor import log_in
from tests.problems import Desk, fields_of
from tests.study.driver import words

LESSON = """## Sums

Adding is the first thing that anyone learns to do with numbers.

::: problem
Q: Waht is two and two?
A: 4
Mistake: 5 -> That is one too many: count them again.
:::

::: problem
Q: Waht is three and three?
A: 6
:::

::: {.problem #peak}
Q: Which estimate is the peak?
Correct: The mode
Choice: The mean
Choice: The median
:::
"""


@pytest.fixture
def folder(write_course):
    return write_course({"sums.md": LESSON})


@pytest.fixture(params=["running", "restarted"])
def site(request, make_client, folder, database_url):
    class Site:
        client = make_client(folder, database_url=database_url)

        def edit(self, old="", new="", name="sums.md"):
            [file] = folder.glob("*.md")
            text = file.read_text()
            assert old in text
            file.unlink()
            (folder / name).write_text(text.replace(old, new) if old else text)
            if request.param == "running":
                self.client.app.state.site.refresh()
            else:
                cookies = self.client.cookies
                self.client = make_client(folder, database_url=database_url)
                self.client.cookies = cookies

        def ids(self):
            return list(self.client.app.state.site.course.problems)

        def read(self, path):
            return words(self.client.get(path).text)

        def read_as_instructor(self):
            return words(log_in(self.client).get("/instructor/class").text)

    return Site()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Waht", "What"),
        ("A: 4", "A: 2 + 2"),
        ("::: problem\nQ: Waht is two", "::: {.problem #four}\nQ: What is two"),
    ],
)
def test_a_corrected_problem_keeps_its_history_and_its_address(site, old, new):
    before = site.ids()
    Desk(site.client, before[0]).check(4)
    Desk(site.client, before[1]).check(7)
    site.edit(old, new)
    site.edit(name="renamed.md")
    assert site.ids() == before
    assert "problem 1 Solved Sums: problem 2 Not solved yet" in site.read("/practice")
    assert f'action="/practice/{before[0]}"' in site.client.get("/lectures/renamed").text


def test_an_id_added_later_is_an_address_too(site):
    site.edit("::: problem\nQ: Waht is two", "::: {.problem #four}\nQ: Waht is two")
    assert "Correct" in Desk(site.client, "four").check(4)


def test_another_problem_in_its_place_inherits_nothing(site):
    Desk(site.client, site.ids()[0]).check(4)
    site.edit("two and two?\nA: 4", "five times nine?\nA: 45")
    assert "0 of 3 solved" in site.read("/practice")


def test_an_export_finds_a_problem_that_another_server_met_in_other_words(
    site, make_client, write_course, folder
):
    Desk(site.client, site.ids()[0]).check(4)
    site.edit("Waht", "What")
    export = site.client.get("/progress/export").content
    other = make_client(folder, data=folder.parent / "other")
    other.post("/progress/import", files={"file": export})
    assert "1 of 3 solved" in other.get("/practice").text


def test_notes_about_one_card_stay_together(site):
    def report(note, lecture, card):
        form = fields_of(site.client.get(f"/report?lecture={lecture}&card={card}").text)
        assert "Thank you" in site.client.post("/report", data=form | {"note": note}).text

    report("First", "sums", "sums")
    site.edit(name="adding.md")
    report("Second", "adding", "sums")
    site.edit("## Sums", "## Putting together", name="adding.md")
    report("Third", "adding", "putting-together")
    notes = site.read_as_instructor()
    assert "3 notes from 1 student" in notes
    assert "Putting together Third" in notes


def test_a_corrected_choice_or_mistake_keeps_its_count(site):
    Desk(site.client, "peak").choose("The mean")
    Desk(site.client, site.ids()[0]).check(5)
    site.edit("The mean", "The mean.")
    site.edit("Mistake: 5", "Mistake: 4 + 1")
    site.edit("Waht", "What")
    site.client.cookies.clear()
    Desk(site.client, "peak").choose("The mean.")
    Desk(site.client, "peak").choose("The median")
    mistakes = site.read_as_instructor().partition("Commonest mistakes")[2]
    assert re.findall(r"(The me\w+|4 \+ 1).*?(\d) of \d students? made it", mistakes) == [
        ("The mean", "2"),
        ("4 + 1", "1"),
        ("The median", "1"),
    ]
