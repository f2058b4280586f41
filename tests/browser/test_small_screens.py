"""The states that only a student's own work reaches, on the narrowest phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.phones import assert_fit_for_a_phone
from tests.kinds import KINDS

FLASHCARDS = "\n::: flashcards\nQ: What is $p(A \\mid B, C, D, E, F, G, H)$?\nA: A share.\n:::\n"


@pytest.fixture
def url(serve, write_course):
    return serve(write_course({"kinds.md": KINDS + FLASHCARDS})).url


@pytest.fixture
def phone(new_page):
    return new_page(320, has_touch=True)


def test_problems_rounds_exams_and_progress_fit_with_large_text(phone, url):
    phone.goto(f"{url}/lectures/kinds")
    assert_fit_for_a_phone(phone)
    problem = phone.locator("#sg-problem-update")
    problem.get_by_role("textbox").first.fill("0,5%")
    problem.get_by_role("button", name="Check").first.tap()
    expect(problem.locator("[data-verdict]").first).to_have_attribute("data-verdict", "wrong")
    problem.get_by_role("button", name="Show solution").tap()
    expect(problem.get_by_role("button", name="Try new numbers")).to_be_visible()
    assert_fit_for_a_phone(phone)

    phone.goto(f"{url}/flashcards")
    phone.get_by_role("button", name="Start", exact=True).tap()
    expect(phone.locator(".question").first).to_be_visible()
    phone.wait_for_load_state()
    for key, shown in (("Space", "A share."), ("1", "Finished")):
        phone.keyboard.press(key)
        expect(phone.get_by_text(shown).first).to_be_visible()
        assert_fit_for_a_phone(phone)

    phone.goto(f"{url}/exams")
    phone.get_by_role("button", name="Start your own paper").tap()
    phone.wait_for_url("**/exams/*")
    assert_fit_for_a_phone(phone)
    phone.get_by_role("button", name="Hand in").tap()
    phone.get_by_role("button", name="Hand in as it is").tap()
    expect(phone.get_by_text("The answer is").first).to_be_attached()
    assert_fit_for_a_phone(phone)
    for path in ("/", "/exams", "/flashcards", "/practice", "/progress", "/report?lecture=kinds"):
        phone.goto(url + path)
        assert_fit_for_a_phone(phone)


@pytest.mark.parametrize("problem", ["all", "steps"])
def test_a_scroll_that_starts_on_a_choice_or_a_line_changes_nothing(phone, url, problem):
    phone.goto(f"{url}/lectures/kinds")
    form = phone.locator(f"#sg-problem-{problem}")
    touch = phone.context.new_cdp_session(phone)
    read = "form => [...new FormData(form)]"
    before = form.evaluate(read)
    for target in (form.locator(".problem-choice").first, form.locator("fieldset [name]").first):
        target.evaluate("element => element.scrollIntoView({block: 'center'})")
        box = target.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        for kind, rise in (("Start", 0), ("Move", 40), ("Move", 90), ("End", 90)):
            points = [] if kind == "End" else [{"x": x, "y": y - rise}]
            touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
        phone.wait_for_function(
            "([element, y]) => element.getBoundingClientRect().top < y - 30",
            arg=[target.element_handle(), box["y"]],
        )
    assert form.evaluate(read) == before
