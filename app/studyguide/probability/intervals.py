"""Intervals for a probability after m events in n trials.

The three confidence intervals need n ≥ 1: with no data they are undefined.
"""

import math

from studyguide.probability import beta, normal
from studyguide.probability.reals import Interval


def credible(n: int, m: int, level: float, a: float, b: float) -> Interval:
    """The equal-tailed posterior interval under a Beta(a, b) prior."""
    return beta.interval(*beta.posterior(a, b, n, m), level)


def clopper_pearson(n: int, m: int, level: float) -> Interval:
    """Every μ that neither one-sided Binomial test rejects."""
    tail = (1 - level) / 2
    return Interval(
        0.0 if m == 0 else beta.quantile(tail, m, n - m + 1),
        1.0 if m == n else beta.upper_quantile(tail, m + 1, n - m),
    )


def wilson(n: int, m: int, level: float) -> Interval:
    """Every μ within z of its own standard errors of m/n: the roots of a quadratic."""
    z = normal.critical_value(level)
    larger = m + z * z / 2 + z * math.sqrt(m * (n - m) / n + z * z / 4)
    # The smaller root comes from the product of the two, as subtracting would cancel.
    return Interval(
        0.0 if m == 0 else m * m / (n * larger),
        1.0 if m == n else larger / (n + z * z),
    )


def wald(n: int, m: int, level: float) -> Interval:
    """m/n ± z estimated standard errors. Not clipped: leaving [0, 1] is one of its faults."""
    margin = normal.critical_value(level) * math.sqrt(m * (n - m) / n) / n
    return Interval(m / n - margin, m / n + margin)
