"""What an instructor does in the editor."""

from playwright.sync_api import expect

from studyguide.authoring.login import issue_link
from studyguide.store.database import open_database
from studyguide.web.site import wall_clock

TEXT = "## Diagnostics\n\nFirst.\n\n## Two\n\nSecond.\n"


def log_in(page, server):
    database = open_database(None, server.data / "course", "course")
    link = f"{server.url}/instructor/login?token={issue_link(database, wall_clock())}"
    database.close()
    page.goto(link, wait_until="commit")
    page.wait_for_url("**/instructor")
    return page


def edit(page, server, line=3):
    page.goto(f"{server.url}/instructor/edit/a.md?line={line}")
    page.locator(".preview .card").first.wait_for(state="attached")
    return page.get_by_role("textbox", name="Source")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def saved(page, server, path="a.md"):
    expect(page.locator("#sg-status")).to_have_text("Saved")
    return (server.folder / path).read_text()
