import math

import pytest

from studyguide.expressions import evaluate
from studyguide.expressions.library import FUNCTIONS
from tests.probability.oracle import beta_density, binomial_mass, close, mp


def poisson(k, rate):
    return mp.exp(-rate) * mp.mpf(rate) ** k / mp.factorial(k)


CASES = {
    "abs(-2)": 2,
    "sqrt(2)": mp.sqrt(2),
    "exp(1)": mp.e,
    "log(10)": mp.log(10),
    "log(81, 3)": 4,
    "ln(10)": mp.log(10),
    "log2(0.125)": -3,
    "log10(1000)": 3,
    "sin(1)": mp.sin(1),
    "cos(1)": mp.cos(1),
    "tan(1)": mp.tan(1),
    "tanh(1)": mp.tanh(1),
    "min(3, 1, 2)": 1,
    "max(1, 3, 2)": 3,
    "floor(-0.5)": -1,
    "floor(0.29 * 100)": 29,
    "ceil(0.07 * 100)": 7,
    "round(2.5)": 3,
    "round(-2.5)": -3,
    "round(1.005, 2)": 1.01,
    "round(1250, -2)": 1300,
    "round(1e15 + 2)": 1e15 + 2,
    "choose(4, 5)": 0,
    "choose(4, -1)": 0,
    "choose(1000, 500)": math.comb(1000, 500),
    "choose(1e9, 25)": math.comb(10**9, 25),
    "choose(2.5, 2)": 1.875,
    "factorial(0)": 1,
    "factorial(170)": math.factorial(170),
    "gamma(0.5)": mp.sqrt(mp.pi),
    "lgamma(1000)": mp.loggamma(1000),
    "beta(3, 3)": 1 / 30,
    "dbinom(1, 4, 0.2)": 0.4096,
    "dbinom(5, 4, 0.2)": 0,
    "dbinom(0.1 * 3 * 10, 4, 0.5)": 0.25,
    "pbinom(1.5, 4, 0.2)": 0.8192,
    "pbinom_upper(98, 100, 0.3)": binomial_mass(99, 100, 0.3) + binomial_mass(100, 100, 0.3),
    "dpois(2, 3)": poisson(2, 3),
    "dpois(0, 0)": 1,
    "dpois(1, 0)": 0,
    "dpois(-1, 3)": 0,
    "dpois(1e9, 1e9 + 5e4)": poisson(10**9, 10**9 + 50_000),
    "ppois(1, 3)": poisson(0, 3) + poisson(1, 3),
    "ppois(0, 0)": 1,
    "ppois_upper(40, 1)": sum(poisson(k, 1) for k in range(41, 70)),
    "dbeta(0.2, 4, 15)": beta_density(0.2, 4, 15),
    "pbeta(0.6, 3, 3)": mp.betainc(3, 3, 0, 0.6, regularized=True),
    "pbeta_upper(0.75, 1, 100)": 0.25**100,
    "qbeta(0.95, 1, 4)": 1 - 0.05**0.25,
    "dnorm(1)": mp.npdf(1),
    "dnorm(1, 2, 3)": mp.npdf(1, 2, 3),
    "pnorm(1, 2)": mp.ncdf(-1),
    "pnorm_upper(61, 1, 2)": mp.ncdf(-30),
    "qnorm(0.975, 1, 2)": 1 + 2 * mp.sqrt(2) * mp.erfinv(0.95),
    "dgamma(2, 3, 4)": 4**3 * 2**2 * mp.exp(-8) / 2,
    "dexp(2, 3)": 3 * mp.exp(-6),
    "dexp(0, 3)": 3,
    "dexp(-1)": 0,
}


@pytest.mark.parametrize(("source", "expected"), CASES.items())
def test_function(source, expected):
    assert evaluate(source) == close(expected)


def test_every_function_has_a_case():
    assert {source.partition("(")[0] for source in CASES} == FUNCTIONS.keys()


def test_counts_that_are_shown_in_full_are_exact():
    assert evaluate("choose(52, 26)") == math.comb(52, 26)
    assert evaluate("factorial(17)") == math.factorial(17)
    assert evaluate("round(999999999999998)") == 999999999999998
    assert evaluate("floor(log(1000, 10))") == 3
