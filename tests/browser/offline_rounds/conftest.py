"""A server with flashcards, a problem and a picture."""

import pytest

from tests.faults.classroom import browser_at
from tests.study.driver import Student, lecture, problem

DOT = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'
PICTURES = """# Pictures

::: flashcards
Q: ![A dot](dot.svg) is in $\\mathbb{R}$, and is \\blank{small}.
:::
"""


@pytest.fixture
def server(serve, write_course):
    odds = lecture("odds", range(22), problem("sum"))
    return serve(write_course({"1-odds.md": odds, "2-pictures.md": PICTURES, "dot.svg": DOT}))


@pytest.fixture
def visit_as(server):
    """The same student as a page's, without JavaScript."""
    with browser_at(server.url) as client:

        def student(page):
            client.cookies = {each["name"]: each["value"] for each in page.context.cookies()}
            return Student(client)

        yield student
