"""What a student does to a slider. No gesture returns to a state that its tab has drawn before."""

import asyncio
import math
import time
from dataclasses import dataclass
from random import Random

from playwright.async_api import FloatRect, Locator, Page

from benchmarks.browser import settled
from benchmarks.contenders import Contender

PRESSES = 20
DRAG_SECONDS, MOVES = 2, 120

_pauses = Random(1)


@dataclass(frozen=True)
class Drag:
    updates_a_second: float
    lag_ms: float  # from the last move to the last paint


async def press_arrows(page: Page, contender: Contender) -> list[float]:
    """Milliseconds from each key to its painted chart, as a slider steps down."""
    await page.locator(contender.keys).nth(contender.pressed).focus()
    for _ in range(2):  # some sliders swallow their first press
        await page.keyboard.press("ArrowLeft")
        await settled(page, 200 if contender.close else 700)
    return [await press(page, "ArrowLeft") for _ in range(PRESSES // (1 if contender.close else 2))]


async def press(page: Page, key: str) -> float:
    seen = await page.evaluate("probe.paints.length")
    await page.keyboard.press(key)
    ms = await page.evaluate("async seen => await probe.next(seen) - probe.pressed", seen)
    await settled(page, 40)
    await asyncio.sleep(_pauses.uniform(0.04, 0.09))  # never in step with the frame clock
    return float(ms)


async def grab(page: Page, contender: Contender) -> None:
    """Takes hold of a slider, and brings it to where a drag starts."""
    thumb = await _box(page.locator(contender.thumb).nth(contender.dragged))
    middle = thumb["y"] + thumb["height"] / 2
    await page.mouse.move(thumb["x"] + thumb["width"] / 2, middle)
    await page.mouse.down()
    await page.mouse.move((await _path(page, contender))[0], middle)
    await settled(page, 400)


async def drag(page: Page, contender: Contender, moves: int = MOVES) -> Drag:
    """Sweeps the grabbed slider one way at 60 moves a second, not waiting for the page."""
    thumb = await _box(page.locator(contender.thumb).nth(contender.dragged))
    held = {"y": thumb["y"] + thumb["height"] / 2, "button": "left", "buttons": 1}
    path = (await _path(page, contender))[1 : moves + 1]
    devtools = await page.context.new_cdp_session(page)
    began_in_page, began, sent = await page.evaluate("performance.now()"), time.monotonic(), []
    for step, x in enumerate(path, 1):
        await asyncio.sleep(began + DRAG_SECONDS * step / MOVES - time.monotonic())
        move = devtools.send("Input.dispatchMouseEvent", held | {"type": "mouseMoved", "x": x})
        sent.append(asyncio.create_task(move))
    await asyncio.gather(*sent)
    release = held | {"type": "mouseReleased", "x": path[-1], "buttons": 0}
    await devtools.send("Input.dispatchMouseEvent", release)
    await settled(page, 400 if contender.close else 1000)
    painted = [at - began_in_page for at in await page.evaluate("probe.paints")]
    end = 1000 * DRAG_SECONDS * moves / MOVES
    return Drag(1000 * sum(0 < at <= end for at in painted) / end, max(painted) - end)


async def _path(page: Page, contender: Contender) -> list[float]:
    """Over most of the track. Like a hand, it speeds up and slows down, here by a quarter."""
    track = await _box(page.locator(contender.track).nth(contender.dragged))
    turns = 6 * math.pi
    shares = (step / MOVES for step in range(MOVES + 1))
    travelled = (share + math.sin(turns * share) / turns / 4 for share in shares)
    return [track["x"] + track["width"] * (0.03 + 0.94 * share) for share in travelled]


async def _box(locator: Locator) -> FloatRect:
    if (box := await locator.bounding_box()) is None:
        raise RuntimeError(f"{locator} is not on the screen.")
    return box
