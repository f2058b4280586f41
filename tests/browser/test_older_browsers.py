"""What older iPhones lack, taken away from Chromium. tests/other_browsers has real WebKit."""

from playwright.sync_api import expect


def test_a_tap_outside_closes_the_menu_though_the_browser_would_not(new_page, bundled_server):
    page = new_page(390)
    page.goto(f"{bundled_server.url}/explore")
    drawer = page.locator(".drawer")
    page.get_by_role("button", name="Menu", exact=True).click()
    # The browser's own dismissal ignores an event that a script made.
    drawer.dispatch_event("pointerdown")
    expect(drawer).to_be_visible()
    page.locator("h1").dispatch_event("pointerdown")
    expect(drawer).to_be_hidden()


def test_a_tap_that_makes_no_click_closes_a_definition(new_page, bundled_server):
    page = new_page(390, has_touch=True)
    page.goto(f"{bundled_server.url}/lectures/bayes-theorem")
    page.locator("a.term").first.tap()
    expect(page.locator(".definition:visible")).to_have_count(1)
    page.locator("h1").dispatch_event("pointerup")
    expect(page.locator(".definition:visible")).to_have_count(0)
