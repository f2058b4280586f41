"""The home page offers the place where reading stopped, which only the device knows."""

import pytest
from playwright.sync_api import expect

from tests.browser.audit import assert_accessible
from tests.browser.lectures import FILLER, wait_for_text
from tests.browser.offline import eventually

ODDS = f"# Odds\n\n{FILLER}"


@pytest.fixture
def server(serve, write_course):
    return serve(write_course({"1-odds.md": ODDS, "2-bets.md": "# Bets\n\nShort."}))


@pytest.fixture
def url(server):
    return server.url


@pytest.fixture
def page(new_page, url):
    """A phone that has read as far as the fourth card."""
    page = new_page(390)
    page.goto(f"{url}/lectures/odds")
    page.evaluate("document.getElementById('card-3').scrollIntoView()")
    expect(page.get_by_role("progressbar")).not_to_have_attribute("value", "0")
    return page


def offer(page):
    return page.get_by_role("link", name="Continue reading")


def test_it_leads_back_to_the_card_and_then_on(page, url, new_page):
    assert 50 < int(page.get_by_role("progressbar").get_attribute("value")) < 80
    page.goto(f"{url}/lectures/odds")  # a glance at its top does not lose the place
    page.goto(url)
    expect(offer(page)).to_have_text("Continue reading · Odds Card 3")
    expect(page.get_by_text("Begin at the beginning")).to_have_count(0)
    expect(page.get_by_role("link", name="Read: Odds")).to_have_count(0)
    assert_accessible(page)
    stranger = new_page(390)
    stranger.goto(url)
    expect(offer(stranger)).to_have_count(0)
    syllabus = [tab.locator(".syllabus").bounding_box() for tab in (page, stranger)]
    assert syllabus[0] == syllabus[1]

    offer(page).click()
    expect(page.locator("#card-3 h2")).to_be_in_viewport()
    page.keyboard.press("End")
    expect(page.get_by_role("progressbar")).to_have_attribute("value", "100")
    page.go_back()
    expect(offer(page)).to_have_text("Continue reading · Next lecture Bets")
    offer(page).click()
    expect(page.locator("h1")).to_have_text("Bets")
    expect(page.get_by_role("progressbar")).to_have_count(0)


def test_today_does_not_send_a_reader_back_to_the_beginning(page, url, new_page):
    page.goto(f"{url}/today")
    expect(page.get_by_role("heading", level=2)).to_have_text("Carry on reading")
    assert_accessible(page)
    offer(page).click()
    expect(page.locator("#card-3 h2")).to_be_in_viewport()
    stranger = new_page(390)
    stranger.goto(f"{url}/today")
    expect(stranger.get_by_role("heading", level=2)).to_have_text("Begin at the beginning")


def test_it_follows_edits_and_goes_with_its_lecture(page, url, write_course):
    page.goto(url)
    write_course({"1-odds.md": ODDS.replace("Card 3", "Renamed")})
    wait_for_text(page, f"{url}/lectures/odds", "Renamed")
    page.reload()
    expect(offer(page)).to_have_text("Continue reading · Odds Renamed")
    expect(offer(page)).to_have_attribute("href", f"{url}/lectures/odds#renamed")

    folder = write_course({"course.toml": '[redirects]\nodds = "chances"\n'})
    (folder / "1-odds.md").rename(folder / "1-chances.md")
    wait_for_text(page, url, "/lectures/chances")
    page.reload()
    expect(offer(page)).to_have_attribute("href", f"{url}/lectures/chances#renamed")

    write_course({"1-chances.md": f"---\ndraft: true\n---\n{ODDS}"})
    wait_for_text(page, f"{url}/lectures/chances", "There is no lecture")
    page.reload()
    page.wait_for_function(
        "() => !JSON.stringify([localStorage, sessionStorage]).includes('/lectures/')"
    )
    expect(offer(page)).to_have_count(0)


def test_it_works_with_the_server_gone(page, url, server):
    eventually(page, lambda found: {"/offline", "/lectures/odds"} <= found.keys())
    page.wait_for_function("() => navigator.serviceWorker.controller?.state === 'activated'")
    server.kill()
    page.goto(url)
    expect(page.locator("html")).to_have_attribute("data-offline", "home")
    offer(page).click()
    expect(page.locator("#card-3 h2")).to_be_in_viewport()
