import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.explorers.asking import ask, facts, traces
from tests.probability.oracle import beta_density, close, is_beta_quantile, mp

shapes = st.floats(-3, 6).map(lambda power: 10**power)


@settings(max_examples=25)
@given(shapes, shapes, st.floats(0, 9), st.floats(0, 1), st.floats(0.01, 0.9999))
def test_against_exact_arithmetic(a, b, size, share, level):
    n = round(10**size)
    m = round(share * n)
    reply = ask("beta-posterior", a=a, b=b, n=n, m=m, level=level)
    a_post, b_post, tail = mp.mpf(a) + m, mp.mpf(b) + (n - m), (1 - mp.mpf(level)) / 2
    assert reply["mean"] == close(a_post / (a_post + b_post))
    assert reply["mle"] == close(mp.mpf(m) / n)
    assert is_beta_quantile(reply["credible"][0], tail, a_post, b_post)
    assert is_beta_quantile(reply["credible"][1], tail, a_post, b_post, upper=True)
    assert m == 0 or is_beta_quantile(reply["clopper_pearson"][0], tail, m, n - m + 1)


def test_the_worked_example_reads_as_in_the_lesson():
    assert facts(ask("beta-posterior", a=4, b=11, n=4, m=0)) == {
        "◆ MLE": "0",
        "● MAP": "0.1765",
        "▲ Mean": "0.2105",
        "■ Median": "0.2002",
        "90% credible interval": "0.0797 to 0.3767",
        "90% Clopper–Pearson": "0 to 0.5271",
    }


@pytest.mark.parametrize(
    ("a", "b", "n", "m"),
    [(3, 3, 10, 2), (199, 286, 18_923, 4033), (1, 1, 10**9, 3 * 10**8), (1, 1, 10**9, 10**9)],
)
def test_the_posterior_is_drawn_true_and_wide_enough_to_see(a, b, n, m):
    reply = ask("beta-posterior", a=a, b=b, n=n, m=m)
    curve, shade = traces(reply)["posterior"], traces(reply)["shade"]
    start, end = reply["view"]["frames"][0]["axes"]["xaxis"]["range"]
    exact = [float(beta_density(x, a + m, b + n - m)) for x in curve["x"]]
    assert curve["y"] == pytest.approx(exact, abs=max(exact) / 100)
    assert np.trapezoid(shade["y"], shade["x"]) == pytest.approx(0.9, abs=0.01)
    assert start <= reply["credible"][0] < reply["credible"][1] <= end
    assert reply["credible"][1] - reply["credible"][0] > (end - start) / 50


def test_a_u_shaped_prior_climbs_out_of_the_frame_at_both_ends():
    reply = ask("beta-posterior", a=0.1, b=0.1, n=0, m=0)
    heights = traces(reply)["prior"]["y"]
    top = reply["view"]["frames"][0]["axes"]["yaxis"]["range"][1]
    assert min(heights[0], heights[-1]) > top > 10 * min(heights) > 0


@pytest.mark.parametrize(("shape", "why"), [(1, "flat"), (0.5, "U-shaped")])
def test_what_is_undefined_is_explained(shape, why):
    reply = ask("beta-posterior", a=shape, b=shape, n=0, m=0)
    assert (reply["mle"], reply["map"], reply["clopper_pearson"]) == (None, None, None)
    assert f"a {why} posterior has no single MAP" in reply["view"]["sentence"]
    assert "need at least one trial" in reply["view"]["sentence"]


def test_a_quantile_never_reads_as_an_end_that_it_cannot_reach():
    shown = facts(ask("beta-posterior", a=0.001, b=0.001, n=0, m=0))
    assert shown["90% credible interval"] == "almost 0 to almost 1"
