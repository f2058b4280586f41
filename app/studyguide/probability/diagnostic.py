"""Bayes' theorem for a test with two results and a condition that is present or absent."""

from typing import NamedTuple

# Each factor is scaled by this exact power of two, so that products such as
# 1e-200 × 1e-200 don't underflow on the way to a ratio that is perfectly ordinary.
_SCALE = 2.0**500


class Diagnosis(NamedTuple):
    p_positive: float
    ppv: float | None
    """p(condition | positive), or None when nobody tests positive."""
    npv: float | None
    """p(no condition | negative), or None when nobody tests negative."""


def diagnose(prevalence: float, sensitivity: float, false_positive_rate: float) -> Diagnosis:
    healthy = 1 - prevalence
    return Diagnosis(
        p_positive=prevalence * sensitivity + healthy * false_positive_rate,
        ppv=_posterior(prevalence, sensitivity, healthy, false_positive_rate),
        npv=_posterior(healthy, 1 - false_positive_rate, prevalence, 1 - sensitivity),
    )


def _posterior(
    prior: float, likelihood: float, rival_prior: float, rival_likelihood: float
) -> float | None:
    if 0 in (rival_prior, rival_likelihood):
        return None if 0 in (prior, likelihood) else 1.0
    joint = (prior * _SCALE) * (likelihood * _SCALE)
    rival = (rival_prior * _SCALE) * (rival_likelihood * _SCALE)
    return joint / (joint + rival)
