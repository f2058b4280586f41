"""The kinds of part that have controls of their own, by touch on a phone and by keyboard."""

import pytest
from playwright.sync_api import expect

from tests.browser.audit import assert_accessible
from tests.kinds import KINDS


@pytest.fixture
def phone(serve, write_course, new_page):
    page = new_page(390, has_touch=True)
    page.goto(f"{serve(write_course({'kinds.md': KINDS})).url}/lectures/kinds")
    return page


def check(problem, verdicts):
    problem.get_by_role("button", name="Check").first.tap()
    marked = problem.locator("[data-verdict]")
    expect(marked).to_have_count(len(verdicts))
    for at, verdict in enumerate(verdicts):
        expect(marked.nth(at)).to_have_attribute("data-verdict", verdict)


def test_by_touch(phone):
    formula = phone.locator("#sg-problem-spread")
    for key in ("N", "μ", "("):
        formula.get_by_role("button", name=key, exact=True).tap()
    phone.keyboard.type("1-mu)")
    expect(formula.locator(".problem-reading .katex")).to_be_visible()
    check(formula, ["correct"])

    order = phone.locator("#sg-problem-steps")
    for line in ("Write the", "Assume", "Set them", "Assume", "Divide by"):
        order.get_by_text(line).tap()
    check(order, ["correct"])

    task = phone.locator("#sg-problem-prior")
    expect(task.get_by_role("slider")).to_have_count(2)
    task.get_by_role("slider").first.press("ArrowRight")
    check(task, ["wrong"])
    for name, value in (("a", "6"), ("b", "14")):
        task.locator(f"form input[name={name}]").fill(value)
        expect(task.locator(f"[name=answer-{name}]")).to_have_value(value)
    check(task, ["correct"])

    own = phone.locator("#sg-problem-why")
    own.get_by_role("button", name="Compare with the solution").tap()
    own.get_by_role("button", name="Partly").tap()
    expect(own).to_contain_text("You marked this partly right")
    assert_accessible(phone)


def test_by_keyboard(phone):
    problem = phone.locator("#sg-problem-update")
    for label, text in (("Your answer to (a)", "5"), ("Your answer to (b)", "1/3")):
        problem.get_by_label(label).fill(text)
    for number, text in enumerate(("0.153", "0.54", "10"), 1):
        problem.get_by_label(f"Blank {number}").fill(text)
    phone.keyboard.press("Enter")
    expect(problem).to_contain_text("5 of 5 marks")
    problem.get_by_role("button", name="Try new numbers").press("Enter")
    expect(problem.get_by_label("Blank 1")).to_have_value("")

    working = phone.locator("#sg-problem-mle")
    working.get_by_label("Your working").fill("m(1-mu) = (N-m)mu\nmu = N/m")
    expect(working.locator(".problem-reading .katex")).to_have_count(2)
    working.get_by_role("button", name="Check").first.press("Enter")
    expect(working).to_contain_text("Line 2 is the first that does not hold")
    assert_accessible(phone)


FIXED = """## Fixed

::: {.problem #answers}
Q: Find the peak.
Sliders: likelihood answers=1000 mu=0.9 free=mu
Goal: mu == mle -> Not yet.
A: mu=0.25
:::

::: {.problem #threshold}
Q: Make class 1 rare.
Sliders: classifier threshold=1 prior=0.5 free=prior
Goal: prior < 0.2 -> Not yet.
A: prior=0.1
:::
"""


def test_a_slider_task_keeps_its_fixed_settings(serve, write_course, new_page):
    page = new_page(390, has_touch=True)
    page.goto(f"{serve(write_course({'fixed.md': FIXED})).url}/lectures/fixed")
    expect(page.locator("#sg-problem-answers .explorer-answers")).to_be_hidden()
    task = page.locator("#sg-problem-threshold")
    task.scroll_into_view_if_needed()
    expect(task.locator(".explorer-panel .main-svg").first).to_be_visible()
    task.locator(".explorer-panel").first.tap(position={"x": 250, "y": 100})
    expect(task.locator("form input[name=threshold]")).to_have_value("1")


def test_two_blanks_with_the_same_query_are_told_apart(phone):
    problem = phone.locator("#sg-problem-update")
    for number in (1, 2):
        problem.get_by_label(f"Blank {number}").fill("half or so")
    phone.keyboard.press("Enter")
    expect(problem).to_contain_text("Blank 1:")
    expect(problem).to_contain_text("Blank 2:")
