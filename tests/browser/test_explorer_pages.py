"""Explorers on a desktop, on a phone, inside a lesson and without JavaScript."""

import re

import pytest
from playwright.sync_api import expect

from studyguide.explorers.catalogue import BUILT_IN
from tests.browser.audit import assert_accessible
from tests.browser.exploring import (
    PHONE,
    box,
    expect_sentence,
    open_explorer,
    shape,
    slider,
    swipe,
    type_value,
)

PROSE = "A paragraph that takes up room.\n\n" * 80
LESSON = f"""# Counting

## Start

{PROSE}
## Four people

::: {{.explorer name=binomial n=4 mu=0.2}}
:::

<details><summary>More</summary>

::: {{.explorer name=binomial n=6}}
:::

</details>
"""
PICTURE = """() => [...document.querySelectorAll('.explorer-panels :is(.trace path, text, span)')]
  .map((part) => ['d', 'transform'].map((name) => part.getAttribute(name))
    + part.textContent + part.style.translate + part.style.stroke)"""
MORPH = """async (url) => {
  const [text] = (await (await fetch(url)).text()).match(/<main.*<\\/main>/s);
  await htmx.swap({text, target: document.querySelector('main'), swap: 'outerMorph'});
  document.dispatchEvent(new Event('contentchange'));
}"""
BOTH_IN_SIGHT = """(slider) => {
  const chart = document.querySelector('.explorer-panels').getBoundingClientRect();
  const {x, y, width, height} = slider.getBoundingClientRect();
  return chart.top >= document.querySelector('.bar').offsetHeight - 1
    && document.elementFromPoint(x + width / 2, y + height / 2) === slider;
}"""


@pytest.mark.parametrize("name", BUILT_IN)
def test_each_explorer_fits_a_desktop_and_a_phone(page, bundled_server, name):
    page.set_viewport_size({"width": 1280, "height": 720})
    open_explorer(page, f"{bundled_server.url}/explore/{name}")
    sliders = page.locator("input[type=range]").all()
    for area in (each.bounding_box() for each in sliders):
        assert area["width"] >= 400
        assert area["y"] + area["height"] <= 720
    assert_accessible(page)
    page.emulate_media(color_scheme="dark")
    page.set_viewport_size({"width": 390, "height": 664})
    for each in [*sliders, *reversed(sliders)]:
        each.focus()
        assert each.evaluate(BOTH_IN_SIGHT)
    page.set_viewport_size({"width": 320, "height": 664})
    page.evaluate("scrollTo(0, 0)")
    assert_accessible(page)


@pytest.mark.parametrize("name", [name for name in BUILT_IN if name != "joint-table"])
def test_a_chart_reached_by_keys_is_the_one_that_its_address_draws(page, bundled_server, name):
    open_explorer(page, f"{bundled_server.url}/explore/{name}")
    for each in page.locator("input[type=range]").all():
        each.press("ArrowRight")
        shape(page)
    moved = each.get_attribute("data-param"), each.get_attribute("aria-valuetext")
    expect(page).to_have_url(re.compile("[?&]{}={}(&|$)".format(*moved)))
    reached = page.evaluate(PICTURE)
    assert open_explorer(page, page.url).evaluate(PICTURE) == reached


def test_nothing_moves_when_the_script_and_the_chart_arrive(page, bundled_server):
    open_explorer(page, f"{bundled_server.url}/explore/diagnostic")
    assert page.evaluate(
        """() => { const shifts = new PerformanceObserver(() => {});
          shifts.observe({type: 'layout-shift', buffered: true});
          return shifts.takeRecords().reduce((sum, shift) => sum + shift.value, 0); }"""
    ) == pytest.approx(0, abs=0.001)


def test_the_chart_takes_the_themes_colours(page, bundled_server):
    open_explorer(page, f"{bundled_server.url}/explore/binomial")
    bar = page.locator(".bars path").last
    light = bar.evaluate("(bar) => bar.style.fill")
    page.emulate_media(color_scheme="dark")
    expect(bar).not_to_have_css("fill", light)


def test_a_finger_reads_a_bar_moves_a_slider_and_can_still_scroll(new_page, bundled_server):
    page = open_explorer(new_page(**PHONE), f"{bundled_server.url}/explore/binomial")
    bar = page.locator(".bars").last.locator("path").nth(1).bounding_box()
    middle = (bar["x"] + bar["width"] / 2, bar["y"] + bar["height"] / 2)
    page.touchscreen.tap(*middle)
    expect(page.locator(".hovertext")).to_have_text("P(m = 2) = 0.296475")
    track = slider(page, "mu").bounding_box()
    y = track["y"] + track["height"] / 2
    swipe(page, (track["x"] + 0.3 * track["width"], y), (track["x"] + track["width"], y))
    expect_sentence(page, "μ = 1,")
    swipe(page, middle, (middle[0], middle[1] - 150))
    page.wait_for_function("() => scrollY > 50")


def test_answers_toggle_and_the_marker_drags_on_the_chart(page, bundled_server):
    open_explorer(page, f"{bundled_server.url}/explore/likelihood?mu=0.1")
    page.get_by_role("button", name="Answer 1 is yes").click()
    page.get_by_role("button", name="Add one").click()
    expect_sentence(page, "With 2 of 5 answers")
    expect(page).to_have_url(re.compile("answers=10100"))
    tick = page.locator(".xtick", has_text="0.5").first.bounding_box()
    page.mouse.click(tick["x"] + tick["width"] / 2, tick["y"] - 50)
    expect(box(page, "mu")).to_have_value("0.5")


