"""Saving and reconnecting carry on by themselves once what stopped them has passed."""

import pytest
from playwright.sync_api import expect

from tests.browser.offline import COURSE, eventually, expect_heading, read
from tests.browser.offline_rounds.visiting import until

# Holds a page's or a worker's requests for one address, until `letGo` is called.
HOLD = """(path) => {
  const [real, held] = [fetch, new Promise((resolve) => { self.letGo = resolve })];
  self.fetch = async (address, options) => {
    if (address === path) {
      self.isHolding = true;
      await held;
    }
    return real(address, options);
  };
}"""


@pytest.fixture
def server(serve, write_course):
    return serve(write_course(COURSE))


def test_a_download_goes_on_through_an_edit(server, page):
    read(page, server.url, "loss")
    page.goto(server.url)
    worker = page.context.service_workers[0]
    worker.evaluate(HOLD, "/lectures/priors")
    page.get_by_role("button", name="Save the whole course").click()
    until(lambda: worker.evaluate("self.isHolding"))
    (server.folder / "3-loss.md").write_text("# Loss\n\n## Costs\n\nErrors have prices.\n")
    until(lambda: "prices" in page.request.get(f"{server.url}/lectures/loss").text())
    worker.evaluate("letGo()")
    expect(page.get_by_text("The whole course is saved")).to_be_visible()
    eventually(page, lambda found: "prices" in found["/lectures/loss"])


def test_an_author_who_has_logged_out_can_save_the_rest(server, page):
    page.goto(server.run("login"), wait_until="commit")
    page.wait_for_url("**/instructor")
    page.goto(server.url)
    page.get_by_role("button", name="Save the whole course").click()
    expect(page.locator("main")).to_contain_text("shown to you as their author")
    page.context.clear_cookies()
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_text("The whole course is saved")).to_be_visible()


def test_a_page_opens_by_itself_when_the_signal_returns_just_after_a_reload(server, page):
    read(page, server.url, "odds")
    page.context.set_offline(True)
    page.goto(f"{server.url}/practice")
    page.add_init_script(f"({HOLD})('/offline/index')")  # so that no probe fails first
    page.reload()
    expect_heading(page, "This page needs a connection")
    page.context.set_offline(False)
    page.evaluate("letGo()")
    expect(page.get_by_role("heading", level=1)).to_have_text("Practice", timeout=30_000)
