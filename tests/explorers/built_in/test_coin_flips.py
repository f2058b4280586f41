import pytest
from scipy import stats

from tests.explorers.asking import ask, traces


def test_the_posterior_follows_from_the_flips_shown():
    reply = ask("coin-flips", n=60, mu=0.3, a=2, b=5, seed=7)
    heads = reply["flips"].count("H")
    exact = stats.beta(2 + heads, 5 + 60 - heads)
    assert (len(reply["flips"]), reply["heads"], reply["mle"]) == (60, heads, heads / 60)
    assert reply["mean"] == pytest.approx(exact.mean())
    assert reply["credible"] == pytest.approx(exact.interval(0.9))
    shares = [reply["flips"][:n].count("H") / n for n in range(1, 61)]
    assert traces(reply)["share"]["y"] == pytest.approx(shares, abs=1e-3)


def test_one_more_flip_leaves_the_earlier_ones_alone():
    assert ask("coin-flips", n=31)["flips"][:30] == ask("coin-flips", n=30)["flips"]


def test_another_seed_gives_other_flips():
    assert ask("coin-flips", n=40, seed=1)["flips"] != ask("coin-flips", n=40, seed=2)["flips"]


@pytest.mark.parametrize("mu", [0, 0.3, 0.9, 1])
def test_heads_come_at_the_true_rate(mu):
    low, high = stats.binom(2000, mu).interval(0.999)
    assert low <= ask("coin-flips", n=2000, mu=mu)["heads"] <= high


def test_earlier_posteriors_stay_as_ghosts():
    ghosts = traces(ask("coin-flips", n=3), panel=1)["earlier"]
    assert ghosts["x"].count(None) == 2
    assert ghosts["y"][: ghosts["y"].index(None)] == pytest.approx(
        [2 * x if ask("coin-flips", n=1)["heads"] else 2 - 2 * x for x in ghosts["x"][:43]],
        abs=0.01,
    )
