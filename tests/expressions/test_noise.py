import pickle
from fractions import Fraction
from random import Random

import numpy as np
import pytest

from studyguide.expressions import ExpressionError, evaluate, expand, parse, run_values


@pytest.mark.parametrize(
    ("source", "value"),
    [
        ("0.02 - 0.1 * 0.2", 0),
        ("1000.1 - 1000 - 0.1", 0),
        ("(0.1 + 0.2 - 0.3) * 1e20", 0),
        ("sqrt(0.01 - 0.1^2)", 0),
        ("sqrt(2)^2 - 2", 0),
        ("exp(log(7.3)) - 7.3", 0),
        ("log(0.7 + 0.2 + 0.1)", 0),
        ("0.02 * log2(0.02 / (0.1 * 0.2))", 0),
        ("sin(pi) + cos(pi / 2)", 0),
        ("pbinom(1, 10, 0.3) - dbinom(0, 10, 0.3) - dbinom(1, 10, 0.3)", 0),
        ("pnorm(1.3) + pnorm(-1.3) - 1", 0),
        ("100000.1 - 100000", 0.1),
        ("0.1 + 0.2 == 0.3", 1),
        ("0.1 + 0.2 > 0.3", 0),
        ("1000.1 - 1000 <= 0.1", 1),
        ("1e-30 > 0", 1),
        ("floor((1000.3 - 1000) * 10)", 3),
        ("ceil((1.1 - 1) * 10)", 1),
        ("round(1000.15 - 1000, 1)", 0.2),
        ("pbinom((100.3 - 100) * 10, 3, 0.5)", 1),
        ("dbinom(3, 3, (1.1 - 1) * 10)", 1),
    ],
)
def test_noise_is_not_taken_for_a_number(source, value):
    assert evaluate(source) == value


@pytest.mark.parametrize(
    ("source", "value"),
    [
        ("3e-300 - 2e-300", 1e-300),
        ("0.5^200", 2.0**-200),
        ("1 - (1 - 1e-14)", 1e-14),
        ("1 - pnorm(7.5)", 3.19e-14),
        ("log(1 + 1e-14)", 1e-14),
        ("sin(1e-20)", 1e-20),
        ("0.02 - 0.1 * 0.2 + 1e-25", 1e-25),
        ("2^52 + 1 - 2^52", 1),
        ("factorial(17) + 1 - factorial(17)", 1),
    ],
)
def test_a_tiny_number_stays(source, value):
    assert evaluate(source) == pytest.approx(value, rel=0.01, abs=0)


def test_named_values_carry_their_error_even_through_the_cache():
    values = pickle.loads(pickle.dumps(run_values("gain = 1000.1 - 1000", {})))
    assert expand("gain - 0.1", values) == "0"
    with pytest.raises(ExpressionError, match="Division by zero"):
        evaluate("1 / (gain - 0.1)", values)


def test_curves_are_free_of_noise_too():
    k = np.arange(5.0)
    assert parse("k * 0.1 <= 0.3").over({"k": k}).tolist() == [1, 1, 1, 1, 0]
    assert parse("k * 0.1 - 0.3").over({"k": k})[3] == 0


def arithmetic(random, depth):
    """Random source, and its exact value."""
    if depth == 0:
        text = f"{random.randint(1, 999)}e{random.randint(-3, 0)}"
        return text, Fraction(text)
    (left, a), (right, b) = arithmetic(random, depth - 1), arithmetic(random, depth - 1)
    results = {"+": a + b, "-": a - b, "*": a * b} | ({"/": a / b} if b else {})
    operator = random.choice(list(results))
    return f"({left} {operator} {right})", results[operator]


def test_zero_is_found_exactly_where_rational_arithmetic_finds_it():
    random = Random(1)
    for _ in range(500):
        source, exact = arithmetic(random, random.randint(1, 3))
        assert evaluate(source) == pytest.approx(float(exact), rel=1e-9, abs=0), source
        assert evaluate(f"{source} - ({exact})") == 0, source
        assert evaluate(f"{source} == {exact}") == 1, source
        assert (evaluate(f"{source} - ({exact}) * (1 + 1e-9)") == 0) == (exact == 0), source
