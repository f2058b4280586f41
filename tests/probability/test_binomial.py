import pytest
from hypothesis import given
from hypothesis import strategies as st

from studyguide.probability import binomial
from tests.probability.oracle import binomial_mass, close
from tests.probability.ranges import probabilities


@given(st.sampled_from([0, 1, 9999, 10_000]) | st.integers(0, 10_000), probabilities)
def test_pmf_from_its_peak_to_where_it_underflows(n, mu):
    pmf = binomial.pmf(n, mu)
    visible = (pmf > 1e-299).nonzero()[0]
    assert pmf.sum() == close(1)
    for m in {0, 1, n // 2, n - 1, n, pmf.argmax(), visible[0], visible[-1], visible[-1] + 1}:
        if 0 <= m <= n:
            assert pmf[m] == close(binomial_mass(int(m), n, mu))


def test_mass_keeps_its_digits_for_a_billion_trials():
    m, n = 300_020_000, 10**9
    assert binomial.mass(m, n, 0.3) == close(binomial_mass(m, n, 0.3))


@given(st.integers(0, 60), probabilities, st.integers(-2, 62), st.integers(-2, 62))
def test_tails_and_ranges_are_sums_of_the_pmf(n, mu, low, high):
    def total(first, last):
        return sum(binomial_mass(m, n, mu) for m in range(max(first, 0), min(last, n) + 1))

    assert binomial.cdf(low, n, mu) == close(total(0, low))
    assert binomial.upper_tail(low, n, mu) == close(total(low + 1, n))
    assert binomial.between(low, high, n, mu) == close(total(low, high))


@pytest.mark.parametrize(
    ("n", "mu", "expected"),
    [
        (8, 0.3, (2,)),
        (4, 0.2, (0, 1)),
        (99, 0.29, (28, 29)),
        (4, 0, (0,)),
        (4, 1, (4,)),
        (0, 0.5, (0,)),
    ],
)
def test_modes(n, mu, expected):
    assert binomial.modes(n, mu) == expected
