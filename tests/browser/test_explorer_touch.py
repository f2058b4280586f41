"""A scroll never changes a value, and a tap or a sideways drag does."""

import pytest
from playwright.sync_api import expect

from tests.browser.exploring import PHONE, box, expect_boxes, open_explorer, slider, swipe

WATCH = """() => {
  window.changes = [];
  const note = ({ target, oldValue }) =>
    target.ariaValueText === oldValue || changes.push(target.ariaValueText);
  const options = { subtree: true, attributeFilter: ['aria-valuetext'], attributeOldValue: true };
  new MutationObserver((records) => records.forEach(note)).observe(document, options);
}"""
# Each is a finger's way from where it lands, and the steps that it takes between points.
SCROLLS = {
    "straight": ([(0, -120)], 6),
    "slow": ([(2, -40)], 20),
    "diagonal": ([(70, -100)], 8),
    "after a wobble": ([(8, 1), (14, -100)], 4),
    "too short to scroll": ([(0, -13)], 4),
}


@pytest.fixture
def phone(new_page, bundled_server):
    page = new_page(height=664, **PHONE)
    open_explorer(page, f"{bundled_server.url}/explore/density-area").evaluate(WATCH)
    return page


def place(locator, share):
    area = locator.bounding_box()
    return area["x"] + 14 + share * (area["width"] - 28), area["y"] + area["height"] / 2


@pytest.mark.parametrize("start", ["track", "thumb", "chart"])
def test_a_scroll_changes_nothing(phone, start):
    target = phone.locator(".explorer-panel") if start == "chart" else slider(phone, "low")
    for name, (way, steps) in SCROLLS.items():
        x, y = place(target, 0.4 if start == "thumb" else 0.15)
        points = [(x + across, y + down) for across, down in way]
        # The finger rests before it lifts, so that the page does not coast.
        swipe(phone, (x, y), *points, steps=steps, rest=150)
        assert phone.evaluate("changes") == [], name
        assert slider(phone, "low").input_value() == "0.4", name
        assert phone.evaluate("scrollY > 0") or name == "too short to scroll"
        phone.evaluate("scrollTo(0, 0)")


def test_a_tap_and_a_sideways_drag_set_a_value(phone):
    low = slider(phone, "low")
    assert low.bounding_box()["height"] >= 44
    phone.touchscreen.tap(*place(low, 0.43))  # the thumb's edge
    assert phone.evaluate("changes") == []
    phone.touchscreen.tap(*place(low, 0.1))
    expect_boxes(phone, low=0.1)
    # Taken by its edge, the thumb moves as far as the finger, which may then stray off the track.
    x, y = place(low, 0.33)
    swipe(phone, place(low, 0.13), place(low, 0.25), (x, y + 60))
    expect_boxes(phone, low=0.3)
    swipe(phone, place(low, 0.9), place(low, 0.5))
    expect_boxes(phone, low=0.5)
    expect(low).to_have_value("0.5")
    low.press("ArrowLeft")
    expect_boxes(phone, low=0.49)

    tick = phone.locator(".xtick", has_text="0.5").bounding_box()
    x, y = tick["x"] + tick["width"] / 2, tick["y"] - 60
    phone.touchscreen.tap(x, y)
    expect_boxes(phone, low=0.5)
    swipe(phone, (x + 60, y), (389, y))
    expect_boxes(phone, high=1)


def test_a_touch_that_halts_a_scroll_is_no_tap(phone):
    phone.evaluate("window.coasting = setInterval(() => dispatchEvent(new Event('scroll')), 5)")
    phone.wait_for_timeout(50)
    phone.touchscreen.tap(*place(slider(phone, "low"), 0.1))
    assert phone.evaluate("changes") == []


def test_a_drag_that_the_browser_takes_over_is_undone(phone):
    low = slider(phone, "low")
    swipe(phone, place(low, 0.4), place(low, 0.8), end="touchCancel")
    assert phone.evaluate("changes.length") > 1
    expect_boxes(phone, low=0.4, high=0.6)


def test_a_wheel_over_a_focused_control_scrolls(new_page, bundled_server):
    page = open_explorer(new_page(700, 600), f"{bundled_server.url}/explore/binomial")
    page.evaluate(WATCH)
    for control in (slider(page, "n"), box(page, "n")):
        control.focus()
        control.hover()
        before = page.evaluate("scrollY")
        page.mouse.wheel(0, 5)
        page.wait_for_function("(before) => scrollY > before", arg=before)
        # Firefox would step a slider that kept the focus.
        expect(slider(page, "n")).not_to_be_focused()
    assert page.evaluate("changes") == []


def test_a_box_brings_up_a_keyboard_that_can_type_all_that_it_reads(phone):
    for each in phone.locator("input[data-label]").all():
        assert each.evaluate("(box) => [box.type, box.inputMode]") == ["text", ""]
    box(phone, "low").fill("0,5%")
    expect(slider(phone, "low")).to_have_attribute("aria-valuetext", "0.005")
