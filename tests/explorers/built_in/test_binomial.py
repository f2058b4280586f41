import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.explorers.asking import ask, facts, traces
from tests.probability.oracle import binomial_mass, close


@settings(max_examples=40)
@given(st.integers(0, 10_000), st.floats(0, 1), st.floats(0, 1), st.integers(0, 30))
def test_against_exact_arithmetic(n, mu, where, width):
    low = round(where * n)
    counts = range(low, min(low + width, n) + 1)
    reply = ask("binomial", n=n, mu=mu, low=low, high=counts[-1])
    exact = [binomial_mass(m, n, mu) for m in counts]
    assert len(reply["pmf"]) == n + 1
    assert reply["pmf"][low : counts.stop] == [close(each) for each in exact]
    assert reply["p_range"] == close(sum(exact))


def test_it_opens_on_eight_trials_with_the_tallest_bar_at_two():
    reply = ask("binomial")
    assert traces(reply)["inside"]["x"] == [1, 2, 3]
    assert traces(reply)["inside"]["hovertext"][1] == "P(m = 2) = 0.296475"
    assert facts(reply)["Mean Nμ"] == "2.4"
    assert reply["view"]["text"]["r"] == "sum(dbinom(1:3, 8, 0.3))"


def test_a_tie_names_both_modes():
    assert "0 and 1 tie" in ask("binomial", n=4, mu=0.2)["view"]["sentence"]


@pytest.mark.parametrize(("low", "high"), [(2, 2), (1, 5)])
def test_the_python_call_gives_the_probability_shown(low, high):
    from scipy.stats import binom

    reply = ask("binomial", n=9, mu=0.37, low=low, high=high)
    assert eval(reply["view"]["text"]["python"], {"binom": binom}) == close(reply["p_range"])


def test_a_possible_range_never_reads_as_impossible_or_certain():
    assert facts(ask("binomial", n=5000, mu=0.5, low=0, high=3))["P(0 ≤ m ≤ 3)"] == "almost 0"
    assert facts(ask("binomial", n=200, mu=0.5, low=1, high=200))["P(1 ≤ m ≤ 200)"] == "almost 1"
    assert facts(ask("binomial", n=200, mu=0.5, low=0, high=200))["P(0 ≤ m ≤ 200)"] == "1"


def test_the_bars_of_a_large_n_hold_nearly_all_the_probability():
    drawn = traces(ask("binomial", n=10_000, mu=0.3))["outside"]
    assert len(drawn["x"]) < 500
    assert sum(drawn["y"]) == pytest.approx(1, abs=1e-3)