def test_the_joint_table_is_edited_and_picked(page, bundled_server):
    open_explorer(page, f"{bundled_server.url}/explore/joint-table")
    page.get_by_role("radio", name="Group", exact=True).check()
    page.get_by_role("radio", name="Duck, Group 2").check()
    page.get_by_role("radio", name="Its row").check()
    expect(page.locator(".joint p")).to_have_text("p(Group 2 | Duck) = 3 ÷ 9 = 0.3333")
    expect(page.locator("td[data-lit=denominator]")).to_have_count(2)
    type_value(page, "panda_2", 3)
    expect_sentence(page, "are independent")


@pytest.mark.parametrize("width", [390, 1280])
def test_the_joint_table_labels_only_tiles_with_room(new_page, bundled_server, width):
    url = f"{bundled_server.url}/explore/joint-table?panda_1=1&duck_1=1&panda_2=3&duck_2=995"
    page = open_explorer(new_page(width=width), url)
    expect(page.locator(".explorer-labels span")).to_have_text(["Duck 0.995"])


@pytest.mark.parametrize(("tick", "bounds"), [("0.8", ("0.5", "0.8")), ("0.2", ("0.2", "0.5"))])
def test_a_single_point_is_dragged_open_either_way(page, bundled_server, tick, bounds):
    open_explorer(page, f"{bundled_server.url}/explore/density-area?low=0.5&high=0.5")
    areas = {at: page.locator(".xtick", has_text=at).bounding_box() for at in ("0.4", "0.6", tick)}
    x = {at: area["x"] + area["width"] / 2 for at, area in areas.items()}
    y = areas[tick]["y"] - 30
    page.mouse.move((x["0.4"] + x["0.6"]) / 2 + 8, y)
    page.mouse.down()
    page.mouse.move(x[tick], y, steps=6)
    page.mouse.up()
    expect_sentence(page, "between {} and {} with".format(*bounds))


def test_one_more_goes_past_the_sliders_end_as_far_as_the_limit(page, bundled_server):
    open_explorer(page, f"{bundled_server.url}/explore/priors")
    one_more = page.get_by_role("button", name="One more")
    page.get_by_text("1,000 of 5,000").click()
    one_more.dblclick()
    expect(box(page, "n")).to_have_value("5002")
    open_explorer(page, f"{bundled_server.url}/explore/coin-flips?n=1999")
    one_more.click()
    expect_sentence(page, "in 2,000 flips")
    expect(one_more).to_be_disabled()


def test_a_morph_leaves_the_same_chart_alone_and_sets_up_another(page, bundled_server):
    open_explorer(page, f"{bundled_server.url}/explore/binomial")
    type_value(page, "mu", "1 in 4")
    expect_sentence(page, "In 8 trials with μ = 0.25")
    page.evaluate(MORPH, "/explore/binomial")
    expect(box(page, "mu")).to_have_value("1 in 4")
    expect(page.locator(".bars path")).to_have_count(9)
    page.evaluate(MORPH, "/explore/binomial?n=4")
    expect(page.locator(".bars path")).to_have_count(5)
    slider(page, "n").press("ArrowRight")
    expect_sentence(page, "In 5 trials with μ = 0.3")


def test_flips_arrive_one_at_a_time_or_steadily(page, bundled_server):
    open_explorer(page, f"{bundled_server.url}/explore/coin-flips?n=197")
    page.get_by_role("button", name="One more").click()
    expect_sentence(page, "in 198 flips")
    page.get_by_role("button", name="Play").click()
    expect_sentence(page, "in 200 flips")
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    page.get_by_role("button", name="New flips").click()
    expect(page).to_have_url(re.compile("seed=2"))


def test_a_lesson_draws_charts_in_view_and_keeps_their_state(page, serve, write_course):
    url = f"{serve(write_course({'counting.md': LESSON})).url}/lectures/counting"
    page.goto(f"{url}#start")
    page.wait_for_function("() => document.querySelector('[aria-valuetext]')")
    assert page.evaluate("typeof Plotly") == "undefined"
    first, second = page.locator(".explorer").all()
    type_value(first, "n", 9)
    expect(first.locator(".bars path")).to_have_count(10)
    expect(second.locator("svg")).to_have_count(0)
    page.get_by_text("More", exact=True).click()
    expect(second.locator(".bars path")).to_have_count(7)
    expect(page).to_have_url(f"{url}?binomial.n=9#start")
    page.reload()
    expect_sentence(first, "In 9 trials with μ = 0.2")
    page.evaluate("location.hash = 'four-people'")
    type_value(first, "n", 12)
    expect(page).to_have_url(f"{url}?binomial.n=12#four-people")
    page.go_back()
    expect_sentence(first, "In 9 trials")
    first.get_by_role("button", name="Reset").click()
    expect(page).to_have_url(f"{url}#start")


def test_without_javascript_the_form_still_answers(new_page, bundled_server):
    page = new_page(java_script_enabled=False)
    page.goto(f"{bundled_server.url}/explore/diagnostic")
    box(page, "prevalence").fill("1 in 100")
    page.get_by_role("button", name="Update").click()
    expect_sentence(page, "49%")
    expect(box(page, "prevalence")).to_have_value("1 in 100")
    page.get_by_role("link", name="1 in 10", exact=True).click()
    expect_sentence(page, "91.3%")
