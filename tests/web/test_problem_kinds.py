"""Each kind of part, answered through its form as a browser without JavaScript would."""

import json
import re

import pytest

from studyguide.course.loading.library import load
from studyguide.course.problems import variant_of
from studyguide.course.problems.freezing import freeze, thaw
from studyguide.study.problems.marking import mark_parts, model_answers
from tests.instructor import log_in
from tests.kinds import KINDS
from tests.problems import Desk, choices_of
from tests.study.driver import MONDAY, Clock, Student, words

# The first variant of “update” has a = 2, n = 10 and m = 3. The quantiles are scipy.stats's.
INTERVAL = {"answer3-1": "0.153", "answer3-2": "0.540", "answer3-3": "10"}


@pytest.fixture
def folder(write_course):
    return write_course({"kinds.md": KINDS})


@pytest.fixture
def client(make_client, folder):
    return make_client(folder)


def verdicts(desk):
    return re.findall(r'data-verdict="(\w+)"', desk.html)


def test_every_model_answer_earns_every_mark_frozen_or_not(folder):
    course = load(folder)
    assert (course.diagnostics, len(course.problems)) == ((), 8)
    for problem in course.problems.values():
        variant = variant_of(problem, 5)
        thawed = variant_of(thaw(json.loads(json.dumps(freeze(problem)))), variant.number)
        assert thawed.stamp == variant.stamp
        for each in (variant, thawed):
            assert each.score(mark_parts(each, model_answers(variant))) == problem.marks


def test_a_lecture_gives_no_answer_away(client):
    html = client.get("/lectures/kinds").text
    for secret in ("qbeta", "left out the prior", "Only its area", "abs(", "A narrow one", "0.153"):
        assert secret not in html


def test_parts_can_be_checked_one_by_one_and_still_count_as_solved(client):
    desk = Desk(client, "update")
    desk.check(5)
    assert verdicts(desk) == ["correct"]
    assert "4 of 5" not in desk.press("check", "5", answer2="1/3", **INTERVAL)
    assert verdicts(desk) == ["correct"] * 5
    assert "5 of 5 marks" in words(desk.html)
    assert "From prior to prediction Solved" in words(client.get("/practice").text)


def test_an_error_is_followed_through_and_the_student_is_told(client):
    desk = Desk(client, "update")
    said = desk.press("check", "3", answer2="3/15")
    assert verdicts(desk) == ["wrong", "followed"]
    assert "You left out the prior" in said
    assert "Right for your own earlier answer" in said
    desk.press("check", "5", answer2="3/15")
    assert verdicts(desk) == ["correct", "wrong"]


def test_each_blank_has_its_own_verdict(client):
    desk = Desk(client, "update")
    desk.press("check", **INTERVAL | {"answer3-2": "0.9", "answer3-3": "1,000"})
    assert verdicts(desk) == ["correct", "wrong", "unclear"]


def test_hints_belong_to_their_parts_and_mark_nothing(client):
    desk = Desk(client, "update")
    desk.check(5)
    said = desk.press("hint2", "5", answer2="0.9")
    assert "Divide by the total" in said
    assert "Add the events" not in said
    assert verdicts(desk) == ["correct"]


def test_an_address_marks_no_guess_and_gives_no_hint(client):
    desk = Desk(client, "update", do="check", answer="5", hints="1.1", **INTERVAL)
    assert verdicts(desk) == []
    assert "Divide by" not in desk.html


def test_choose_all(client):
    desk = Desk(client, "all")
    boxes = dict(re.findall(r'name="(answer-\d)" value="(\d)"', desk.html))
    labels = choices_of(re.sub(r'name="answer-\d"', 'name="answer"', desk.html))

    def tick(*texts):
        ticked = {labels[text] for text in texts}
        return desk.press("check", **{name: at for name, at in boxes.items() if at in ticked})

    assert "there is more" in tick("It integrates to 1")
    assert "A narrow one does" in tick(*labels)
    assert "Correct" in tick("It integrates to 1", "It is never negative")


@pytest.mark.parametrize(
    ("typed", "verdict", "said"),
    [
        ("Nμ(1-μ)", "correct", "Correct"),
        (r"N\mu - N mu^2", "correct", "Correct"),
        ("N mu", "wrong", "That is the mean"),
        ("Np(1-p)", "unclear", "Not marked yet"),
        ("9^9^9^9", "unclear", "Not marked yet"),
        ("(" * 5000, "unclear", "Not marked yet"),
    ],
)
def test_a_formula(client, typed, verdict, said):
    desk = Desk(client, "spread")
    assert said in desk.check(typed)
    assert verdicts(desk) == [verdict]


def test_a_formula_is_typeset_as_it_is_typed(client):
    query = {"field": "answer2", "answer2": "m/N", "variables": "N m"}
    assert r"\frac{m}{N}" in client.get("/read-answer", params=query).text
    assert "katex" not in client.get("/read-answer", params=query | {"answer2": "<b>"}).text


def test_working_points_out_the_first_line_that_fails_and_is_followed_through(client):
    desk = Desk(client, "mle")
    start = "m/mu - (N-m)/(1-mu) = 0\n"
    said = desk.press("check", f"{start}m(1-mu) = N mu\nmu = m/(N+m)", answer2="mN/((N+m)^2)")
    assert "Line 2 is the first that does not hold" in said
    assert verdicts(desk) == ["wrong", "followed"]
    assert "Finish with" in desk.check(start)
    desk.press("check", f"{start}mu = m/N", answer2="m(N-m)/N^2")
    assert verdicts(desk) == ["correct", "correct"]


