from fractions import Fraction

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from studyguide.course.library import load
from studyguide.course.problems import variant_of
from studyguide.course.problems.tolerance import USUAL
from studyguide.expressions.notation import UnclearError
from studyguide.study.problems.marking import mark, model_answer


@pytest.fixture
def variant(write_course):
    def variant(lines):
        course = load(write_course({"a.md": f"::: {{.problem #p}}\nQ: x\nA: {lines}\n:::\n"}))
        assert course.diagnostics == ()
        return variant_of(course.problems["p"], 0)

    return variant


def verdict(variant, typed):
    try:
        given = mark(variant, typed)
    except UnclearError as query:
        return " ".join(["asked", *query.suggestions])
    return "right" if given.correct else given.reply.explanation.text if given.reply else "wrong"


@pytest.mark.parametrize(
    ("answer", "verdicts"),
    [
        ("1/3", {"0.33": "right", "0.3": "wrong", "-1/3": "wrong", "33.3": "asked 33.3%"}),
        ("0.000949", {"0.00095": "right", "0": "wrong", "0.001": "wrong", "0.095": "wrong"}),
        ("1e-20", {"1e-20": "right", "0": "wrong"}),
        ("-2.249", {"−2.25": "right", "2.25": "wrong"}),
        ("0", {"0": "right", "0.1+0.2-0.3": "right", "0.000001": "wrong"}),
        ("252", {"252": "right", "10C5": "right", "251": "wrong", "252.4": "wrong"}),
        ("99999\nTolerance: 1%", {"100 000": "right", "100,000": "asked 100000 100.000"}),
        ("1", {"100%": "right", "0.995": "wrong"}),
        ("1 - 3e-15", {"1": "right", "0.995": "wrong"}),  # as a long sum of probabilities may end
        ("6.022e23 / 7", {"8.6e22": "right", "8e22": "wrong"}),
        ("12.5", {"12.5%": "asked 12.5", "13.5%": "wrong"}),
        (
            "0.99999949\nMistake: 0.99 -> specificity",
            {"0.9999995": "right", "1": "asked", "0.999": "asked", "99%": "specificity"},
        ),
        (
            "0.9\nMistake: 0.5 -> near\nMistake: 0.504 -> nearer",
            {"0.503": "nearer", "0.6": "wrong"},
        ),
        ("6\nMistake: 2/3 -> share\nMistake: 300 -> all", {"0.667": "share", "301": "wrong"}),
    ],
)
def test_verdicts(variant, answer, verdicts):
    asked = variant(answer)
    assert {typed: verdict(asked, typed) for typed in verdicts} == verdicts


@pytest.mark.parametrize(
    "answer", ["1/3\nTolerance: 0.0001%", "1/3\nTolerance: exact", "1 - 5.05e-7", "2^60", "-1e-30"]
)
def test_the_answer_shown_in_the_solution_would_be_marked_right(variant, answer):
    asked = variant(answer)
    assert verdict(asked, model_answer(asked, asked.answer)) == "right"


@given(st.floats(1e-200, 1e200), st.floats(0.97, 1.03), st.sampled_from([1, -1]))
def test_tolerance_is_relative_at_every_scale(size, ratio, sign):
    assume(not 0.98 < size < 1)
    target, value = sign * size, sign * size * ratio
    error = abs(Fraction(value) / Fraction(target) - 1)
    assume(abs(error - Fraction(1, 100)) > 1e-9)
    assert USUAL.accepts(value, target) == (error < Fraction(1, 100))


@given(st.floats(1e-12, 1 - 1e-12))
def test_neither_certainty_passes_for_a_probability(probability):
    assert not USUAL.accepts(0, probability)
    assert not USUAL.accepts(1, probability)
