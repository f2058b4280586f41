from random import Random
from statistics import NormalDist

import numpy as np
import pytest

from studyguide.explorers.catalogue import BUILT_IN
from tests.explorers.asking import ask, traces
from tests.probability.oracle import mp

SHAPES = {"one-peak": [(5, 11)], "two-peaks": [(12, 48), (48, 12)]}


def height(target, mu):
    """Not normalised, which the algorithm does not need."""
    mu = mp.mpf(mu)
    return sum(mu ** (a - 1) * (1 - mu) ** (b - 1) for a, b in SHAPES[target]) * (0 < mu < 1)


def preset(label):
    return ask(
        "metropolis", **next(p.values for p in BUILT_IN["metropolis"].presets if p.label == label)
    )


@pytest.mark.parametrize("target", SHAPES)
def test_every_step_is_that_of_an_independent_sampler(target):
    reply = ask("metropolis", n=200, step=0.3, start=0.9, target=target, seed=4)
    random, chain, ratios = Random(4), [0.9], []
    for _ in range(200):
        proposal = NormalDist(chain[-1], 0.3).inv_cdf(random.random())
        ratios.append(float(height(target, proposal) / height(target, chain[-1])))
        chain.append(proposal if random.random() < ratios[-1] else chain[-1])
    assert reply["chain"] == pytest.approx(chain, rel=1e-9)
    assert reply["ratios"] == pytest.approx(ratios, rel=1e-9, abs=1e-300)
    assert reply["accepted"] == len(set(chain)) - 1
    assert reply["mean"] == pytest.approx(np.mean(chain[1:]))


def test_a_long_chain_has_the_shape_of_the_posterior():
    reply = ask("metropolis", n=10_000)
    assert reply["target_mean"] == 5 / 16
    assert reply["mean"] == pytest.approx(5 / 16, abs=0.01)
    assert np.quantile(reply["chain"], [0.05, 0.95]) == pytest.approx([0.142, 0.511], abs=0.015)
    visits = traces(reply)["visits"]
    assert np.trapezoid(visits["y"], visits["x"]) == pytest.approx(1, abs=1e-3)


def test_one_more_step_keeps_the_earlier_ones():
    assert ask("metropolis", n=31)["chain"][:-1] == ask("metropolis", n=30)["chain"]


def test_the_sentence_and_the_picture_agree_with_each_step():
    for n in range(1, 40):
        reply = ask("metropolis", n=n)
        moved = reply["chain"][-1] != reply["chain"][-2]
        assert reply["view"]["sentence"].endswith("moves." if moved else "stays.")
        assert ("accepted" if moved else "rejected") in traces(reply)


def test_the_presets_show_what_they_say():
    assert preset("Steps too small")["accepted"] > 950
    assert preset("Steps too large")["accepted"] < 60
    missed = preset("A missed peak")
    assert max(missed["chain"]) < 0.5 == missed["target_mean"]
