from urllib.parse import urljoin

from playwright.sync_api import expect


class Table:
    """A round of flashcards in a browser tab."""

    def __init__(self, page):
        self.page = page
        self.question = page.locator(".question")
        self.answer = page.locator(".answer")

    def start(self, button="Start"):
        self.page.get_by_role("button", name=button).click()
        self.page.wait_for_url("**/rounds/*")
        return self

    def grade(self, *keys):
        for key in keys:
            expect(self.question).to_be_visible()
            self.page.keyboard.press("Space")
            self.page.keyboard.press(key)

    def expect(self, position, right, wrong):
        expect(self.page.locator(".position")).to_have_text(position, timeout=15_000)
        expect(self.page.locator(".tally b")).to_have_text([str(right), str(wrong)])

    def saved(self):
        export = self.page.request.get(urljoin(self.page.url, "/progress/export"))
        return len(export.json()["reviews"])
