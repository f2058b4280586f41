import math

import numpy as np
import pytest
from hypothesis import example, given

from studyguide.probability import beta
from tests.probability import oracle
from tests.probability.oracle import close, is_beta_quantile, mp
from tests.probability.ranges import counts, levels, probabilities, shapes


@given(shapes, shapes, counts(), levels)
@example(1000.0, 9090.0, (0, 0), 0.9)  # SciPy's own inverse is far out here
@example(0.001, 0.001, (10**9, 10**9), 0.9)
@example(0.001, 0.0011, (0, 0), 1e-12)
@example(1.0, 1.0, (10**9, 4 * 10**8), 0.95)
def test_posterior_summaries(a, b, data, level):
    n, m = data
    exact = mp.mpf(a) + m, mp.mpf(b) + n - m
    posterior = beta.posterior(a, b, n, m)
    assert posterior == tuple(map(close, exact))
    assert beta.mean(*posterior) == close(exact[0] / sum(exact))
    if min(exact) > 1:
        assert beta.mode(*posterior) == close((exact[0] - 1) / (sum(exact) - 2))
    low, high = beta.interval(*posterior, level)
    tail = (1 - mp.mpf(level)) / 2
    assert 0 <= low <= high <= 1
    assert is_beta_quantile(low, tail, *exact)
    assert is_beta_quantile(high, tail, *exact, upper=True)
    assert is_beta_quantile(beta.median(*posterior), 0.5, *exact)


@given(probabilities, shapes, shapes)
def test_quantile(p, a, b):
    x = beta.quantile(p, a, b)
    if p in (0, 1):
        assert x == p
    elif p > 1e-300:
        assert is_beta_quantile(x, p, a, b)


def test_a_quantile_too_small_for_a_float_is_zero():
    assert beta.quantile(0.05, 0.001, 5) == 0


@given(probabilities, shapes, shapes)
@example(1 - 1e-16, 0.5, 0.5)
@example(2.7e-9, 2.0, 1e9)
def test_density_and_tails(x, a, b):
    if 1e-300 <= x < 1:
        assert beta.density(x, a, b) == close(oracle.beta_density(x, a, b))
    below, above = oracle.beta_tails(x, a, b)
    assert beta.cdf(x, a, b) == close(below)
    assert beta.upper_tail(x, a, b) == close(above)


def test_density_keeps_its_digits_after_a_billion_trials():
    assert beta.density(0.40003, 4e8, 6e8) == close(oracle.beta_density(0.40003, 4e8, 6e8))


def test_density_at_and_beyond_the_ends():
    x = np.array([-0.1, 0, 1, 1.1])
    assert beta.density(x, 1, 3).tolist() == [0, 3, 0, 0]
    assert beta.density(x, 0.5, 1).tolist() == [0, math.inf, 0.5, 0]


@pytest.mark.parametrize(
    ("low", "high", "a", "b"),
    [
        (0.4, 0.6, 3, 3),
        (0.9, 0.95, 3, 100),
        (0.5, 0.5 + 1e-13, 3, 3),
        (1 - 1e-12, 1 - 0.95e-12, 2, 0.001),
        (0.1, 0.109, 0.001, 0.001),
    ],
)
def test_between_survives_far_tails_and_thin_slices(low, high, a, b):
    expected = oracle.beta_tails(low, a, b)[1] - oracle.beta_tails(high, a, b)[1]
    assert beta.between(low, high, a, b) == close(expected)


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        (3, 3, 0.5),
        (0.1, 4.1, 0),
        (1, 2, 0),
        (0.5, 1, 0),
        (2, 1, 1),
        (1, 0.5, 1),
        (1, 1, None),
        (0.1, 0.9, None),
    ],
)
def test_mode(a, b, expected):
    assert beta.mode(a, b) == expected
