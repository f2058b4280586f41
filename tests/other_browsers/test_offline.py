"""The service worker in Firefox and WebKit, with the server really stopped."""

import pytest

from tests.browser.offline import COURSE
from tests.other_browsers.drivers import Tab, firefox, webkit
from tests.other_browsers.test_journeys import pytestmark as journeys_marks

pytestmark = journeys_marks

IS_SAVED = "return caches.match(arguments[0]).then(Boolean)"
IS_READY = """return navigator.locks.query().then(({ held }) =>
  !held.length && navigator.serviceWorker.controller?.state === "activated")"""


@pytest.mark.parametrize("start_browser", [firefox, webkit])
def test_a_day_without_a_signal(serve, write_course, start_browser):
    server = serve(write_course(COURSE))
    with start_browser() as driver:
        tab = Tab(driver, server.url)
        for path in ("/lectures/odds", "/lectures/priors"):
            tab.open(path)
            tab.until(lambda path=path: tab.run(IS_SAVED, path) and tab.run(IS_READY))
        tab.until(lambda: tab.run(IS_SAVED, "/flashcards/deck"))
        tab.open("/join")
        server.stop()
        tab.find("#code").send_keys("abcd")
        tab.click("button", "Use the code")
        tab.find("[role=alert]", "needs a connection")

        tab.open("/lectures/odds")
        tab.centred("form.explorer")
        tab.find(".main-svg")
        assert tab.run("return document.images[0].decode().then(() => true)")
        tab.open("/glossary")
        tab.find("main", "A prior on a prior.")
        tab.open("/flashcards")
        tab.click("button[value=shuffle]")
        tab.click("button", "Show answer")
        tab.click("button", "Known")
        tab.open("/lectures/loss")
        tab.find("h1", "needs a connection")

        (server.folder / "2-priors.md").unlink()
        server.start()
        tab.find("h1", "Loss")
        tab.until(lambda: not tab.run(IS_SAVED, "/lectures/priors"))
        tab.until(lambda: tab.open("/progress/data") or tab.shown("main", "1 flashcard grade"))
        tab.click("summary", "Delete my data")
        tab.click("button", "Yes, delete everything")
        tab.find("main", "has been deleted")
        tab.until(lambda: tab.run("return caches.keys()") == [])
        assert tab.run("return localStorage.length") == 0
