import re

import pytest
from playwright.sync_api import expect

from tests.browser.audit import assert_accessible
from tests.problems import LESSON


@pytest.fixture
def server(serve, write_course):
    return serve(write_course({"bayes.md": LESSON}))


def open_problem(page, server, path="/lectures/bayes"):
    page.goto(server.url + path)
    problem = page.locator("#sg-problem-screening")
    return problem, problem.get_by_label("Your answer")


def give(answer, text):
    answer.fill(text)
    answer.press("Enter")


def test_a_problem_in_a_lecture_by_keyboard(page, server):
    problem, answer = open_problem(page, server)
    answer.fill("9/10")
    expect(problem).to_contain_text("Read as 9/10 = 0.9")
    answer.press("Enter")
    expect(problem).to_contain_text("the reverse of what was asked")
    expect(answer).to_be_focused()
    expect(answer).to_have_value("9/10")

    problem.get_by_role("button", name="Hint").press("Enter")
    expect(problem.get_by_role("button", name="Next hint")).to_be_focused()
    page.keyboard.press("Enter")
    expect(problem).to_contain_text("Then divide")
    expect(answer).to_be_focused()
    expect(answer).to_have_value("9/10")

    give(answer, "4,310%")
    expect(problem).to_contain_text("thousands or decimals?")
    assert_accessible(page)
    problem.get_by_role("button", name="I meant 4.310%").press("Enter")
    expect(problem.locator(".notice.good")).to_be_focused()

    question = problem.locator(".problem-question")
    asked = question.text_content()
    problem.get_by_role("button", name="Try new numbers").press("Enter")
    expect(question).not_to_have_text(asked)
    expect(question).to_be_focused()
    expect(answer).to_have_value("")

    choices = page.locator("#sg-problem-peak")
    choices.get_by_label("The mean").check()
    page.keyboard.press("Enter")
    expect(choices).to_contain_text("the balance point")
    expect(choices.get_by_label("The mean")).to_be_focused()
    choices.get_by_label("The MAP").check()
    page.keyboard.press("Enter")
    expect(choices.locator(".notice.good")).to_be_focused()
    assert_accessible(page)
    assert page.url == f"{server.url}/lectures/bayes"


def test_practising_on_a_small_phone_in_the_dark(new_page, server):
    page = new_page(width=320, color_scheme="dark", has_touch=True)
    problem, answer = open_problem(page, server, "/practice/screening?variant=0")
    problem.get_by_role("button", name="Hint").tap()
    expect(problem).to_contain_text("Hint 1")
    assert_accessible(page)
    give(answer, "1 in 23.2")
    problem.get_by_role("link", name="Explore these numbers").tap()
    page.wait_for_url(re.compile(r"/explore/diagnostic\?.*sensitivity=0.9"))
    page.go_back()
    page.reload()
    expect(problem).to_contain_text("Correct")
    assert_accessible(page)

    problem.get_by_role("link", name="Next problem").tap()
    expect(page.locator("h1")).to_have_text("The peak")
    page.goto(f"{server.url}/practice")
    expect(page.get_by_role("link", name="A positive test")).to_contain_text("With help")
    assert_accessible(page)


def test_without_javascript(new_page, server):
    page = new_page(java_script_enabled=False)
    problem, answer = open_problem(page, server)
    give(answer, "0.9")
    expect(problem).to_contain_text("the reverse of what was asked")
    problem.get_by_role("button", name="Show solution").click()
    expect(problem).to_contain_text("The answer is 0.0431")
    problem.get_by_role("button", name="Try new numbers").click()
    expect(answer).to_have_value("")


def test_typing_survives_a_failed_request_and_an_edit(page, server):
    problem, answer = open_problem(page, server)
    page.route("**/practice/screening", lambda route: route.abort(), times=1)
    give(answer, "0.9")
    expect(problem).to_contain_text("could not be reached")
    page.keyboard.press("Enter")
    expect(problem).to_contain_text("the reverse of what was asked")

    lesson = server.folder / "bayes.md"
    lesson.write_text(LESSON.replace("the reverse", "the opposite"), encoding="utf-8")
    expect(problem).to_contain_text("the opposite of what was asked")
    page.keyboard.type("5")
    lesson.write_text(LESSON.replace("0.001,", "0.003,"), encoding="utf-8")
    expect(problem).to_contain_text("just been edited")
    expect(problem).to_contain_text("0.3%")
    expect(answer).to_have_value("0.95")
    expect(answer).to_be_focused()


def test_a_student_s_trouble_reaches_the_instructor(new_page, server):
    student = new_page(width=390)
    problem, answer = open_problem(student, server, "/practice/screening?variant=0")
    give(answer, "90%")
    expect(problem).to_contain_text("Not quite")
    student.get_by_role("link", name="Report an error").click()
    student.get_by_label("What looks wrong?").fill("The <b>false positive</b> rate is missing.")
    assert_accessible(student)
    student.get_by_role("button", name="Send").click()
    expect(student.locator("h1")).to_have_text("Thank you")

    instructor = new_page(width=320, color_scheme="dark")
    token = re.search(r"token=([\w-]+)", server.run("login"))[1]
    instructor.request.post(f"{server.url}/instructor/login", form={"token": token})
    instructor.goto(f"{server.url}/instructor/class")
    expect(instructor.locator("#mistakes")).to_contain_text("1 of 1 student made it")
    expect(instructor.locator("#notes")).to_contain_text("<b>false positive</b>")
    assert_accessible(instructor)
    instructor.get_by_role("button", name="Mark as dealt with").click()
    expect(instructor.locator("#notes")).to_contain_text("Every note has been dealt with")


WITH_CHARTS = r"""
:::: {.problem #area title="Under a ramp"}
```values
n = choice(4, 8)
```
Q: What is the area under this curve when its slope is \val{n}?

```chart
title: Ramp
slope = 2 from 0 to 10 step 1 "Slope"
x from 0 to 1
curve: slope * x
says: slope = \val{slope}
```
A: n / 2
Step: Compare these bars.

::: {.explorer name=binomial n=\val{n}}
:::
::::
"""


@pytest.mark.parametrize("path", ["/lectures/charts", "/practice/area?variant=0"])
def test_charts_inside_a_problem_work_through_every_swap(page, serve, write_course, path):
    page.goto(serve(write_course({"charts.md": WITH_CHARTS})).url + path)
    problem = page.locator("#sg-problem-area")
    ramp, bars = (problem.locator(f"[data-explorer={name}]") for name in ("ramp", "binomial"))
    slider, sentence = ramp.get_by_role("slider"), ramp.locator(".explorer-sentence")
    expect(ramp.locator(".scatterlayer path").first).to_be_attached()
    slider.press("ArrowRight")
    expect(sentence).to_contain_text("slope = 3")
    ramp.locator("input[name=slope]:not([type=range])").press("Enter")

    problem.get_by_role("button", name="Hint").click()
    expect(bars.locator("input[name=n]:not([type=range])")).to_have_value("4")
    expect(problem.locator(".notice")).to_have_count(0)
    expect(slider).to_have_value("3")
    slider.press("ArrowRight")
    expect(sentence).to_contain_text("slope = 4")
    assert_accessible(page)

    give(problem.get_by_label("Your answer"), "2")
    problem.get_by_text("Worked solution").click()
    expect(bars.locator(".barlayer path").first).to_be_attached()
    problem.get_by_role("button", name="Try new numbers").click()
    problem.get_by_role("button", name="Hint").click()
    expect(bars.locator("input[name=n]:not([type=range])")).to_have_value("8")
