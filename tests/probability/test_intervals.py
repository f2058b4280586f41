import pytest
from hypothesis import given

from studyguide.probability import intervals
from tests.probability.oracle import close, is_beta_quantile, mp
from tests.probability.ranges import counts, levels


@given(counts(least=1), levels)
def test_clopper_pearson(data, level):
    n, m = data
    low, high = intervals.clopper_pearson(n, m, level)
    tail = (1 - mp.mpf(level)) / 2
    assert low == 0 if m == 0 else is_beta_quantile(low, tail, m, n - m + 1)
    assert high == 1 if m == n else is_beta_quantile(high, tail, m + 1, n - m, upper=True)


@given(counts(least=1), levels)
def test_wilson_and_wald(data, level):
    n, m = data
    z, share = mp.sqrt(2) * mp.erfinv(level), mp.mpf(m) / n
    centre = share + z**2 / (2 * n)
    half = z * mp.sqrt(share * (1 - share) / n + z**2 / (4 * n**2))
    low, high = ((centre + sign * half) / (1 + z**2 / n) for sign in (-1, 1))
    assert intervals.wilson(n, m, level) == (close(low if m else 0), close(high))
    margin = z * mp.sqrt(share * (1 - share) / n)
    assert intervals.wald(n, m, level) == (close(share - margin), close(share + margin))


def test_wald_collapses_and_leaves_the_unit_interval():
    assert intervals.wald(4, 0, 0.9) == (0, 0)
    assert intervals.wald(4, 1, 0.9) == pytest.approx((-0.106, 0.606), abs=5e-4)
