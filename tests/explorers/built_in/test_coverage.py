import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from tests.explorers.asking import ask, facts


def every_interval(method, n, level, a, b):
    m, tail = np.arange(n + 1), (1 - level) / 2
    share, z = m / n, stats.norm.isf(tail)
    if method == "credible":
        return stats.beta.interval(level, a + m, b + n - m)
    if method == "clopper-pearson":
        low, high = stats.beta.ppf(tail, m, n - m + 1), stats.beta.isf(tail, m + 1, n - m)
        return np.nan_to_num(low, nan=0), np.nan_to_num(high, nan=1)
    if method == "wilson":
        centre = (m + z**2 / 2) / (n + z**2)
        margin = z * np.sqrt(n * share * (1 - share) + z**2 / 4) / (n + z**2)
    else:
        centre, margin = share, z * np.sqrt(share * (1 - share) / n)
    return centre - margin, centre + margin


@pytest.mark.parametrize("method", ["credible", "clopper-pearson", "wilson", "wald"])
@settings(max_examples=20)
@given(st.integers(1, 150), st.integers(1, 996), st.floats(0.51, 0.999), st.floats(0.2, 50))
def test_against_summing_over_every_count(method, n, place, level, a):
    mu = place / 997
    reply = ask("coverage", method=method, n=n, mu=mu, level=level, a=a, b=2)
    low, high = every_interval(method, n, level, a, 2)
    holds, counts = (low <= mu) & (mu <= high), reply["counts"]
    exact = stats.binom.pmf(np.arange(n + 1), n, mu)[holds].sum()
    assert reply["coverage"] == pytest.approx(exact, rel=1e-9, abs=1e-200)
    assert reply["covered"] == holds[counts].tolist()
    assert np.allclose(reply["intervals"], np.column_stack([low, high])[counts])


def test_four_trials_read_as_in_the_lesson():
    shown = facts(ask("coverage", n=4, mu=0.2, level=0.9))
    assert (shown["Clopper–Pearson covers"], shown["Wald covers"]) == ("97.3%", "56.3%")


def test_the_samples_are_binomial():
    counts = [m for seed in range(25) for m in ask("coverage", n=4, mu=0.4, seed=seed)["counts"]]
    expected = 1000 * stats.binom.pmf(range(5), 4, 0.4)
    assert stats.chisquare(np.bincount(counts), expected).pvalue > 0.001


@pytest.mark.parametrize("mu", [0, 1])
def test_only_a_credible_interval_misses_a_truth_at_the_very_end(mu):
    reply = ask("coverage", mu=mu, a=0.001, b=0.001)
    assert reply["coverages"] == {"credible": 0, "clopper-pearson": 1, "wilson": 1, "wald": 1}
    assert set(reply["counts"]) == {20 * mu}


def test_coverage_reads_as_total_only_when_no_sample_could_miss():
    def shown(n):
        return facts(ask("coverage", n=n, mu=0.5, a=1e6, b=1e6))["Credible covers"]

    assert (shown(100), shown(10_000)) == ("100%", "almost 100%")
