"""Waits until a device is ready to lose its signal."""

import time

IS_READY = """async () => {
  const wanted = ["/flashcards/offline", "/flashcards/deck", "/files/dot.svg"];
  const copies = await Promise.all(wanted.map((path) => caches.match(path)));
  return Boolean(navigator.serviceWorker.controller) && copies.every(Boolean);
}"""


def until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def visit(page, address):
    page.goto(address)
    until(lambda: page.evaluate(IS_READY))
    page.wait_for_load_state("networkidle")


def export(page, server):
    return page.request.get(f"{server.url}/progress/export").json()["reviews"]
