"""A mock exam from its start to its marks."""

import json
import re
from datetime import timedelta

import pytest
from sqlalchemy import select

from studyguide.store import facts
from studyguide.study.data import pairing
from tests.instructor import log_in
from tests.study.driver import MONDAY, Clock, Student, words
from tests.study.exams.candidate import COURSE, ODDS, Candidate

THIRD = {"answer": "1/3"}


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def folder(write_course):
    return write_course(COURSE)


@pytest.fixture
def tab(make_client, folder, clock):
    return Candidate(make_client(folder, clock))


@pytest.fixture
def edit(tab, write_course):
    def save(text):
        write_course({"1-odds.md": text})
        tab.site.refresh()

    return save


def upload(client, content):
    return client.post("/progress/import", files={"file": ("progress.json", content)})


def test_every_kind_of_part_is_marked(tab):
    assert tab.site.course.diagnostics == ()
    tab.start(exam="final")
    parts = [part for one in tab.sitting.responses for part in one.variant.problem.parts]
    assert len({part.kind for part in parts}) == 8
    tab.send("hand-in-anyway", **tab.right)
    assert "10 of 11 marks so far" in tab.text
    assert set(tab.verdicts) == {"correct"}
    name = re.search(r'name="(answer[^"]*)" value="right"', tab.html)[1]
    tab.client.post(f"{tab.url}/own-marks", data={name: "right"})
    assert "11 of 11 marks · 100%" in tab.open().text
    assert "Odds 3 of 3 Beta 8 of 8" in tab.text
    assert "Final Monday 4 March 11 of 11" in words(tab.client.get("/exams").text)


def test_mistakes_are_explained_followed_through_and_feed_the_plan(tab):
    values = tab.start().sitting.responses[0].variant.values
    slip = {"answer": f"{values['m']:g}", "answer2": f"{values['m']:g}/{values['a'] + 23:g}"}
    tab.send("hand-in", q1=slip, q2=THIRD)
    assert tab.verdicts == ["wrong", "followed", "correct"]
    assert "2 of 3 marks" in tab.text
    assert "That leaves out the prior." in tab.text
    assert "/lectures/odds#updating" in tab.html
    assert "/explore/beta-posterior?" in tab.html
    assert "Updating a prior" in words(tab.client.get("/progress").text)
    assert "1 of 9 solved" in words(tab.client.get("/practice").text)


def test_nothing_is_given_away_before_the_hand_in(tab):
    tab.start().send("hand-in-anyway", q2=THIRD)
    earlier = tab.url
    number = tab.start().send(q2=THIRD).sitting.responses[0].variant.number
    export = json.loads(tab.client.get("/progress/export").text)
    own = json.dumps([one for one in export["other_events"] if one["subject"] in tab.url])
    assert not any(word in own for word in ("earned", "Two faces", f": {number},"))
    for html in (tab.html, tab.client.get(earlier).text):
        assert not any(word in html for word in ("data-verdict", "Two faces", "leaves out"))
    refused = tab.client.get("/practice/third")
    assert (refused.status_code, 'href="/exams">Go to your exam' in refused.text) == (409, True)
    assert tab.client.post("/practice/third", data={"do": "solution"}).status_code == 409
    assert tab.client.get("/practice/peak").status_code == 200
    assert tab.client.get("/next-problem?lecture=odds").url.path == "/practice"
    tab.client.post(tab.url, data={"do": "discard"})
    assert tab.client.get("/practice/third").status_code == 200
    assert tab.open().url == "/exams"


def test_only_what_cannot_be_read_is_asked_about(tab):
    tab.start().send("hand-in", q1={"answer": "1,000"}, q2={"answer": "0.3"})
    assert "Something in question 1 cannot be marked" in tab.text
    assert "part of question 1 blank" in tab.text
    assert "digits" not in tab.text
    tab.send("hand-in-anyway")
    assert "0.5 of 3 marks" in tab.text


