"""Working an explorer as a student would."""

from itertools import pairwise

from playwright.sync_api import expect

PHONE = {"width": 390, "has_touch": True, "is_mobile": True}
SHAPE = """() => [...document.querySelectorAll('path.js-line, .bars path')]
  .map((path) => path.getAttribute('d')).join('')"""


def open_explorer(page, url):
    page.goto(url)
    page.locator(".explorer-plot svg").first.wait_for()
    return page


def slider(page, name):
    return page.locator(f"input[type=range][data-param={name}]")


def box(page, name):
    return page.locator(f"input[data-label][name={name}]")


def type_value(page, name, value):
    box(page, name).fill(str(value))
    box(page, name).press("Enter")


def question(page, name):
    return page.locator(f"[data-question={name}]")


def expect_boxes(page, **texts):
    for name, text in texts.items():
        expect(box(page, name)).to_have_value(str(text))


def expect_sentence(page, words):
    expect(page.locator(".explorer-sentence")).to_contain_text(words)


def shape(page):
    expect(page.locator(".explorer.waiting, input[aria-busy]")).to_have_count(0)
    page.evaluate("() => new Promise(requestAnimationFrame)")
    return page.evaluate(SHAPE)


def drag(page, name, *shares):
    """Presses at the first share of the slider's length and moves through the rest, still held."""
    area = slider(page, name).bounding_box()
    first, *rest = (area["x"] + 10 + share * (area["width"] - 20) for share in shares)
    y = area["y"] + area["height"] / 2
    page.mouse.move(first, y)
    page.mouse.down()
    for x in rest:
        page.mouse.move(x, y, steps=8)


def swipe(page, *points, steps=8, rest=0, end="touchEnd"):
    """Moves a finger through the points, in `steps` between each and the next."""
    session = page.context.new_cdp_session(page)

    def touch(kind, *places):
        touches = [{"x": x, "y": y} for x, y in places]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    touch("touchStart", points[0])
    for start, stop in pairwise(points):
        for step in range(1, steps + 1):
            place = [a + (b - a) * step / steps for a, b in zip(start, stop, strict=True)]
            touch("touchMove", place)
    page.wait_for_timeout(rest)
    touch(end)
