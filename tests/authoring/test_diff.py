import pytest
from hypothesis import given
from hypothesis import strategies as st

from studyguide.authoring.diff import Line, differences, merge

texts = st.lists(st.sampled_from(["a", "b", "ab", ""]), max_size=8).map("\n".join)


def test_the_changed_words_of_a_line_are_singled_out():
    assert differences("Same\nA fair coin", "Same\nA bent coin") == [
        [
            Line("same", 1, "Same"),
            Line("removed", 2, "A ", "fair", " coin"),
            Line("added", 2, "A ", "bent", " coin"),
        ]
    ]


@given(texts, texts)
def test_each_line_shown_is_that_line_of_its_text(old, new):
    passages = differences(old, new)
    assert bool(passages) == (old != new)
    for line in (line for passage in passages for line in passage):
        text = old if line.kind == "removed" else new
        assert line.before + line.changed + line.after == text.split("\n")[line.number - 1]


@given(texts, texts)
def test_one_sides_changes_or_the_same_changes_combine_as_themselves(original, changed):
    assert merge(original, changed, original) == changed
    assert merge(original, original, changed) == changed
    assert merge(original, changed, changed) == changed


@pytest.mark.parametrize(
    ("mine", "theirs", "combined"),
    [
        ("A b c d", "a b c D", "A b c D"),
        ("x a b c d", "a b d", "x a b d"),
        ("a X c d", "a Y c d", None),
        ("a b c d x", "a b c d y", None),
        ("a d", "a b C d", None),
    ],
)
def test_changes_combine_only_when_apart(mine, theirs, combined):
    result = merge(*(text.replace(" ", "\n") for text in ("a b c d", mine, theirs)))
    assert result == (combined and combined.replace(" ", "\n"))