def test_working_that_stops_short_is_asked_about(tab):
    tab.start(exam="final").send("hand-in", q6={"answer": "m(1 - mu) = mu(N - m)"})
    assert "question 6 cannot be marked" in tab.text
    assert "Finish with “μ = …”." in tab.text
    assert "holds" not in tab.text.partition("Question 6")[2].partition("Question 7")[0]


def test_a_rounded_constant_that_earns_its_mark_is_no_miss(make_client, write_course, clock):
    lecture = "# A\n\n::: problem\nQ: A third?\nVariables: x from 1 to 9\nA: x / 3\n:::\n"
    files = {"a.md": lecture, "course.toml": '[[exams]]\ntitle = "Final"'}
    tab = Candidate(make_client(write_course(files), clock))
    tab.start(exam="final").send("hand-in", q1={"answer": "0.3333x"})
    assert tab.verdicts == ["correct"]
    assert "1 of 1 solved" in words(tab.client.get("/practice").text)


def test_each_blank_is_answered_for(tab):
    tab.start(exam="final")
    tab.send("hand-in", **tab.right | {"q4": {"answer-1": "20"}})
    assert "all or part of questions 4 and 9 blank" in tab.text
    assert "Blank 1: ✓ Correct. Blank 2: Not answered." in tab.send("hand-in-anyway").text


def test_a_miss_is_first_in_the_next_ten_minutes(tab, clock):
    tab.start().send("hand-in", q1=tab.right["q1"], q2={"answer": "0.9"})
    clock.wait(days=1)
    assert Student(tab.client).start("today").field("problem") == "third"


def test_a_stale_tab_undoes_nothing(tab):
    other = Candidate(tab.client).open(tab.start().send(q1={"answer": "1"}).url)
    tab.send(q1={"answer": "2"}, q2=THIRD)
    other.send(q1={"answer2": "0.5"})
    assert tab.answers == [{"answer": "2", "answer2": "0.5"}, THIRD]
    tab.send("hand-in-anyway", q1={"answer": ""})
    assert "after the paper had closed" in other.send("hand-in", q2={"answer": "9"}).text
    assert tab.answers == [{"answer2": "0.5"}, THIRD]


def test_starting_twice_gives_one_paper(tab):
    assert tab.start().url == Candidate(tab.client).start(exam="final").url


def test_the_server_keeps_the_clock(tab, clock):
    tab.start(exam="midterm", timed="true").send(q1={"answer": "1,000"})
    stale = Candidate(tab.client).open(tab.url)
    clock.wait(minutes=25)
    assert "Time is up" in tab.open().text
    assert "not saved" in stale.send(q1={"answer": "1000", "answer2": "0.5"}, q2=THIRD).text
    assert tab.answers == [{"answer": "1000"}, {}]


def test_an_answer_typed_in_time_counts_however_late_it_arrives(tab, clock):
    tab.start(exam="midterm", timed="true")
    clock.wait(hours=3)
    typed = (MONDAY + timedelta(minutes=19)).timestamp()
    tab.client.post(tab.url, data={"answer.q2": "1/3", "was.q2": "{}", "typed.q2": typed})
    assert "1 of 3 marks" in tab.open().send("hand-in").text


@pytest.mark.parametrize(
    ("after", "marks", "has_solution"),
    [
        (ODDS.replace("randint(11, 17)", "randint(1, 7)").replace("four", "two"), "3 of 3", True),
        (ODDS.replace("A: 1 / 3", "A: 1 / 6"), "2 of 3", True),
        (ODDS.partition("::: {.problem #third")[0], "3 of 3", False),
        (f"---\ndraft: true\n---\n{ODDS}", "0 of 0", False),
    ],
    ids=["rewritten", "key corrected", "deleted", "withheld"],
)
def test_an_edit_to_the_course_loses_no_answer(tab, edit, after, marks, has_solution):
    right = tab.start().right
    tab.send(**right)
    edit(after)
    assert tab.open().answers == list(right.values())
    assert f"{marks} marks" in tab.send("hand-in").text
    assert ("Two faces" in tab.text) == has_solution
    assert ("more than four" in tab.text) == (marks != "0 of 0")


