"""A student's first sitting with the bundled course, from the home page to a corrected lecture."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from studyguide.settings import BUNDLED_COURSE
from tests.browser.drilling import Table
from tests.browser.exploring import box, shape, slider
from tests.browser.hands import Finger, Keyboard


@pytest.mark.parametrize("way", [Finger, Keyboard])
def test_the_whole_journey(serve, new_page, tmp_path, way):
    server = serve(shutil.copytree(BUNDLED_COURSE, tmp_path / "course"))
    hand = way(new_page)
    hand.page.goto(server.url)
    read_a_lecture(hand)
    drag_a_slider(hand)
    practise_flashcards(hand)
    server.kill()
    server.start()
    find_the_score(hand)
    see_no_score(way(new_page), server.url)
    look_up_a_term(hand)
    see_an_edit(hand, server.folder / "05-binomial.md")


def read_a_lecture(hand):
    page = hand.page
    hand.press(page.locator(".syllabus a[href='/lectures/binomial']"))
    page.wait_for_url("**/lectures/binomial")
    expect(page.locator("#pmf .katex-display").first).to_be_visible()
    hand.follow_menu("The shape of a count")
    expect(page.locator("#shape > header")).to_be_in_viewport()


def drag_a_slider(hand):
    card = hand.page.locator("#shape .explorer").first
    expect(card.locator(".bars .point")).to_have_count(9)
    before = shape(hand.page)
    hand.slide_to_end(slider(card, "n"))
    most = slider(card, "n").get_attribute("max")
    expect(box(card, "n")).to_have_value(most)
    expect(card.locator(".explorer-sentence")).to_contain_text(f"{int(most) * 3 // 10}")
    assert shape(hand.page) != before


def practise_flashcards(hand):
    page, table = hand.page, Table(hand.page)
    hand.press(page.get_by_role("link", name=re.compile(r"^\d+ flashcards$")))
    hand.press(page.get_by_role("button", name="Start"))
    page.wait_for_url("**/rounds/*")
    hand.grade(known=True)
    hand.grade(known=False)
    table.expect(re.compile("3 of"), right=1, wrong=1)
    third = table.question.text_content()
    hand.grade(known=False)
    table.expect(re.compile("4 of"), right=1, wrong=2)
    hand.press(page.get_by_role("button", name="Undo"))
    table.expect(re.compile("3 of"), right=1, wrong=1)
    expect(table.question).to_have_text(third)
    hand.grade(known=True)
    table.expect(re.compile("4 of"), right=2, wrong=1)


def find_the_score(hand):
    hand.page.reload()
    Table(hand.page).expect(re.compile("4 of"), right=2, wrong=1)
    hand.follow_menu("Flashcards")
    expect(hand.page.locator(".latest .tally b")).to_have_text(["2", "1"])
    assert Table(hand.page).saved() == 3


def see_no_score(stranger, url):
    stranger.page.goto(f"{url}/flashcards")
    expect(stranger.page.get_by_role("button", name="Start")).to_be_visible()
    expect(stranger.page.locator(".tally")).to_have_count(0)
    assert Table(stranger.page).saved() == 0
    stranger.page.close()


def look_up_a_term(hand):
    page = hand.page
    hand.follow_menu("Glossary")
    page.wait_for_url("**/glossary")
    hand.reach(page.get_by_label("Filter the terms"))
    page.keyboard.type("binomial coeff")
    expect(page.locator("dt:visible")).to_have_text(["Binomial coefficient"])
    hand.press(page.locator("dd > a:visible"))
    page.wait_for_url("**/lectures/binomial#coefficient")


def see_an_edit(hand, file):
    heading = hand.page.locator("#coefficient > header")
    expect(heading).to_be_in_viewport()
    text = file.read_text(encoding="utf-8")
    file.write_text(text.replace("Counting the ways", "Counting the orders"), encoding="utf-8")
    expect(heading).to_contain_text("Counting the orders")
    expect(heading).to_be_in_viewport()
