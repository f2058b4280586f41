"""Upright or sideways, a phone shows the chart, its headline and the control in use together."""

import pytest

from studyguide.explorers.catalogue import BUILT_IN
from studyguide.settings import BUNDLED_COURSE
from tests.browser.exploring import PHONE, open_explorer, slider, swipe
from tests.study.exams.candidate import COURSE

WINDOWS = [(390, 844), (390, 664), (844, 390), (667, 375)]
LECTURES = [
    file.stem[3:]
    for file in sorted(BUNDLED_COURSE.glob("*.md"))
    if any(sign in file.read_text(encoding="utf-8") for sign in (".explorer", "```chart"))
]
HIDDEN = """(control) => {
  const root = control.closest('.explorer');
  const isHidden = (part) => {
    const { left, right, top, bottom, height } = part.getBoundingClientRect();
    if (left < 0 || top < -1 || right > innerWidth || bottom > innerHeight + 1) return true;
    const inset = Math.min(height / 4, 8);
    return [top + inset, bottom - inset].some((y) => {
      const found = document.elementFromPoint((left + right) / 2, y);
      return !part.contains(found);
    });
  };
  const chart = root.querySelector('.explorer-panels');
  const headline = chart.previousElementSibling;
  return Object.entries({
    chart: isHidden(chart) || chart.offsetHeight < 220 || chart.offsetWidth < 260,
    headline: isHidden(headline) || !/\\d|undefined/.test(headline.textContent)
      || headline.scrollHeight > headline.clientHeight + 1,
    control: isHidden(control),
  }).filter(([, hidden]) => hidden).map(([part]) =>
    `${root.dataset.explorer}: ${part}, using ${control.name || control.id || control.innerText}`);
}"""
# Reaches each control as a keyboard does, from above and from below. Rather than wait a frame for
# each of thousands, it runs what the page puts off until the next one.
WALK = """(hidden) => {
  const controls = [...document.querySelectorAll('.explorer-controls :is(input, button, a)')]
    .filter((control) => control.offsetWidth && !control.disabled);
  const [usual, putOff] = [requestAnimationFrame, []];
  window.requestAnimationFrame = (act) => putOff.push(act);
  const faults = [...controls, ...controls.toReversed()].flatMap((control) => {
    control.blur();
    control.focus();
    for (const act of putOff.splice(0)) act();
    return hidden(control);
  });
  window.requestAnimationFrame = usual;
  for (const act of putOff) usual(act);
  return controls.length ? faults : ['no controls'];
}"""
OVERFLOWING = """() => [...document.querySelectorAll('.explorer *:not(.explorer-data *)')]
  .filter((part) => !part.closest('.visually-hidden'))
  .filter((part) => part.getBoundingClientRect().right > 390 && part.checkVisibility())
  .map((part) => `${part.closest('.explorer').dataset.explorer}: ${part.outerHTML.slice(0, 80)}`)"""


@pytest.fixture
def phone(new_page):
    """Geometry needs no replies and no drawing, which would take most of the time."""
    page = new_page(service_workers="block", **PHONE)
    page.add_init_script("window.fetch = () => new Promise(() => {})")
    blank = "window.Plotly = { react() {} }"
    page.route(
        "**/plotly*", lambda route: route.fulfill(body=blank, content_type="text/javascript")
    )
    return page


def assert_in_sight(page, url):
    page.goto(url, wait_until="domcontentloaded")
    page.locator("[aria-valuetext], .joint input[aria-describedby]").first.wait_for(
        state="attached"
    )
    page.evaluate("document.querySelectorAll('details:has(.explorer)').forEach(d => d.open = true)")
    hidden = page.evaluate_handle(f"() => {HIDDEN}")
    for width, height in WINDOWS:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(WALK, hidden) == [], (url, width, height)
    page.set_viewport_size({"width": 390, "height": 664})
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert page.evaluate(OVERFLOWING) == [], url


def test_every_explorer_on_its_own_page(phone, bundled_server):
    phone.goto(f"{bundled_server.url}/explore")
    links = phone.locator("main a[href*='/explore/']").evaluate_all("all => all.map(a => a.href)")
    assert len(set(links)) > len(BUILT_IN) + 20
    for url in dict.fromkeys(links):
        assert_in_sight(phone, url)


@pytest.mark.parametrize("slug", LECTURES)
def test_every_explorer_in_a_lecture_and_in_its_problems(phone, bundled_server, slug):
    assert_in_sight(phone, f"{bundled_server.url}/lectures/{slug}")


def test_a_slider_task_in_practice_and_under_an_exams_bar(phone, serve, write_course):
    url = serve(write_course(COURSE)).url
    assert_in_sight(phone, f"{url}/practice/prior")
    phone.goto(f"{url}/exams")
    phone.get_by_role("button", name="Start Final").tap()
    phone.locator("#paper").wait_for()
    assert_in_sight(phone, phone.url)


def test_a_drag_brings_a_chart_that_is_half_off_the_screen_into_sight(new_page, bundled_server):
    page = new_page(**PHONE | {"width": 844, "height": 390})
    open_explorer(page, f"{bundled_server.url}/explore/binomial")
    trials = slider(page, "n")
    assert trials.evaluate(HIDDEN) != []
    area = trials.bounding_box()
    y = area["y"] + area["height"] / 2
    swipe(page, (area["x"] + 50, y), (area["x"] + area["width"], y))
    assert trials.input_value() == "50"
    assert trials.evaluate(HIDDEN) == []


def test_a_long_sentence_leaves_room_for_the_chart(new_page, serve, write_course):
    chart = f"name: wordy\na = 1 from 0 to 2\nx from 0 to 1\ncurve: a * x\nsays: {'Word. ' * 200}"
    server = serve(write_course({"a.md": f"# A\n\n## B\n\n```chart\n{chart}\n```\n"}))
    page = open_explorer(new_page(height=664, **PHONE), f"{server.url}/explore/wordy")
    assert page.locator(".explorer-stage").bounding_box()["height"] <= 664 / 2
    assert page.locator(".explorer-panels").bounding_box()["height"] >= 664 / 4
