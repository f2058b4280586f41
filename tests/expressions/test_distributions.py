"""Against R, whose answers r_cases.R wrote down."""

from collections import defaultdict
from pathlib import Path

import numpy as np
import pytest

from studyguide.expressions import Context, evaluate, items_of, parse, run_values
from studyguide.expressions.distributions import DISTRIBUTIONS, FAMILIES
from studyguide.expressions.lists import LIST_FUNCTIONS
from studyguide.expressions.syntax import split_commas
from tests.probability.oracle import beta_tails, close, mp

NAMES = run_values("y = [3.5, -1, 4, 1.25, 5, 9, 2, 6.5]", {})
CASES = defaultdict(dict)
for line in Path(__file__).with_name("r_cases.tsv").read_text().splitlines():
    source, numbers = line.split("\t")
    CASES[source.partition("(")[0]][source] = [float(number) for number in numbers.split()]


@pytest.mark.parametrize("function", CASES)
def test_agrees_with_r(function):
    ours = {source: items_of(parse(source).result(NAMES)).tolist() for source in CASES[function]}
    wrong = {
        source: (ours[source], expected)
        for source, expected in CASES[function].items()
        if ours[source] != pytest.approx(expected, rel=1e-9, abs=1e-300)
    }
    assert wrong == {}


def test_every_function_of_rs_has_cases():
    wanted = {*DISTRIBUTIONS, *filter(str.isidentifier, LIST_FUNCTIONS)}
    assert wanted - CASES.keys() == {"normalise"}


@pytest.mark.parametrize("p", [1e-100, 1e-12, 1e-4])
@pytest.mark.parametrize(("df1", "df2"), [(1, 1), (2, 10), (7, 300), (2000, 40)])
def test_small_f_quantiles_agree_with_mpmath(p, df1, df2):
    odds = mp.mpf(evaluate(f"qf({p}, {df1}, {df2})")) * df1 / df2
    assert p == close(beta_tails(odds / (1 + odds), df1 / 2, df2 / 2)[0])


@pytest.mark.parametrize("p", [0.5, 0.9, 1 - 1e-9])
def test_t_quantiles_below_one_degree_of_freedom_agree_with_mpmath(p):
    x = mp.mpf(evaluate(f"qt({p}, 0.5)"))
    assert 1 - p == close(beta_tails(0.5 / (0.5 + x * x), 0.25, 0.5)[0] / 2)


SAMPLED = {
    "binom": ["20, 0.3", "1e9, 0.5", "5, 1", "12, runif(N)"],
    "pois": ["4", "0", "1e6", "rgamma(N, 3, 0.1)"],
    "geom": ["0.2", "1e-4"],
    "nbinom": ["3, 0.4", "0.2, 0.001"],
    "hyper": ["10, 7, 8"],
    "unif": ["-2, 5"],
    "norm": ["3, 2"],
    "lnorm": ["0, 1"],
    "exp": ["3"],
    "gamma": ["0.1, 2", "7, 3", "3, runif(N)"],
    "beta": ["2, 5", "0.1, 0.1", "1000, 9090", "1 + runif(N), 3"],
    "t": ["1", "7"],
    "chisq": ["3"],
    "f": ["3, 8"],
    "cauchy": ["1, 2"],
    "logis": ["1, 2"],
}


@pytest.mark.parametrize("family", FAMILIES)
def test_draws_are_the_quantiles_of_fixed_uniforms(family):
    def value(source, key, **names):
        return parse(source).value({"N": 500.0} | names, Context(seed=3), key)

    for written in SAMPLED[family]:
        parameters = {f"p{at}": value(one, "own") for at, one in enumerate(split_commas(written))}
        listed = ", ".join(parameters)
        draws = value(f"r{family}(N, {listed})", "", **parameters).items
        exact = value(f"q{family}(runif(N), {listed})", "", **parameters).items
        np.testing.assert_allclose(draws, exact, rtol=5e-3, atol=1e-3 * min(exact.std(), 1))
