from hypothesis import example, given

from studyguide.probability import information
from tests.probability.oracle import close, mp
from tests.probability.ranges import probabilities


def cross_entropy(p, q):
    p, q = mp.mpf(p), mp.mpf(q)
    return -(p * mp.log(q) if p else 0) - ((1 - p) * mp.log1p(-q) if p < 1 else 0)


@given(probabilities, probabilities)
@example(0.3, 0.3 + 1e-12)
@example(0.3, 0.331)
@example(1e-200, 1.11e-200)
@example(0.5, 0.0)
def test_against_the_definitions(p, q):
    assert information.entropy(p) == close(cross_entropy(p, p))
    assert information.cross_entropy(p, q) == close(cross_entropy(p, q))
    assert information.divergence(p, q) == close(cross_entropy(p, q) - cross_entropy(p, p))
