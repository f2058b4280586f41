from fractions import Fraction

from hypothesis import example, given, settings

from studyguide.probability.diagnostic import diagnose
from tests.probability.oracle import close
from tests.probability.ranges import probabilities


@settings(max_examples=400)
@given(probabilities, probabilities, probabilities)
@example(1e-300, 1e-300, 0.0)
@example(1e-200, 1e-200, 1e-300)
@example(5e-324, 5e-324, 5e-324)
@example(1 - 1e-16, 1 - 1e-16, 1 - 1e-16)
@example(0.0, 0.9, 0.0)
@example(1.0, 1.0, 0.5)
def test_against_exact_fractions(prevalence, sensitivity, false_positive_rate):
    ill, found, alarmed = map(Fraction, (prevalence, sensitivity, false_positive_rate))
    positive = ill * found + (1 - ill) * alarmed
    assert diagnose(prevalence, sensitivity, false_positive_rate) == (
        close(positive),
        close(ill * found / positive if positive else None),
        close((1 - ill) * (1 - alarmed) / (1 - positive) if positive < 1 else None),
    )
