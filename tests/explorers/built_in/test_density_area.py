import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.explorers.asking import ask, facts, traces
from tests.probability.oracle import beta_tails, close
from tests.probability.ranges import shapes

bounds = st.sampled_from([0.0, 1.0]) | st.floats(1e-6, 1)


@settings(max_examples=60)
@given(shapes, shapes, bounds, bounds)
def test_against_the_oracle(a, b, one, other):
    low, high = sorted((one, other))
    reply = ask("density-area", a=a, b=b, low=low, high=high)
    (below, from_low), (to_high, above) = beta_tails(low, a, b), beta_tails(high, a, b)
    assert (reply["below"], reply["above"]) == (close(below), close(above))
    assert reply["probability"] == close(to_high - below if below < 0.5 else from_low - above)


def test_the_shaded_area_is_the_probability():
    reply = ask("density-area")
    shaded = traces(reply)["area"]
    assert facts(reply)["P(s ≤ X ≤ t)"] == "0.3651"
    assert np.trapezoid(shaded["y"], shaded["x"]) == pytest.approx(0.3651, abs=1e-3)


def test_a_point_has_a_density_but_no_probability():
    reply = ask("density-area", low=0.5, high=0.5)
    assert facts(reply)["P(s ≤ X ≤ t)"] == "0"
    assert "1.875" in reply["view"]["sentence"]


def test_an_area_beyond_a_float_is_not_called_zero_or_one():
    shown = facts(ask("density-area", a=1e6, b=1e6))
    assert list(shown.values()) == ["almost 1", "0.2", "almost 0", "almost 0"]


def test_a_flat_density_has_height_one():
    assert ask("density-area", a=1, b=1, low=0.7, high=0.71)["view"]["sentence"].endswith("of 1.")
