"""What a student does in a real browser."""

import asyncio

from playwright.async_api import Page

from benchmarks.studying import PROBLEMS

LECTURE = "/lectures/intervals"  # the longest
FLASHCARD = "#stage .flashcard"
# A version with no manifest has no service worker to wait for.
IS_SAVED = """async () =>
  !document.querySelector("link[rel=manifest]") ||
  Boolean(await caches.match(location.href, { ignoreVary: true }))"""
PATIENCE_SECONDS = 60


async def first_visit(page: Page, site: str) -> None:
    """Opens the lecture, and waits until the service worker has saved it."""
    await page.goto(site + LECTURE)
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not await page.evaluate(IS_SAVED):
            await asyncio.sleep(0.1)


async def scroll_to_chart(page: Page) -> None:
    chart = page.locator("form.explorer:visible").first
    await chart.evaluate("chart => chart.scrollIntoView({ behavior: 'instant' })")
    await chart.locator(".main-svg").first.wait_for()


async def visit_and_scroll(page: Page, site: str) -> None:
    await first_visit(page, site)
    await scroll_to_chart(page)


async def start_review(page: Page, site: str) -> None:
    await page.goto(f"{site}/flashcards")
    await page.click("button[name=mode][value=review]")
    await page.wait_for_selector(FLASHCARD)


async def grade(page: Page) -> None:
    """Turns the flashcard over, grades it Good, and waits for it to go."""
    graded = await page.locator(FLASHCARD).element_handle()
    await page.keyboard.press("Space")
    await page.keyboard.press("3")
    await graded.wait_for_element_state("hidden")


async def type_answer(page: Page, problem_url: str) -> None:
    await page.goto(problem_url)
    await page.locator("input[name^=answer]").first.fill("1/977")


async def check_answer(page: Page) -> None:
    await page.keyboard.press("Enter")
    await page.wait_for_selector("[data-verdict]")


async def answer(page: Page, site: str) -> None:
    await type_answer(page, f"{site}/practice/{PROBLEMS[0]}")
    await check_answer(page)


async def search(page: Page, site: str) -> None:
    await page.goto(site + LECTURE)
    await page.get_by_role("searchbox").first.press_sequentially("prior")
    await page.wait_for_selector(".search-results a")


async def sit_exam(page: Page, site: str) -> None:
    await page.goto(f"{site}/exams")
    await page.get_by_role("button", name="Start").first.click()
    await page.wait_for_load_state("load")
    await page.click("button[value=hand-in]")
    async with page.expect_navigation():
        await page.click("button[value=hand-in-anyway]")
