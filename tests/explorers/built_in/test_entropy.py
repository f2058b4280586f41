import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.explorers.asking import ask, facts, traces
from tests.probability.oracle import close, mp

inside = st.floats(1e-9, 1 - 1e-9)


@settings(max_examples=60)
@given(inside, inside, st.sampled_from(["bits", "nats"]), st.booleans())
def test_against_the_definitions(p, q, unit, swap):
    reply = ask("entropy", p=p, q=q, unit=unit, swap=swap)
    truth, model = ([mp.mpf(each), 1 - mp.mpf(each)] for each in ((q, p) if swap else (p, q)))

    def cost(shares, code):
        base = 2 if unit == "bits" else mp.e
        return -sum(share * mp.log(word, base) for share, word in zip(shares, code, strict=True))

    assert reply["entropy"] == close(cost(truth, truth))
    assert reply["cross_entropy"] == close(cost(truth, model))
    assert reply["kl"] == close(cost(truth, model) - cost(truth, truth))
    assert reply["reverse_kl"] == close(cost(model, truth) - cost(model, model))


def test_the_worked_example():
    assert facts(ask("entropy")) == {
        "Entropy H(p)": "0.722 bits",
        "KL(p ‖ q)": "0.278 bits",
        "Cross-entropy H(p, q)": "1.000 bits",
        "Reversed, KL(q ‖ p)": "0.322 bits",
    }
    assert facts(ask("entropy", swap=True))["KL(q ‖ p)"] == "0.322 bits"


def test_the_bar_reaches_the_curve_and_then_the_line():
    drawn = traces(ask("entropy", p=0.75, q=0.3, unit="nats"))
    curve, line = (np.interp(0.75, drawn[uid]["x"], drawn[uid]["y"]) for uid in ("curve", "code"))
    assert drawn["entropy"]["y"] == drawn["kl"]["base"] == [pytest.approx(curve, abs=1e-3)]
    assert drawn["kl"]["base"][0] + drawn["kl"]["y"][0] == pytest.approx(line)


def test_ruling_out_what_can_happen_costs_infinitely_much_one_way_only():
    reply = ask("entropy", p=0.5, q=0)
    assert (reply["cross_entropy"], reply["kl"], reply["reverse_kl"]) == (None, None, close(1))
    assert "infinite" in reply["view"]["sentence"]
