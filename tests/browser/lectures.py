"""A long lecture, and waiting for an edit to be served."""

import pytest

FILLER = "".join(f"## Card {n}\n\n" + "Some words.\n\n" * 12 for n in range(6))


def wait_for_text(page, address, text):
    for _ in range(150):
        if text in page.request.get(address).text():
            return
        page.wait_for_timeout(100)
    pytest.fail(f"{address} never said {text}")
