"""Taking progress to another device, and out of the site and back."""

import pytest
from playwright.sync_api import expect

from tests.browser.audit import assert_accessible
from tests.study.driver import lecture


@pytest.fixture
def server(serve, write_course):
    return serve(write_course({"odds.md": lecture("odds", range(4))}))


def grade(page, server, count):
    page.goto(f"{server.url}/flashcards")
    page.get_by_role("button", name="Start").first.click()
    page.wait_for_url("**/rounds/*")
    for _ in range(count):
        expect(page.locator(".question")).to_be_visible()
        with page.expect_response("**/journal"):
            page.keyboard.press("Space")
            page.keyboard.press("3")


def press(page, name):
    page.get_by_text(name, exact=True).press("Enter")


def test_continuing_on_a_phone(server, new_page):
    laptop, phone = new_page(), new_page(width=320, color_scheme="dark")
    grade(laptop, server, 2)
    grade(phone, server, 1)
    laptop.goto(f"{server.url}/progress")
    laptop.get_by_role("link", name="Continue on another device").click()
    press(laptop, "Make a link")
    expect(laptop.get_by_role("img", name="QR code")).to_be_visible()
    press(laptop, "Copy the link")
    expect(laptop.locator("#copied")).to_have_text("Copied")
    assert_accessible(laptop)
    link = laptop.get_by_label("Link", exact=True).input_value()

    phone.goto(link)
    assert_accessible(phone)
    press(phone, "Join")
    for device in (phone, laptop):
        expect(device.locator("main")).to_contain_text("share 3 flashcard grades", timeout=30_000)
        assert_accessible(device)

    press(phone, "Disconnect this device")
    expect(phone.locator("main")).to_contain_text("This device is disconnected")
    phone.goto(link)
    expect(phone.get_by_role("heading", name="This link no longer works")).to_be_visible()
    assert_accessible(phone)


def test_export_delete_and_import(server, new_page, tmp_path):
    page = new_page(width=320)
    main = page.locator("main")
    grade(page, server, 2)
    page.goto(f"{server.url}/progress/data")
    with page.expect_download() as download:
        press(page, "Export my data")
    press(page, "Delete my data…")
    assert_accessible(page)
    press(page, "Yes, delete everything")
    expect(main).to_contain_text("Nothing is stored about you")

    (tmp_path / "essay.json").write_text("Not progress")
    page.get_by_label("Exported file").set_input_files(tmp_path / "essay.json")
    press(page, "Import")
    expect(main.get_by_role("alert")).to_contain_text("not a progress file")
    assert_accessible(page)

    page.get_by_label("Exported file").set_input_files(download.value.path())
    press(page, "Import")
    expect(main).to_contain_text("holds 2 flashcard grades")
