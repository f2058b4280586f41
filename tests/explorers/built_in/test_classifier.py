import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.explorers.asking import ask, facts, traces
from tests.probability.oracle import close, mp
from tests.probability.ranges import powers_of_ten

costs = powers_of_ten(-2, 2)


@settings(max_examples=60)
@given(st.floats(0.001, 0.999), st.floats(0.5, 20), costs, costs, st.floats(-15, 15))
def test_against_the_oracle(prior, separation, cost_miss, cost_false_alarm, threshold):
    reply = ask(
        "classifier",
        prior=prior,
        separation=separation,
        cost_miss=cost_miss,
        cost_false_alarm=cost_false_alarm,
        threshold=threshold,
    )

    def mistakes(cut):
        return prior * mp.ncdf(cut, separation), (1 - prior) * mp.ncdf(-cut)

    def cost(cut):
        return mp.fdot(mistakes(cut), (cost_miss, cost_false_alarm))

    best = reply["best_threshold"]
    assert (reply["miss"], reply["false_alarm"]) == tuple(map(close, mistakes(threshold)))
    assert reply["error"] == close(sum(mistakes(threshold)))
    assert reply["expected_cost"] == close(cost(threshold))
    assert reply["best_error"] == close(sum(mistakes(best)))
    assert reply["best_cost"] == close(cost(best))
    of_saying_0 = cost_miss * prior * mp.npdf(best, separation)
    assert of_saying_0 / (cost_false_alarm * (1 - prior) * mp.npdf(best)) == close(1)


@pytest.mark.parametrize(
    ("prior", "best", "least"), [(0.5, "1", "0.1587"), (0.3, "1.424", "0.1387")]
)
def test_the_worked_examples(prior, best, least):
    reply = ask("classifier", prior=prior, threshold=best)
    assert f"boundary, at {best}:" in reply["view"]["sentence"]
    assert facts(reply)["Error rate"] == facts(reply)["Expected cost"] == least


def test_the_shaded_areas_are_the_mistakes():
    reply = ask("classifier", prior=0.3, threshold=0.47)
    for kind in ("miss", "false_alarm"):
        shaded = traces(reply)[kind]
        assert np.trapezoid(shaded["y"], shaded["x"]) == pytest.approx(reply[kind], abs=1e-3)


@pytest.mark.parametrize(
    ("state", "answer", "error"),
    [
        ({"prior": 0}, 0, 0),
        ({"prior": 1}, 1, 0),
        ({"separation": 0, "prior": 0.3}, 0, 0.3),
        ({"separation": 0, "prior": 0.3, "cost_miss": 10}, 1, 0.7),
    ],
)
def test_sometimes_it_is_best_to_ignore_the_measurement(state, answer, error):
    reply = ask("classifier", **state)
    assert (reply["best_threshold"], reply["best_error"]) == (None, close(error))
    assert reply["view"]["sentence"].endswith(f"always saying {answer}.")


def test_only_a_threshold_at_the_boundary_is_congratulated():
    assert "You have found" in ask("classifier", prior=0.3, threshold=1.42)["view"]["sentence"]
    assert "You have found" not in ask("classifier", prior=0.3, threshold=1.3)["view"]["sentence"]
    assert (
        "You have found"
        not in ask("classifier", prior=0.01, separation=0.5, threshold=5)["view"]["sentence"]
    )


def test_a_gain_too_small_to_show_is_not_called_a_cut():
    sentence = ask("classifier", threshold=1.02)["view"]["sentence"]
    assert sentence.endswith("moving it to 1, where the curves cross, gains only a sliver.")


def test_unequal_costs_are_judged_by_cost_and_name_the_posterior_that_balances_them():
    away, found, blind = (
        ask("classifier", cost_miss=9, **state)["view"]["sentence"]
        for state in ({"threshold": 1}, {"threshold": -0.1}, {"separation": 0, "prior": 0.3})
    )
    assert away == (
        "Your threshold costs 0.7933 a case; "
        "moving it to −0.09861, where p(1 | x) = 0.1, cuts that to 0.3503."
    )
    assert found.startswith("Your threshold costs 0.3503 a case. You have found")
    assert blind.startswith("Your threshold costs")  # always saying 1 is wrong more often
    assert blind.endswith("always saying 1.")
