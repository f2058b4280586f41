"""Generated pairs of formulas. SymPy rewrites them, and judges them in 60-digit arithmetic."""

from collections import Counter
from random import Random

import mpmath
import pytest
import sympy
from sympy import Rational, binomial, exp, factorial, gamma, log, sqrt

from studyguide.expressions.algebra import Outcome, Variables, compare, read_answer, read_formula
from studyguide.expressions.algebra.markup import MAX_LENGTH
from studyguide.expressions.notation import UnclearError

x, mu = sympy.symbols("x mu", positive=True)
N, m = sympy.symbols("N m", positive=True, integer=True)
VARIABLES = Variables.parse(
    "x from 0.1 to 6, mu from 0.02 to 0.98, N from 2 to 400 step 1, m from 1 to N - 1 step 1"
)
POINTS = VARIABLES.sample({})
ORACLE_POINTS = [(0.37, 0.21, 7, 3), (5.3, 0.88, 12, 10), (1.9, 0.55, 3, 1), (0.13, 0.07, 2, 1)]
SIMPLE = [x, mu, N, m, 1 - mu, N - m, x + 1, N + 2, m + x, *map(Rational, ("2", "3", "1/2"))]
SPECIAL = [binomial(N, m), factorial(m), gamma(x + m), mu**m, (1 - mu) ** (N - m), exp(-N * x)]
SPECIAL += [log(N * x + N), sqrt(mu * N), x**mu, gamma(x + 1) / gamma(x)]
REWRITES = [
    lambda formula: formula,
    sympy.expand_mul,
    sympy.together,
    sympy.expand_func,
    lambda formula: formula.rewrite(gamma),
    lambda formula: sympy.expand_power_exp(sympy.expand_power_base(formula)),
    lambda formula: sympy.Mul(sympy.expand_mul(formula * (x + m)), 1 / (x + m), evaluate=False),
]


def generate(random, depth):
    if depth == 0:
        return random.choice(SIMPLE if random.random() < 0.7 else SPECIAL)
    first, second = generate(random, depth - 1), generate(random, random.randrange(depth))
    return random.choice([first + second, first * second, first / second, first**2 * second])


def slips(formula, random):
    """Small changes, most of which matter. The oracle says which."""
    yield formula.xreplace({mu: mu * Rational(999, 1000)})
    yield formula.xreplace({N: N + 1})
    yield formula.xreplace({x: x + Rational(1, 1000)})
    yield formula * random.choice([N / (N + Rational(1, 1000)), 1 + mu / 10**6, -1])
    yield formula.xreplace(random.choice([{m: N - m}, {mu: 1 - mu}]))


def read(typed):
    """SymPy prints a squared logarithm as log(1 + x)**2, about which a student would be asked."""
    try:
        return read_formula(typed, VARIABLES.names)
    except UnclearError as error:
        assert "inside the log, or outside" in str(error), typed
        return read(error.suggestions[-1])


def values(formula):
    function = sympy.lambdify((x, mu, N, m), formula, "mpmath", docstring_limit=0)
    return [function(*map(mpmath.mpf, point)) for point in ORACLE_POINTS]


def largest_gap(first, second):
    return max(abs(a - b) / abs(a) for a, b in zip(first, second, strict=True))


@pytest.mark.parametrize("seed", range(4))
def test_no_false_correct_and_no_false_wrong(seed):
    random, seen = Random(seed), Counter()
    for _ in range(90):
        formula = generate(random, random.randint(1, 2))
        answer = read_answer(str(formula).replace("binomial", "choose"), VARIABLES.names, {})
        pairs = {rewrite(formula): Outcome.EQUAL for rewrite in REWRITES}
        with mpmath.workdps(60):
            true = values(formula)
            for slip in [each for each in slips(formula, random) if each not in pairs]:
                gap = largest_gap(true, values(slip))
                pairs[slip] = Outcome.EQUAL if gap < 1e-50 else Outcome.DIFFERENT
        for other, expected in pairs.items():
            typed = sympy.latex(other) if random.random() < 0.3 else str(other)
            if len(typed) <= MAX_LENGTH - 20:
                result = compare(read(typed), answer, POINTS)
                assert result.outcome is expected, (formula, typed, result.point)
                seen[expected] += 1
    assert min(seen[Outcome.EQUAL], seen[Outcome.DIFFERENT]) > 120
