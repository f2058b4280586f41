"""A course to take offline, and ways to see what a device holds of it."""

import socket
import threading
import time
from contextlib import contextmanager

from playwright.sync_api import expect

DOT = '<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="9"/>'
ODDS = r"""# Odds

## Chances

Odds are a ratio: $\displaystyle\sum_i \mathbb{P}(A_i)$.

![Dot](dot.svg)

::: {.explorer name=bernoulli}
:::

::: {.problem #sum}
Q: What is two and two?
A: 4
:::

::: flashcards
Q: What are even odds?
A: One to one
:::
"""
PRIORS = r"""# Priors

## Beliefs

A prior comes first.

![Prior](prior.svg)

::: glossary
Hyperprior
: A prior on a prior.
:::

::: {.formula title="Flat prior"}
$$p(\theta) = 1$$
:::
"""
COURSE = {
    "1-odds.md": ODDS,
    "2-priors.md": PRIORS,
    "3-loss.md": "# Loss\n\n## Costs\n\nMistakes have costs.\n",
    "dot.svg": DOT.format(9),
    "prior.svg": DOT.format(9),
}

_CONTENTS = """async () => {
  const found = {};
  for (const name of await caches.keys()) {
    for (const request of await (await caches.open(name)).keys()) {
      const { pathname, search } = new URL(request.url);
      const copy = await caches.match(request, { cacheName: name });
      found[pathname + search] = pathname.includes("/static/") ? "" : await copy?.text();
    }
  }
  return found;
}"""


def copies(page):
    """The text of everything in the caches of this page's origin, by path."""
    return page.evaluate(_CONTENTS)


def eventually(page, holds):
    """Waits until the copies pass this test, and the worker has nothing left to do."""
    deadline = time.monotonic() + 30
    while time.monotonic() < deadline:
        found = copies(page)
        is_idle = page.evaluate(
            "navigator.locks.query().then(({ held }) => !held.some((l) => /copies$/.test(l.name)))"
        )
        if holds(found) and is_idle:
            return copies(page)
        page.wait_for_timeout(50)
    raise AssertionError(f"The device holds {sorted(found)}")


def read(page, site, slug):
    """Opens a lecture, and waits for it to be saved."""
    page.goto(f"{site}/lectures/{slug}")
    path = page.evaluate("location.pathname")
    eventually(page, lambda found: path in found)
    page.wait_for_function("() => navigator.serviceWorker.controller?.state === 'activated'")


def forget_http_cache(page):
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


def expect_heading(page, name):
    expect(page.get_by_role("heading", level=1)).to_have_text(name)


@contextmanager
def answering(port, reply):
    """In place of a stopped server: sends these bytes to each request, and then says no more."""
    connections = []

    def accept(listener):
        try:
            while True:
                connections.append(connection := listener.accept()[0])
                connection.sendall(reply)
        except OSError:
            pass

    with socket.create_server(("127.0.0.1", port)) as listener:
        thread = threading.Thread(target=accept, args=(listener,))
        thread.start()
        try:
            yield
        finally:
            listener.shutdown(socket.SHUT_RDWR)
            thread.join()
            for connection in connections:
                connection.close()
