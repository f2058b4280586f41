import numpy as np
import pytest
from hypothesis import given

from studyguide.probability import beta, beta_curve
from tests.probability import oracle
from tests.probability.ranges import counts, shapes


@given(shapes, shapes, counts())
def test_the_curve_is_finite_and_follows_the_density(a, b, data):
    a, b = beta.posterior(a, b, *data)
    x, y, height = beta_curve.curve(a, b)
    assert (x[0], x[-1]) == (0, 1)
    assert (np.diff(x) >= 0).all()
    assert np.isfinite(y).all()
    assert y[40] == pytest.approx(float(oracle.beta_density(x[40], a, b)), rel=3e-5)
    if min(a, b) >= 1:
        assert np.trapezoid(y[1:-1], x[1:-1]) == pytest.approx(1, abs=0.01)
        assert y.max() == pytest.approx(height, rel=0.01)


@pytest.mark.parametrize("shape", [0.001, 0.1, 0.5])
def test_a_u_shape_climbs_out_of_the_frame_at_both_ends(shape):
    _, y, height = beta_curve.curve(shape, shape)
    assert y.min() < height < min(y[0], y[-1])
