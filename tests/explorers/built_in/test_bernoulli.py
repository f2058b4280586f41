import pytest
from scipy import stats

from tests.explorers.asking import ask, traces


@pytest.mark.parametrize("mu", [0, 0.15, 0.45, 0.75, 1])
def test_against_scipy(mu):
    reply, exact = ask("bernoulli", mu=mu, n=1000), stats.bernoulli(mu)
    assert reply["pmf"] == pytest.approx(exact.pmf([0, 1]))
    assert (reply["mean"], reply["variance"]) == pytest.approx((exact.mean(), exact.var()))
    low, high = stats.binom(1000, mu).interval(0.999)
    assert low <= reply["counts"][1] <= high
    assert reply["share"] == reply["counts"][1] / sum(reply["counts"])


@pytest.mark.parametrize("n", [1, 7, 40, 1000])
def test_every_draw_is_a_dot_of_its_own_on_the_right_pile(n):
    reply = ask("bernoulli", n=n)
    dots = traces(reply)["draws"]
    assert len(set(zip(dots["x"], dots["y"], strict=True))) == n
    assert sum(x > 1 for x in dots["x"]) == reply["counts"][1]


def test_no_draws_have_no_share():
    reply = ask("bernoulli", n=0)
    assert reply["share"] is None
    assert "undefined" in reply["view"]["sentence"]
