import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.explorers.asking import ask, facts, traces
from tests.probability.oracle import mp
from tests.probability.ranges import powers_of_ten


def highest_point(height, low, high):
    """Ternary search, which knows nothing of the closed forms."""
    low, high = mp.mpf(low), mp.mpf(high)
    for _ in range(110):
        left, right = (2 * low + high) / 3, (low + 2 * high) / 3
        low, high = (left, high) if height(left) < height(right) else (low, right)
    return float(low)


@settings(max_examples=40)
@given(st.sampled_from(["l1", "l2"]), powers_of_ten(-2, 2), st.integers(0, 500), st.floats(-9, 9))
def test_the_map_maximises_likelihood_times_prior(penalty, width, n, estimate):
    def posterior(w):
        prior = mp.npdf(w, 0, width) if penalty == "l2" else mp.exp(-abs(w) / width)
        return mp.npdf(estimate, w) ** n * prior

    reply = ask("regularisation", penalty=penalty, width=width, n=n, estimate=estimate)
    assert reply["map"] == pytest.approx(highest_point(posterior, -10, 10), rel=1e-9, abs=1e-13)
    assert reply["mle"] == (estimate if n else None)


def test_l1_reaches_exactly_zero_and_l2_does_not():
    edge = {"n": 25, "width": 0.1, "estimate": 0.4}
    assert ask("regularisation", penalty="l1", **edge)["map"] == 0
    assert ask("regularisation", penalty="l2", **edge)["map"] == 0.08


@pytest.mark.parametrize("penalty", ["l1", "l2"])
@pytest.mark.parametrize("n", [0, 4, 5000])
def test_the_marker_is_at_the_foot_of_the_drawn_sum(penalty, n):
    drawn = traces(ask("regularisation", penalty=penalty, n=n))
    assert min(drawn["sum"]["y"]) == pytest.approx(drawn["map"]["y"][0], abs=1e-3)


def test_a_gentle_pull_still_shows():
    reply = ask("regularisation", penalty="l1", width=2, n=100_000, estimate=1.5)
    assert facts(reply)["MAP"] == "1.4999950"
    assert "from 1.5 to 1.4999950" in reply["view"]["sentence"]
    assert "any estimate within 0.000005 of 0" in reply["view"]["sentence"]
