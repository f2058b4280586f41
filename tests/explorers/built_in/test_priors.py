import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.explorers.asking import ask, facts
from tests.probability.oracle import close, is_beta_quantile, mp


@pytest.mark.parametrize(
    ("state", "expected"),
    [
        (
            {"n": 20},
            [
                ("mean 0.057", "0.027 to 0.095"),
                ("mean 0.229", "0.123 to 0.352"),
                ("mean 0.227", "0.099 to 0.384"),
                ("mean 0.203", "0.078 to 0.362"),
            ],
        ),
        (
            {"n": 40, "mirror": True},
            [
                ("mean 0.755", "0.694 to 0.812"),
                ("mean 0.218", "0.134 to 0.315"),
                ("mean 0.214", "0.120 to 0.325"),
                ("mean 0.201", "0.108 to 0.312"),
            ],
        ),
    ],
)
def test_the_worked_table(state, expected):
    reply = ask("priors", **state)
    means = [frame["labels"][1]["text"] for frame in reply["view"]["frames"]]
    assert list(zip(means, facts(reply).values(), strict=True)) == expected


@settings(max_examples=25)
@given(st.integers(0, 5000), st.floats(0, 1), st.floats(0.01, 0.99))
def test_against_the_oracle(n, share, level):
    reply = ask("priors", n=n, share=share, level=level)
    m, tail = reply["m"], (1 - mp.mpf(level)) / 2
    assert abs(m - n * share) <= 0.500001
    for belief in reply["posteriors"]:
        a, b = mp.mpf(belief["a"]) + m, mp.mpf(belief["b"]) + n - m
        low, high = belief["credible"]
        assert belief["mean"] == close(a / (a + b))
        assert is_beta_quantile(low, tail, a, b)
        assert is_beta_quantile(high, tail, a, b, upper=True)


def test_the_sentence_follows_the_data_as_they_grow():
    early, none, late = (ask("priors", n=n)["view"]["sentence"] for n in (20, 0, 5000))
    assert "4 of 20" in early
    assert "84%" in early
    assert "no data" in none
    assert "hardly matters" in late


def test_an_interval_never_claims_to_reach_one():
    shown = facts(ask("priors", n=500, share=1, level=0.99))
    assert list(shown.values())[-1].endswith("almost 1")


def test_the_prior_still_matters_for_an_event_never_seen():
    sentence = ask("priors", n=1000, share=0)["view"]["sentence"]
    assert "run from 0.00009998 to 0.003941" in sentence
    assert "hardly matters" not in sentence
