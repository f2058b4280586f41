"""Two ways of working a page, neither of which has a mouse."""

from playwright.sync_api import expect

from tests.browser.exploring import swipe

KEY_TOWARDS = """(control) => {
  if (control === document.activeElement) return null;
  const place = document.activeElement.compareDocumentPosition(control);
  return place & Node.DOCUMENT_POSITION_PRECEDING ? "Shift+Tab" : "Tab";
}"""


class Finger:
    width = 390

    def __init__(self, new_page):
        self.page = new_page(width=self.width, has_touch=True, is_mobile=True)

    def reach(self, control):
        control.tap()

    def press(self, control):
        control.tap()

    def follow_menu(self, name):
        self.page.get_by_role("button", name="Menu", exact=True).tap()
        self.page.get_by_role("link", name=name, exact=True).first.tap()

    def slide_to_end(self, slider):
        slider.evaluate("(slider) => slider.scrollIntoView({block: 'center'})")
        area = slider.bounding_box()
        share = slider.evaluate("({value, min, max}) => (value - min) / (max - min)")
        left, y = area["x"], area["y"] + area["height"] / 2
        swipe(self.page, (left + 10 + share * (area["width"] - 20), y), (left + area["width"], y))

    def grade(self, known):
        self.page.get_by_role("button", name="Show answer").tap()
        self.page.get_by_role("button", name="Known" if known else "Missed").tap()


class Keyboard:
    width = 1280

    def __init__(self, new_page):
        self.page = new_page(width=self.width)

    def reach(self, control):
        self.page.wait_for_load_state()
        for _ in range(300):
            if (key := control.evaluate(KEY_TOWARDS)) is None:
                break
            self.page.keyboard.press(key)
        expect(control).to_be_focused()
        expect(control).to_be_in_viewport()

    def press(self, control):
        self.reach(control)
        self.page.keyboard.press("Enter")

    def follow_menu(self, name):
        self.press(self.page.get_by_role("link", name=name, exact=True).first)

    def slide_to_end(self, slider):
        self.reach(slider)
        self.page.keyboard.press("End")

    def grade(self, known):
        self.page.keyboard.press("Space")
        self.page.keyboard.press("3" if known else "1")
