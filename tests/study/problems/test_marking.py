from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from studyguide.course.loading.library import load
from studyguide.course.problems import FieldText, variant_of
from studyguide.course.problems.tolerance import EXACT, USUAL, Tolerance
from studyguide.course.problems.written import Key
from studyguide.study.problems.marking import mark_parts, model_answers


@pytest.fixture
def variant(write_course):
    def variant(lines, question="x"):
        block = f"::: {{.problem #p}}\nQ: {question}\nA: {lines}\n:::\n"
        course = load(write_course({"a.md": block}))
        assert course.diagnostics == ()
        return variant_of(course.problems["p"], 0)

    return variant


def with_answer(problem, answer, **others):
    part = replace(problem.parts[0], key=Key("", FieldText(repr(answer), 0)), **others)
    return variant_of(replace(problem, parts=(part,)), 0)


def verdict(variant, typed):
    [given] = mark_parts(variant, {"answer": typed})
    if given.verdict == "unclear":
        return " ".join(["asked", *given.suggestions])
    return "right" if given.earned else given.mistake.explanation.text if given.mistake else "wrong"


@pytest.mark.parametrize(
    ("answer", "verdicts"),
    [
        ("1/3", {"0.33": "right", "0.3": "asked", "-1/3": "wrong", "33.3": "asked 33.3%"}),
        ("0.000949", {"0.00095": "right", "0": "wrong", "0.001": "asked", "0.095": "wrong"}),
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
        ("0.02 - 0.1 * 0.2", {"0": "right", "1000.1-1000-0.1": "right", "1e-18": "wrong"}),
        ("1234.56789\nTolerance: exact", {"1 234.567 89": "right", "1234.57": "asked"}),
        ("dbinom(2, 10, 0.5)", {"0.04": "asked", "4%": "asked", "4": "asked 4%", "0.05": "wrong"}),
        ("pnorm_upper(2.9)", {"0.0019": "right", "0.002": "asked", "0.0020": "wrong"}),
        ("0.00095\nTolerance: ±0.005", {"0": "asked", "0.003": "right", "0.006": "wrong"}),
        ("0.00095", {"0": "wrong", "0.00": "asked"}),
        ("0.5\nTolerance: +/- 0.005", {"0.505": "right", "0.495": "right", "0.506": "wrong"}),
        ("0.998\nTolerance: +-0.005", {"0.994": "right", "1": "asked"}),
        ("0.123456\nTolerance: ±0.00001", {"0.123": "asked", "0.124": "wrong"}),
        ("0\nTolerance: ±0.01", {"0": "right", "-0.01": "right", "0.02": "wrong"}),
        ("0.47\nMistake: 0.5 -> prior", {"0.5": "asked", "0.50": "prior", "1/2": "prior"}),
        ("0.1249\nMistake: 0.116 -> other", {"0.12": "asked", "0.125": "right"}),
        ("24\nMistake: 20 -> pairs", {"20": "pairs"}),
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
    assert verdict(asked, model_answers(asked)["answer"]) == "right"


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


@pytest.mark.parametrize(
    ("question", "answer", "verdicts"),
    [
        ("To two decimal places?", "0.04395", {"0.04": "right", "4%": "right", "0.05": "wrong"}),
        ("To 2 d.p.?", "0.4012\nTolerance: exact", {"0.4": "right", "0.401": "right"}),
        ("Is one significant?", "0.04395", {"0.04": "asked", "P(pass) = 0.044": "right"}),
        ("To 3 s.f.?", "0.04395", {"0.044": "right", "0.04": "asked"}),
        ("As a percentage, to one decimal place?", "0.4395", {"44.0%": "right", "0.4": "asked"}),
        ("To the nearest whole number?", "3.4", {"3": "right", "4": "wrong"}),
        ("To two decimal places?", "0.00095", {"0": "wrong", "0.00": "asked"}),
        (
            "The prior mean is 250 and the sample mean is $\\bar x = 253$.",
            "251.7",
            {"252": "right", "253": "wrong", "250": "asked", "250.0": "wrong", "252.9": "asked"},
        ),
        ("From 250 and 253?", "251.7\nMistake: 253 -> sample", {"253": "sample", "251": "right"}),
        ("From 253?", "251.7\nTolerance: 1%", {"253": "right"}),
        ("From 251.7?", "251.7", {"251.7": "right", "252": "right"}),
        ("With \\val{1/3}?", "1/3", {"0.3333": "right"}),
        ("With \\val{2/3}?", "0.6701", {"2/3": "wrong", "0.6667": "wrong", "0.670": "right"}),
        ("With $95\\%$?", "0.9562", {"95%": "wrong", "0.956": "right"}),
        ("With $\\frac{1}{4}$?", "0.2521", {"1/4": "wrong"}),
        ("With 1 in 1,000?", "0.001007", {"1/1000": "wrong"}),
        ("With $1{,}250$?", "1243.5", {"1250": "wrong"}),
        ("With $-1.3 \\times 10^{-9}$?", "-1.31e-9", {"-1.30e-9": "wrong"}),
    ],
)
def test_the_question_s_wording_counts(variant, question, answer, verdicts):
    asked = variant(answer, question)
    assert {typed: verdict(asked, typed) for typed in verdicts} == verdicts


@pytest.mark.parametrize("typed", ["no idea", "I don’t know", "idk", "?"])
def test_a_stuck_student_is_offered_help(variant, typed):
    assert "Take a hint" in mark_parts(variant("1\nStep: Count."), {"answer": typed})[0].note


@pytest.mark.parametrize("tolerance", [USUAL, EXACT, Tolerance(0.001), Tolerance(amount=1e-7)])
def test_a_rounded_answer_is_never_wrong_and_a_guess_never_right(variant, tolerance):
    problem, random = variant("0.5").problem, Random(2)
    for _ in range(150):
        answer = random.choice([1, -1]) * 10 ** random.uniform(-4, 5)
        asked = with_answer(problem, answer, tolerance=tolerance)
        for digits in range(1, 6):
            for typed in (f"{answer:.{digits}f}", f"{answer:.{digits}g}", f"{answer:.{digits}%}"):
                assert verdict(asked, typed) != "wrong", (answer, typed)
        for guess in (0, 0.1, 0.5, 1, 2, 10, 100):
            if abs(guess / answer - 1) > 0.01:
                assert verdict(asked, str(guess)) != "right", (answer, guess)
        assert verdict(asked, f"{answer * 1.2:.3g}") == "wrong", answer


def test_no_other_number_in_the_question_ever_passes(variant):
    problem, random = variant("0.5").problem, Random(3)
    for _ in range(200):
        answer = 10 ** random.uniform(-3, 4)
        shown = f"{answer * random.uniform(0.98, 1.02):.{random.randint(1, 4)}g}"
        question = FieldText(f"Start from {float(shown):.12f}.", 0)
        asked = with_answer(problem, answer, question=question)
        assert verdict(asked, shown) != "right", (answer, shown)
        assert verdict(asked, model_answers(asked)["answer"]) == "right", (answer, shown)


@pytest.mark.parametrize("order", [1, -1])
def test_a_formula_is_marked_by_how_it_was_written_whoever_answered_before(variant, order):
    asked = variant("0.502 * x\nVariables: x from 1 to 2")
    for typed, expected in [("0.5x", "wrong"), ("0.50x", "asked")][::order]:
        assert verdict(asked, typed) == expected, typed
