import pytest

from studyguide.course.blanks import fill_blanks, find_blanks


@pytest.mark.parametrize(
    ("text", "bodies"),
    [
        (r"from \blank{a} to \blank{b + 1}.", ["a", "b + 1"]),
        (r"$\mu = \blank{\frac{m}{N}}$", [r"\frac{m}{N}"]),
        (r"\blank{\{x} and {y}", [r"\{x"]),
        (r"\blank{a \blank{b}}", [r"a \blank{b}"]),
        (r"\blank{never closed", []),
        (r"\\blank{a} \blanket{b}", []),
    ],
)
def test_blanks_end_where_their_braces_balance(text, bodies):
    assert [blank.body for blank in find_blanks(text)] == bodies


def test_filling_leaves_the_rest_as_it_is():
    filled = fill_blanks(r"x \blank{a} y \blank{b} z", lambda at, blank: f"[{at}:{blank.body}]")
    assert filled == "x [0:a] y [1:b] z"
