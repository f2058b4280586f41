import math
import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from studyguide.expressions import ExpressionError, evaluate, parse
from studyguide.expressions.library import FUNCTIONS


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("2^3", 8),
        ("2**3", 8),
        ("2^3^2", 512),
        ("-2^2", -4),
        ("2^-1", 0.5),
        ("2*3^2", 18),
        ("8/4/2", 1),
        ("8-4-2", 2),
        ("1 - -1", 2),
        ("(1+2)*3", 9),
        (".5 + 5. + 1e-1 + 007", 12.6),
        ("4 × 0.5³ − 1 ÷ 2", 0),
        ("10⁻²", 0.01),
        ("5!/(2!*3!)", 10),
        ("(1 < 2) + (2 <= 2) + (1 == 2) + (1 != 2) + (1 ≥ 2) + (1 > 2)", 3),
        ("2 * pi", math.tau),
    ],
)
def test_arithmetic(source, expected):
    assert evaluate(source) == pytest.approx(expected)


def test_any_word_can_be_a_name():
    names = {"lambda": 2, "μ": 3, "if": 4, "gamma": 5, "pi": 0.5}
    assert evaluate("lambda * μ + if + gamma(gamma) + pi", names) == 34.5


def test_whole_number_values_do_not_wrap_round():
    assert evaluate("n^n", {"n": 30}) == pytest.approx(30**30)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("9^9^9", "9 ^ 387420489 is too large."),
        ("factorial(1e9)", "too large"),
        ("choose(1e9, 5e8)", "too large"),
        ("1e999", "too large"),
        ("1 / exp(1000)", "exp(1000) is too large"),
        ("1/(2-2)", "Division by zero."),
        ("0^-1", "Division by zero."),
        ("(-8)^0.5", "undefined"),
        ("gamma(-1)", "gamma(−1) is undefined."),
        ("dbeta(0, 0.5, 0.5)", "infinite"),
        ("prevalance", "Unknown name “prevalance”. Did you mean “prevalence”?"),
        ("dbinomial(1, 2, 0.5)", "Did you mean “dbinom”?"),
        ("prevalence(1 - 2)", "To multiply, write *"),
        ("sqrt", "is a function"),
        ("dbinom(1, 2)", "Write dbinom(x, size, prob); here it was given 2 values."),
        ("max()", "given 0 values"),
        ("dbinom(1, 4, 20)", "In dbinom(), prob must be from 0 to 1, not 20."),
        ("dbinom(0.2, 4, 1)", "x must be a whole number"),
        ("log(0)", "x must be above 0"),
        ("choice(1, 2)", "only be drawn in a problem"),
        ("", "empty"),
        ("2 pi", "To multiply, write *."),
        ("1 +", "missing after “+”"),
        ("(1", "never closed"),
        ("1,000", "no thousands separators"),
        ("5%", "as a decimal"),
        ("$1/2$", "without dollar signs"),
        ("2 > 1 and 3 > 1", "For both"),
        ("2 > 1 or 3 > 1", "For either"),
        ("2 by 0.1", "takes “step”"),
        (r"\frac{1}{2}", "not TeX"),
        ("0 < 1 < 2", "can't be chained"),
        ("pi.real", "Unexpected “.”"),
        ("__import__('os')", "Unexpected"),
        ("1+" * 600 + "1", "at most 1,000 characters"),
        ("(" * 400 + "1" + ")" * 400, "at most 40 levels"),
        ("-" * 900 + "1", "at most 40 levels"),
    ],
    ids=lambda value: value[:24],
)
def test_mistakes_get_a_sentence(source, message):
    with pytest.raises(ExpressionError) as caught:
        evaluate(source, {"prevalence": 0.1})
    assert message in caught.value.message


def test_a_long_sum_is_not_deep():
    assert evaluate("+".join(["1"] * 500)) == 500


def test_expressions_and_errors_can_be_cached_on_disk():
    expression = pickle.loads(pickle.dumps(parse("a * sqrt(b) * pi")))
    assert expression.names == {"a", "b"}
    assert expression({"a": 0, "b": 4}) == 0
    assert pickle.loads(pickle.dumps(ExpressionError("Wrong.", 3))).line == 3


def test_along_an_array_undefined_points_are_left_as_gaps():
    values = parse("sqrt(x) + (log(x) < 1)").over({"x": np.array([-1.0, 0.0, 1.0, 4.0])})
    np.testing.assert_array_equal(values, [np.nan, np.nan, 2, 2])


sums = st.recursive(
    st.sampled_from(["2.0", "3.0", "0.5", "7.0"]),
    lambda inner: (
        st.tuples(inner, st.sampled_from("+-*/^"), inner).map("".join)
        | inner.map("({})".format)
        | inner.map("-{}".format)
    ),
    max_leaves=6,
)


@given(sums)
def test_precedence_is_pythons(source):
    try:
        expected = float(eval(source.replace("^", "**")))
    except (ArithmeticError, TypeError):
        with pytest.raises(ExpressionError):
            evaluate(source)
    else:
        assert evaluate(source) == pytest.approx(expected)


def finite_or_refused(source):
    try:
        return math.isfinite(evaluate(source, {"x": 2}))
    except ExpressionError as error:
        return error.message.endswith((".", "?"))


@settings(max_examples=300)
@given(st.text() | st.lists(st.sampled_from([*"()+-*/^,!<=.e9x ²", "max(", "1e308"])).map("".join))
def test_any_text_gives_a_number_or_a_sentence(source):
    assert finite_or_refused(source)


@pytest.mark.parametrize("name", FUNCTIONS)
@settings(max_examples=25)
@given(st.data())
def test_any_arguments_give_a_number_or_a_sentence(name, data):
    hard = st.sampled_from(["0", "1", "-1", "0.5", "1e-320", "1e-10", "1e10", "1e308", "-1e308"])
    arguments = [data.draw(hard) for _ in FUNCTIONS[name].parameters]
    assert finite_or_refused(f"{name}({', '.join(arguments)})")
