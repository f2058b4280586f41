"""Back and reload keep what the student had done, and count none of it again."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.lectures import FILLER, wait_for_text
from tests.conftest import QUIET_CHROMIUM
from tests.kinds import KINDS
from tests.problems import LESSON
from tests.servers import Server
from tests.spellings import PAIRS

FOLDS = """## Folds

::: solution
The first way.
:::

::: solution
The second way.
:::

::: flashcards
Q: What is asked?
A: What is recalled.
:::

"""
TERMS = "".join(f"{pair[0]}\n: One.\n\n" for pair in PAIRS)
COURSE = {
    "1-bayes.md": LESSON,
    "2-kinds.md": KINDS,
    "3-long.md": FOLDS + FILLER,
    "4-terms.md": f"## Terms\n\n::: glossary\n{TERMS}:::\n",
}


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    for name, text in COURSE.items():
        (folder / name).write_text(text, encoding="utf-8")
    server = Server(folder, tmp_path_factory.mktemp("data"), ())
    try:
        yield server.start().url
    finally:
        server.kill()


def returns(page):
    """Comes back to the page in each way in turn, and sees that nothing is submitted."""
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    page.reload()
    yield
    page.goto(page.locator(".brand").evaluate("link => link.href"))
    page.go_back()
    yield
    assert posts == []


def press(problem, name):
    with problem.page.expect_response(lambda reply: reply.request.method == "POST"):
        problem.get_by_role("button", name=name).first.click()
    expect(problem).not_to_have_class("htmx-request")


@pytest.mark.parametrize("path", ["/lectures/bayes", "/practice/screening"])
def test_a_problem_keeps_its_numbers_hints_verdict_and_answer(page, url, path):
    page.goto(url + path)
    problem = page.locator("#sg-problem-screening")
    for button in ("Hint", "Show solution", "Try new numbers", "Hint"):
        press(problem, button)
    problem.get_by_role("textbox").fill("0.987")
    press(problem, "Check")
    expect(problem).to_contain_text("Not quite")
    question = problem.locator(".problem-question").inner_text()
    problem.get_by_role("textbox").fill("1/")
    for _ in returns(page):
        expect(problem.get_by_role("textbox")).to_have_value("1/")
        expect(problem).to_contain_text("Not quite")
        expect(problem.locator(".problem-hints .problem-step")).to_have_count(1)
        assert problem.locator(".problem-question").inner_text() == question
    press(problem, "Check")
    expect(problem).to_contain_text("Not marked yet")

    other = page.context.new_page()
    other.goto(url + path)
    expect(other.locator("#sg-problem-screening").get_by_role("textbox")).to_have_value("")


def test_every_kind_of_answer_is_kept_before_it_is_checked(page, url):
    page.goto(f"{url}/lectures/kinds")
    page.locator("#sg-problem-all").get_by_role("checkbox").nth(1).check()
    page.locator("#sg-problem-steps").get_by_text("Set them").click()
    page.locator("#sg-problem-prior form input[name=a]").fill("6")
    expect(page.locator("#sg-problem-prior [name=answer-a]")).to_have_value("6")
    typed = page.locator(":is(input[type=text], textarea)[name^=answer]:not([data-parameter])")
    for number, box in enumerate(typed.all()):
        box.fill(f"{number}/7")
    read = "[...document.querySelectorAll('[name^=answer]')].map(b => [b.value, b.checked])"
    answers = page.evaluate(read)
    for _ in returns(page):
        expect(page.locator("#sg-problem-prior form input[name=a]")).to_have_value("6")
        assert page.evaluate(read) == answers
        expect(page.locator("[data-verdict]")).to_have_count(0)


def test_a_marked_problem_comes_back_without_the_server_or_after_an_edit(page, serve, write_course):
    url = serve(write_course(COURSE)).url
    page.goto(f"{url}/lectures/bayes")
    problem = page.locator("#sg-problem-screening")
    problem.get_by_role("textbox").fill("0.987")
    press(problem, "Check")
    page.route("**/practice/**", lambda route: route.abort())
    page.reload()
    expect(problem).to_contain_text("Not quite")
    page.unroute("**/practice/**")

    page.goto(url)
    write_course({"1-bayes.md": LESSON.replace("Q: ", "Q: Now. ")})
    wait_for_text(page, f"{url}/lectures/bayes", "Now. ")
    page.go_back()
    expect(problem).to_contain_text("has just been edited")
    expect(problem.get_by_role("textbox")).to_have_value("0.987")
    expect(problem).not_to_contain_text("Not quite")


def test_folds_and_the_scroll_position_are_kept_even_through_an_edit(new_page, serve, write_course):
    url = serve(write_course(COURSE)).url
    page = new_page(390)
    page.goto(f"{url}/lectures/long")
    for summary in page.locator("#folds summary").all()[1:]:
        summary.click()
    page.evaluate("scrollBy(0, document.getElementById('card-3').getBoundingClientRect().top + 90)")

    def is_as_it_was():
        expect(page.get_by_text("The first way.")).to_be_hidden()
        expect(page.get_by_text("The second way.")).to_be_visible()
        expect(page.get_by_text("What is recalled.")).to_be_visible()
        expect(page.locator("#card-3")).to_be_in_viewport()
        return abs(page.locator("#card-3").bounding_box()["y"] + 90) < 2

    for _ in returns(page):
        assert is_as_it_was()
    page.goto(url)
    added = "## Folds\n\n::: solution\nNew.\n:::\n\n" + "More.\n\n" * 30
    write_course({"3-long.md": COURSE["3-long.md"].replace("## Folds\n", added)})
    wait_for_text(page, f"{url}/lectures/long", "More.")
    page.go_back()
    assert is_as_it_was()


def test_the_glossary_takes_either_spelling_and_keeps_its_filter(page, url):
    page.goto(f"{url}/glossary")
    box, terms = page.get_by_label("Filter the terms"), page.locator("dt:visible")
    for british, american in [*PAIRS, ("neighbourhood", "neihgborhood")]:
        box.fill(american)
        assert british in terms.all_inner_texts()
    for _ in returns(page):
        expect(box).to_have_value("neihgborhood")
        expect(terms).to_have_text(["neighbourhood"])
    page.get_by_role("link", name="Formulas").click()
    page.get_by_role("link", name="Glossary").click()
    expect(terms).to_have_count(len(PAIRS))


def search_and_come_back(page):
    """Checks the results after Back, and returns whether the page came from memory."""
    page.reload()
    page.wait_for_load_state("networkidle")
    page.get_by_role("searchbox").fill("")
    page.evaluate("window.isSamePage = true")
    page.get_by_role("searchbox").fill("positve test")
    page.get_by_role("link", name="Problem ·").first.click()
    expect(page.locator("h1")).to_have_text("A positive test")
    page.go_back(wait_until="commit")
    page.wait_for_function("() => document.querySelector('.hit')?.offsetParent")
    assert page.evaluate("document.querySelector('[name=q]').value") == "positve test"
    assert "Searched for positive test instead" in page.evaluate("document.body.innerText")
    return page.evaluate("'isSamePage' in window")


@pytest.mark.parametrize("from_memory", [False, True])
def test_the_search_box_keeps_its_results(browser, url, from_memory):
    with browser.browser_type.launch(
        executable_path=shutil.which("chromium"),
        args=QUIET_CHROMIUM,
        ignore_default_args=["--disable-back-forward-cache"] * from_memory,
    ) as own:
        page = own.new_page()
        page.goto(f"{url}/formulas")
        # A new service worker takes pages out of memory.
        page.wait_for_function("() => navigator.serviceWorker.controller?.state === 'activated'")
        # Whether a page is kept in memory is up to the browser, so it gets several chances.
        was_kept = any(search_and_come_back(page) for _ in range(5 if from_memory else 1))
        assert from_memory or not was_kept
