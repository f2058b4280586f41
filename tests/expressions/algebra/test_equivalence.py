import pytest

from studyguide.expressions.algebra import Outcome, Variables, compare, read_answer, read_formula

COUNTS = "N from 0 to 30 step 1, m from 0 to N step 1, mu from 0 to 1"
LARGE = "N from 2000 to 50000 step 1, m from 500 to N - 500 step 1, mu from 0.1 to 0.9"
SHAPES = "a from 200 to 900, b from 200 to 900"
REAL = "x from -3 to 3, y from -3 to 3"
POSITIVE = "x from 0 to 5, y from 0 to 5"
TAIL = "x from 40 to 90"
TOSS = "x from 0 to 1 step 1, mu from 0.1 to 0.9"


def comparison(ranges, answer, typed):
    variables = Variables.parse(ranges)
    formulas = read_formula(typed, variables.names), read_answer(answer, variables.names, {})
    return compare(*formulas, variables.sample({}))


@pytest.mark.parametrize(
    ("ranges", "answer", "typed"),
    [
        (LARGE, "choose(N, m)", "N!/(m!(N-m)!)"),
        (LARGE, "mu^m * (1-mu)^(N-m)", "exp(m ln mu + (N-m)ln(1-mu))"),
        (LARGE, "dbinom(m, N, m/N)", "N!/(m!(N-m)!) * (m/N)^m (1-m/N)^(N-m)"),
        (LARGE, "lgamma(N + 1)", "ln(N!)"),
        (SHAPES, "a / (a + b)", "Γ(a+1)Γ(a+b)/(Γ(a)Γ(a+b+1))"),
        (SHAPES, "1 / beta(a, b)", "Γ(a+b)/(Γ(a)Γ(b))"),
        (TAIL, "exp(-x^2 / 2)", "1/sqrt(e^(x^2))"),
        (COUNTS, "N + m", "(N^2-m^2)/(N-m)"),
        (COUNTS, "choose(N, m)", "C(N-1,m-1) + C(N-1,m)"),
        (COUNTS, "choose(N, m)", "(N/m) C(N-1,m-1)"),
        (COUNTS, "N!", "N(N-1)!"),
        (COUNTS, "dbinom(m, N, mu)", "C(N,m) mu^m (1-mu)^(N-m)"),
        (COUNTS, "dbinom(m, N, mu)", "C(N,m) (mu/(1-mu))^m (1-mu)^N"),
        (COUNTS, "mu^m * (1-mu)^(N-m)", "exp(m ln mu + (N-m)ln(1-mu))"),
        (COUNTS, "m/mu - (N-m)/(1-mu)", "(m - N mu)/(mu(1-mu))"),
        (COUNTS, "(-1)^N", "cos(πN)"),
        (COUNTS, "m / (N + m)", "1/(1 + N/m)"),
        (TOSS, "mu^x * (1-mu)^(1-x)", "x mu + (1-x)(1-mu)"),
        (REAL, "0", "(x+y)^2 - x^2 - 2xy - y^2"),
        (REAL, "sin(x)^2 + cos(x)^2 - 1", "0"),
        (REAL, "0", "0"),
        (REAL, "abs(x)", "sqrt(x^2)"),
        (REAL, "max(x, y)", "(x + y + |x-y|)/2"),
        (REAL, "1 - pnorm(x)", "Φ(-x)"),
        (REAL, "0.3 * x", "0.1x + 0.2x"),
        (REAL, "x / 8", "0.125x"),
        (POSITIVE, "x", "sqrt(x^2)"),
        (POSITIVE, "log(x^2 * y)", "2 ln x + ln y"),
        ("x from -100 to 100", "-log(1 + exp(x))", "ln(1 - 1/(1+e^-x))"),
        ("x from 1e5 to 1e7", "1 / (sqrt(x+1) + sqrt(x))", "sqrt(x+1) - sqrt(x)"),
        ("p from 1e-9 to 1e-6", "2*p - p^2", "1 - (1-p)^2"),
        ("N from 1 to 1e9 step 1", "N * (N-1) / 2", "C(N,2)"),
    ],
)
def test_equal(ranges, answer, typed):
    assert comparison(ranges, answer, typed).outcome is Outcome.EQUAL


@pytest.mark.parametrize(
    ("ranges", "answer", "typed"),
    [
        (LARGE, "choose(N, m)", "N!/(m!(N-m+1)!)"),
        (LARGE, "mu^m * (1-mu)^(N-m)", "0"),
        (LARGE, "mu^m * (1-mu)^(N-m)", "mu^m (1-mu)^(N-m+1)"),
        (LARGE, "1", "N/(N+1e-3)"),
        (LARGE, "N / (N + 1e-3)", "1"),
        (LARGE, "m / N", "m/(N-1)"),
        (SHAPES, "1 / beta(a, b)", "Γ(a+b+1)/(Γ(a)Γ(b))"),
        (TAIL, "exp(-x^2 / 2)", "exp(-x^2)"),
        (TOSS, "mu^x * (1-mu)^(1-x)", "mu/x"),
        (TOSS, "dbinom(x, 1, mu)", "mu/x"),
        (TOSS, "mu^x * (1-mu)^(1-x)", "mu x/x"),
        (REAL, "0", "1e-20x"),
        (REAL, "1e-20 * x", "0"),
        (REAL, "x", "sqrt(x^2)"),
        (REAL, "x", "sqrt(x)^2"),
        (REAL, "log(x^2)", "2 ln x"),
        (REAL, "dexp(x)", "e^-x"),
        (REAL, "x", "x + 1e-10"),
        (REAL, "x", "min(x, 2.9)"),
        (REAL, "x", "1/0"),
        (REAL, "x / 3", "0.35x"),
        (REAL, "x / 3", "0.333y"),
        (REAL, "0.26 * x", "0.25x"),
        (COUNTS, "m / N", "max(m, 1)/N"),
    ],
)
def test_different(ranges, answer, typed):
    assert comparison(ranges, answer, typed).outcome is Outcome.DIFFERENT


@pytest.mark.parametrize(
    ("answer", "typed"),
    [
        ("x / 3", "0.333x"),
        ("x / 3", "0.33x"),
        ("2 * x / 3", "0.666x"),
        ("y + qnorm(0.975) * x", "y + 1.96x"),
        ("y + 1.96 * x", "y + qnorm(0.975)x"),
        ("dnorm(x)", "0.3989 exp(-x^2/2)"),
        ("exp(x) / sqrt(2 * pi)", "2.718^x/sqrt(2*3.14)"),
    ],
)
def test_a_rounded_constant_is_asked_about(answer, typed):
    result = comparison(REAL, answer, typed)
    assert result.outcome is Outcome.ROUNDED
    assert "rounded" in result.question


@pytest.mark.parametrize(
    ("ranges", "answer", "typed"),
    [
        (REAL, "x", "9^9^9^9"),
        (REAL, "x", "(((9!)!)!)!"),
        (REAL, "x", "y + 10^30 - 10^30"),
        (REAL, "0", "y + 10^30 - 10^30"),
        (TAIL, "dnorm(x)", "0"),
        (TAIL, "sqrt(-x)", "sqrt(-x)"),
    ],
)
def test_values_that_prove_nothing_decide_nothing(ranges, answer, typed):
    result = comparison(ranges, answer, typed)
    assert result.outcome is Outcome.UNDECIDED
    assert "too large" in result.question


def test_a_difference_comes_with_a_point_that_shows_it():
    assert comparison(REAL, "abs(x)", "x").point["x"] < 0