def test_a_paper_follows_its_student(tab, make_client, folder, clock, tmp_path):
    tab.start().send(q2=THIRD)
    export = tab.client.get("/progress/export").content
    for settings in ({}, {"data": tmp_path / "elsewhere"}):
        other = Candidate(make_client(folder, clock, **settings))
        assert other.client.get(tab.url).status_code == 404
        upload(other.client, export).raise_for_status()
        assert "1 of 3 marks" in other.open(tab.url).send("hand-in-anyway").text
    phone = Candidate(make_client(folder, clock)).start(exam="final")
    secret = pairing.invite(tab.site.database, tab.token, clock())
    assert pairing.join(tab.site.database, secret, phone.token, clock())
    assert phone.open(tab.url).answers == [{}, THIRD]
    phone.client.post("/progress/delete", data={"confirm": "true"}).raise_for_status()
    assert tab.client.get(tab.url).status_code == 404


def test_a_damaged_paper_is_not_imported(tab):
    export = tab.start().send(q2=THIRD).client.get("/progress/export").text
    for damage in (('"minutes":20', '"minutes":-1'), ('"question":1', '"question":"x"')):
        assert "damaged" in upload(tab.client, export.replace(*damage)).text


def test_a_paper_needs_problems(tab):
    response = tab.client.post("/exams", data={"key": "a" * 8, "lectures": ["gone"]})
    assert (response.status_code, "Tick at least one" in response.text) == (422, True)


def test_the_instructor_prints_a_paper_with_its_key(tab):
    address = "/instructor/exams/paper?lectures=odds&lectures=beta&minutes=60"
    assert "Two faces" not in tab.client.get(address).text
    log_in(tab.client)
    assert "Midterm" in tab.client.get("/instructor/exams").text
    response = tab.client.get(address)
    paper, key = response.text.split('class="printed-key"')
    assert paper.count("<h2>Question") == key.count("<h2>Question") == 8
    assert "Make a prior" not in paper
    assert ("Two faces" in paper, "Two faces" in key) == (False, True)
    assert tab.client.get(response.url).text == response.text


def test_a_class_keeps_each_version_of_a_problem_once(tab, edit):
    def kept():
        with tab.site.database.read() as connection:
            names = connection.scalars(select(facts.facts.c.name))
            return sum(name.startswith(facts.PROBLEM) for name in names)

    for _ in range(8):
        tab.client.cookies.clear()
        tab.start().send("hand-in-anyway")
    assert kept() == 2
    edit(ODDS.replace("A: 1 / 3", "A: 2 / 6"))
    tab.start()
    assert kept() == 3


def test_students_with_the_same_question_see_their_own_answers_and_marks(tab):
    seen = []
    for answer in ("1/3", "0.9", "1/3"):
        tab.client.cookies.clear()
        assert 'name="answer.q2"' in tab.start().html
        tab.send("hand-in-anyway", q2={"answer": answer})
        seen.append((tab.verdicts, 'value="0.9"' in tab.html))
    assert seen == [(["correct"], False), (["wrong"], True), (["correct"], False)]


def test_a_problem_kept_with_its_variants_number_still_opens(tab, edit):
    """The last release kept one for each variant."""
    marked = tab.start().send("hand-in-anyway", q2=THIRD).verdicts
    with tab.site.database.write() as connection:
        for name, value in connection.execute(select(facts.facts)).all():
            if name.startswith(facts.PROBLEM):
                facts.put(connection, name, json.dumps(json.loads(value) | {"number": 7}))
    edit(ODDS.replace("A: 1 / 3", "A: 1 / 2"))
    assert tab.open().verdicts == marked == ["correct"]
