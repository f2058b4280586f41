"""The factors that the Binomial, Beta, Poisson and gamma formulas share, free of cancellation.

Written with log-gamma functions, these formulas subtract numbers near n log n from each other and
lose a digit for each power of ten in n. Splitting each factorial into Stirling's approximation
and its small error lets the large parts cancel on paper instead (Loader's saddle-point method).
Zeros give infinities and NaNs here; callers silence the warnings and fill in those points.
"""

import math

import numpy as np
from scipy.special import gammaln

from studyguide.probability.reals import Reals

_SERIES_FROM = 15.0  # where five terms of Stirling's series reach double precision


def log_gamma_kernel(shape: Reals, x: Reals) -> Reals:
    """log(x^shape e^−x / Γ(shape))."""
    return _log_peak(shape) - _deviance(shape, x)


def log_beta_kernel(a: Reals, b: Reals, x: Reals) -> Reals:
    """log(x^a (1 − x)^b / B(a, b))."""
    total = a + b
    peak = _log_peak(a) + _log_peak(b) - _log_peak(total)
    return peak - _deviance(a, total * x) - _deviance(b, total * (1 - x))


def _deviance(count: Reals, expected: Reals) -> Reals:
    ratio = expected / count
    excess: Reals = ratio - 1 - np.log(ratio)
    return count * excess


def _log_peak(z: Reals) -> Reals:
    """log(z^z e^−z / Γ(z))."""
    if isinstance(z, np.ndarray):
        direct = z * np.log(z) - z - gammaln(z)
        return np.where(z < _SERIES_FROM, direct, np.log(z / math.tau) / 2 - _stirling_error(z))
    if z < _SERIES_FROM:
        return z * math.log(z) - z - math.lgamma(z)
    return math.log(z / math.tau) / 2 - _stirling_error(z)


def _stirling_error(z: Reals) -> Reals:
    square = z * z
    tail = (1 / 1260 - (1 / 1680 - 1 / 1188 / square) / square) / square
    return (1 / 12 - (1 / 360 - tail) / square) / z