def test_order(client):
    desk = Desk(client, "steps")
    boxes = {
        words(text)[:6]: name
        for name, text in re.findall(r'(?s)name="(answer-\d)".*?</select>(.*?)</div>', desk.html)
    }

    def put(*lines):
        return desk.press("check", **{boxes[line]: str(at) for at, line in enumerate(lines, 1)})

    assert "Nothing here needs it" in put("Write ", "Assume")
    assert "line 1 is the first that is out of place" in put("Set th", "Write ", "Divide")
    assert "Correct" in put("Write ", "Set th", "Divide")


def test_slider_tasks_on_built_in_and_declared_charts(client):
    desk = Desk(client, "prior")
    assert "It is worth 10 flips" in desk.press("check", **{"answer-a": "3", "answer-b": "7"})
    assert "Correct" in desk.press("check", **{"answer-a": "6", "answer-b": "14"})
    assert "Correct" in Desk(client, "rate").press("check", **{"answer-rate": "6"})


@pytest.mark.parametrize(("grade", "standing"), [("right", "Solved"), ("partly", "Not solved")])
def test_own_marking(client, grade, standing):
    desk = Desk(client, "why")
    assert "Only its area" in desk.press("", "Mine", **{"answer-shown": "true"})
    assert "Next problem" in desk.press("", "Mine", **{"answer-grade": grade})
    assert f"Explain {standing}" in words(client.get("/practice").text)


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("A: a=6 b=14", "A: a=6 b=10", "does not meet this goal"),
        ("counts free=rate", "counts rate=6 free=rate", "starts solved"),
        ("counts free=rate", "conts free=rate", "Unknown explorer"),
        ("Mistake: N * mu ->", "Mistake: N * mu - N * mu^2 ->", "equals the answer"),
        (
            "Q: What is the chance",
            r"Q: With \val{shape}, what is the chance",
            "give that answer away",
        ),
        ("Solve: mu", "Solve: m", "is what is solved for"),
    ],
)
def test_check_reports_what_cannot_be_set(write_course, old, new, fault):
    diagnostics = load(write_course({"kinds.md": KINDS.replace(old, new)})).diagnostics
    assert any(fault in each.message for each in diagnostics), diagnostics


def test_the_class_view_counts_parts_and_filters_by_lecture_and_week(
    make_client, write_course, database_url
):
    clock = Clock()
    flashcard = "::: flashcards\nQ: Odds?\nA: A ratio.\n:::\n"
    folder = write_course({"kinds.md": KINDS, "odds.md": flashcard})
    client = make_client(folder, clock, database_url=database_url)
    Desk(client, "update").press("check", "3", answer2="3/15")
    clock.wait(days=7)
    client.cookies.clear()
    Desk(client, "update").press("check", "5", answer2="0.9")
    Student(client).start().grade(1)

    def shown(**filters):
        return words(log_in(client).get("/instructor/class", params=filters).text)

    assert "(a) 1 of 2 missed it (b) 1 of 2 missed it" in shown()
    assert re.search(r"You left out the prior\. .* \(a\) .* 1 of 2 students made it", shown())
    first_week = shown(week=MONDAY.date())
    assert "(a) 1 of 1 missed it (b) 0 of 1 missed it" in first_week
    assert "Odds?" not in first_week
    assert "Odds?" in shown(week=clock.now.date(), lecture="odds")
    assert "From prior" not in shown(lecture="odds")
    assert "From prior" not in client.get("/instructor/class.csv?lecture=odds").text


def marks_for(write_course, body, answers):
    course = load(write_course({"a.md": f"::: {{.problem #p}}\n{body}\n:::\n"}))
    marks = mark_parts(variant_of(course.problems["p"], 0), answers)
    return [mark and mark.verdict for mark in marks]


def test_an_error_is_followed_through_a_part_that_is_skipped(write_course):
    body = "Q: x\nA: x = 2\nQ: y\nA: y = 10 * x\nQ: z\nA: y + 1"
    marks = marks_for(write_course, body, {"answer": "3", "answer3": "31"})
    assert marks == ["wrong", None, "followed"]


def test_sliders_checked_where_they_start_are_wrong(write_course):
    body = "Q: x\nSliders: beta-posterior a=1 free=a\nGoal: a > 9 -> Higher.\nA: a=10"
    assert marks_for(write_course, body, {"answer-a": "1"}) == ["wrong"]


def test_two_blanks_with_the_same_slip_are_each_asked_about(client):
    desk = Desk(client, "update")
    desk.press("check", **INTERVAL | {"answer3-1": "1,000", "answer3-2": "1,000"})
    assert set(re.findall(r'name="(meant[\w-]*)"', desk.html)) == {"meant3-1", "meant3-2"}


def test_a_slider_task_may_use_a_chart_from_another_lecture(write_course):
    chart = "```chart\nname: line\nk = 1 from 0 to 5\nx from 0 to 1\ncurve: k * x\n```"
    task = "::: {.problem #p}\nQ: x\nSliders: line free=k\nGoal: k > 3 -> Steeper.\nA: k=4\n:::"
    course = load(write_course({"a.md": task, "b.md": chart}))
    assert course.diagnostics == ()
    assert mark_parts(variant_of(course.problems["p"], 0), {"answer-k": "5"})[0].earned


def test_marked_working_is_still_typeset(client):
    desk = Desk(client, "mle")
    desk.check("m = 2N mu\r\nmu = m/(2N)")
    assert r"\frac{m}{2 N}" in desk.html
