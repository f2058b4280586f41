import csv
import io
import re

import pytest

from studyguide.store import reports
from tests.instructor import log_in
from tests.problems import FIRST_ANSWER, LESSON, Desk, fields_of
from tests.study.driver import Student, words


@pytest.fixture
def folder(write_course):
    return write_course({"bayes.md": LESSON})


@pytest.fixture
def client(make_client, folder, database_url):
    return make_client(folder, database_url=database_url)


def newcomer(client):
    client.cookies.clear()
    return client


def report(client, note, **fields):
    form = {"lecture": "bayes", "card": "estimates", "note": note} | fields
    return client.post("/report", data=form)


def section(client, name):
    html = log_in(client).get("/instructor/class").text
    return re.search(rf'id="{name}">.*?</section>', html, re.DOTALL)[0]


def rows(client, kind):
    text = log_in(client).get("/instructor/class.csv").content.decode("utf-8-sig")
    return [row for row in csv.DictReader(io.StringIO(text, newline="")) if row["kind"] == kind]


def test_nothing_yet(client):
    assert "Nothing to show yet" in log_in(client).get("/instructor/class").text


def test_problems_are_ranked_by_what_the_sample_can_vouch_for(client):
    for answers in (["0.9", "0.901", "0.5"], ["0.9"], ["0.5"], ["0.5"], [FIRST_ANSWER]):
        desk = Desk(newcomer(client))
        for answer in answers:
            desk.check(answer)
    Desk(newcomer(client)).press("hint")
    Desk(client, "peak").choose("The mean")

    problems = words(section(client, "problems"))
    assert re.search(
        "A positive test .* 4 of 5 students missed it 6 of 7 answers "
        "The peak .* 1 of 1 student missed it 1 of 1 answer · small sample",
        problems,
    )
    mistakes = section(client, "mistakes")
    assert re.search("sensitivity That is .* 2 of 5 students made it 3 of 7", words(mistakes))
    assert "The mean That is the balance point." in words(mistakes)
    line = [text.startswith("Mistake") for text in LESSON.split("\n")].index(True) + 1
    assert f"/instructor/edit/bayes.md?line={line}" in mistakes
    assert [(row["students"], row["students_missed"]) for row in rows(client, "problem")] == [
        ("5", "4"),
        ("1", "1"),
    ]


def test_flashcards_count_each_student_once_and_leave_out_undone_grades(client):
    for grades in ([1, 1], [1], [3]):
        student = Student(newcomer(client))
        for grade in grades:
            student.start().finish(grade)
    Student(newcomer(client)).start().grade(1).undo()

    assert words(section(client, "flashcards")).count("2 of 3 students missed it 3 of 4") == 2
    assert {row["item"] for row in rows(client, "flashcard")} == {
        "What is a prior?",
        "What is a posterior?",
    }


def test_what_has_left_the_course_is_not_listed(client, folder):
    Desk(client).check("0.9")
    report(client, "Typo")
    (folder / "bayes.md").unlink()
    client.app.state.site.refresh()
    assert rows(client, "problem") == rows(client, "mistake") == []
    assert "no longer in the course" in section(client, "notes")


def test_notes_are_counted_dealt_with_and_reopened(client):
    client.get("/report?lecture=bayes&card=estimates")
    for _ in range(2):
        assert "Thank you" in report(client, "<script>x</script>").text
    report(newcomer(client), "Me too")
    notes = section(client, "notes")
    assert "2 notes from 2 students" in words(notes)
    assert "&lt;script&gt;" in notes

    report(client, "Arrived since")
    client.post("/instructor/class/notes", data=fields_of(notes) | {"dealt_with": "true"})
    assert [row["status"] for row in rows(client, "report")] == ["open", "dealt with", "dealt with"]
    client.post("/instructor/class/notes", data=fields_of(notes) | {"dealt_with": "false"})
    assert {row["status"] for row in rows(client, "report")} == {"open"}


@pytest.mark.parametrize(
    ("note", "fields", "status"),
    [(" ", {}, 422), ("long " * 300, {}, 422), ("Lost", {"lecture": "gone"}, 404)],
)
def test_a_refused_note_stays_in_its_box(client, note, fields, status):
    response = report(client, note, **fields)
    assert response.status_code == status
    assert f">{note.strip()}</textarea>" in response.text
    assert rows(client, "report") == []


def test_notes_are_bounded_and_only_those_dealt_with_make_way(client, monkeypatch):
    monkeypatch.setattr(reports, "MAX_OPEN_FROM_ONE", 2)
    monkeypatch.setattr(reports, "MAX_REPORTS", 3)
    assert [report(client, note).status_code for note in "abc"] == [200, 200, 429]
    assert [report(newcomer(client), note).status_code for note in "de"] == [200, 429]
    everything = fields_of(section(client, "notes"))
    client.post("/instructor/class/notes", data=everything | {"dealt_with": "true"})
    assert report(client, "f").status_code == 200
    assert sorted(row["text"] for row in rows(client, "report")) == ["b", "d", "f"]


def test_text_stays_text_in_the_spreadsheet(client):
    harmless = ['She said "no", twice', "one\ntwo\n=3", "μ ≠ 0.5, 日本語 🎲", "a;b\tc", "it's"]
    risky = ["=1+1", "+A1", "-2+3", "@SUM(A1)", "＝1+1", "1/2", "007", "1e5"]
    for note in harmless + risky:
        report(client, note)
    texts = {row["text"] for row in rows(client, "report")}
    assert texts == {*harmless, *(f"'{note}" for note in risky)}


def test_the_instructors_own_tries_are_left_out(client):
    Desk(client).check("0.9")
    Student(client).start().finish(1)
    Desk(log_in(newcomer(client))).check("0.9")
    Student(client).start().finish(1)
    counted = rows(client, "problem") + rows(client, "mistake") + rows(client, "flashcard")
    assert [row["students"] for row in counted] == ["1"] * 4
