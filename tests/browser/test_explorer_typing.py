"""What a student types into an explorer is read as meant, and is never changed or thrown away."""

import pytest
from playwright.sync_api import expect

from tests.browser.audit import assert_accessible
from tests.browser.exploring import (
    box,
    drag,
    expect_boxes,
    expect_sentence,
    open_explorer,
    question,
    slider,
    type_value,
)


@pytest.fixture
def explore(page, bundled_server):
    return lambda name: open_explorer(page, f"{bundled_server.url}/explore/{name}")


def expect_facts(page, words):
    expect(page.locator(".explorer-facts")).to_contain_text(words)


def test_numbers_are_read_as_meant_and_left_as_typed(explore):
    page = explore("diagnostic?prevalence=0.5")
    for keys, value in [
        ("1 in 100,000", "0.00001"),
        ("57%", "0.57"),
        ("1/100,000", "0.00001"),
        ("0,5", "0.5"),
    ]:
        box(page, "prevalence").select_text()
        page.keyboard.type(keys)
        expect(slider(page, "prevalence")).to_have_attribute("aria-valuetext", value)
        page.keyboard.press("Tab")
        expect_boxes(page, prevalence=keys)
    page = explore("regularisation")
    type_value(page, "estimate", "−1.5")
    expect(slider(page, "estimate")).to_have_value("-1.5")


def test_an_unclear_entry_is_asked_about_until_it_is_settled(explore):
    page = explore("beta-posterior?a=2&b=2&n=10&m=2")
    type_value(page, "a", "1,500")
    expect(question(page, "a")).to_contain_text("thousands or decimals? The chart uses 2 for now.")
    page.keyboard.press("ArrowUp")
    slider(page, "m").press("ArrowRight")
    expect_sentence(page, "Beta(5, 9)")
    expect_boxes(page, a="1,500")
    assert_accessible(page)
    page.get_by_role("button", name="1500").click()
    expect_sentence(page, "Beta(1503, 9)")
    expect(question(page, "a")).to_be_empty()
    type_value(page, "a", "lots")
    expect(box(page, "a")).to_have_attribute("aria-invalid", "true")
    page.get_by_text("0 of 4").click()
    expect_boxes(page, a=4)
    expect(question(page, "a")).to_be_empty()


@pytest.mark.parametrize("how", ["typing", "keys"])
def test_a_range_typed_before_its_n_waits_for_it(explore, how):
    page = explore("binomial")
    type_value(page, "low", 10)
    type_value(page, "high", 12)
    expect(question(page, "high")).to_contain_text("at most Trials N, which is 8.")
    if how == "typing":
        type_value(page, "n", 20)
    else:
        for _ in range(12):
            slider(page, "n").press("ArrowRight")
    expect_facts(page, "P(10 ≤ m ≤ 12)")
    expect_boxes(page, n=20, low=10, high=12)
    expect(page.locator("[aria-invalid]")).to_have_count(0)


def test_a_typed_value_that_another_pushes_aside_is_kept_and_comes_back(explore):
    page = explore("beta-posterior?n=200")
    type_value(page, "m", 150)
    expect_sentence(page, "After 150 events")
    drag(page, "n", 1, 0.2)
    page.mouse.up()
    expect(question(page, "m")).to_contain_text("which is 40. The chart uses 40 for now.")
    expect_boxes(page, m=150)
    slider(page, "n").press("End")
    expect_sentence(page, "After 150 events in 200 trials")


def test_typing_200_by_way_of_2_leaves_m_alone(explore):
    page = explore("beta-posterior?n=150&m=100")
    box(page, "n").select_text()
    page.keyboard.type("2")
    expect_sentence(page, "After 2 events in 2 trials")
    page.keyboard.type("00")
    expect_sentence(page, "After 100 events in 200 trials")


def test_typing_goes_on_while_play_runs(explore):
    page = explore("coin-flips")
    page.get_by_role("button", name="Play").click()
    box(page, "mu").select_text()
    page.keyboard.type("0.75", delay=250)
    expect_sentence(page, "the true value is 0.75.")
    expect_boxes(page, mu="0.75")
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    type_value(page, "n", 77)
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    expect_sentence(page, "in 77 flips")


def test_arrows_and_buttons_step_from_what_was_just_typed(explore):
    page = explore("coin-flips")
    box(page, "n").fill("100/2")
    page.get_by_role("button", name="One more").click()
    expect_boxes(page, n=51)
    for name, text, key, stepped in [
        ("mu", "1/2", "ArrowUp", "0.51"),
        ("n", "500", "ArrowUp", "501"),
        ("seed", "7", "ArrowDown", "6"),
    ]:
        box(page, name).fill(text)
        page.keyboard.press(key)
        expect(box(page, name)).to_have_value(stepped)


def test_edited_counts_outlast_a_change_of_sorting(explore):
    page = explore("joint-table")
    page.get_by_role("radio", name="Group", exact=True).check()
    expect_boxes(page, panda_1=6, panda_2=1)
    box(page, "duck_1").fill("40")
    page.get_by_role("radio", name="Colour", exact=True).check()
    expect(page.locator(".joint p")).to_contain_text("p(Panda, Red) = 6 ÷ 50")
    box(page, "duck_1").press("ArrowUp")
    page.get_by_role("radio", name="Group", exact=True).check()
    expect_boxes(page, panda_1=6, panda_2=1, duck_1=41)


def test_a_presets_fraction_shows_as_one(explore):
    page = explore("diagnostic")
    page.get_by_text("1 in 96").click()
    expect_boxes(page, prevalence="1/96")
    expect(page.locator(".working")).to_contain_text("0.95 × 0.0104167 + 0.01 × 0.989583 =")


def test_text_typed_before_the_script_arrives_is_read(page, bundled_server):
    held = []
    page.route("**/site.js", lambda route: held.append(route))
    page.goto(f"{bundled_server.url}/explore/binomial", wait_until="commit")
    box(page, "n").fill("30")
    held[0].continue_()
    expect_sentence(page, "In 30 trials")
