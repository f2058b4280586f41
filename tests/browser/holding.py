"""Stands in for a slow connection."""

from contextlib import contextmanager

# So that a test need not wait for a request to be given up.
IMPATIENT = """{
  const timeout = AbortSignal.timeout.bind(AbortSignal);
  AbortSignal.timeout = (ms) => timeout(Math.min(ms, 5000));
}"""


@contextmanager
def holding(page, pattern):
    """Keeps the page's matching requests from the server until the block ends."""
    held, is_over = [], False
    page.route(pattern, lambda route: route.continue_() if is_over else held.append(route))
    yield held
    is_over = True
    for route in held:
        route.continue_()
