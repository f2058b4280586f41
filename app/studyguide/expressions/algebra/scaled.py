"""Arrays of numbers that neither overflow nor underflow, each with a bound on its error.

A float can't hold 1000! or 0.5^2000, and can't say whether 1e-17 is a difference or noise.
Marking by value needs both, so each number here is (digits ± error) × 2^scale.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from scipy import special

from studyguide.probability.reals import Array

ROUNDOFF = 2.0**-52

_LN2 = math.log(2)
_LARGEST_SCALE = 1e14  # beyond this, a float scale has no room for the digits
_SCALE_OF_ZERO = -1e300


class Scaled(NamedTuple):
    digits: Array
    """NaN where there is no value, as for 1/0."""
    error: Array
    scale: Array
    lost: Any
    """True where there may be a value, but rounding or sheer size has hidden it."""

    @property
    def known(self) -> Any:
        return np.isfinite(self.digits) & np.isfinite(self.error) & ~self.lost

    @property
    def undefined(self) -> Any:
        return ~self.known & ~self.lost

    @property
    def floats(self) -> Array:
        return _shifted(self.digits, self.scale)

    @property
    def float_error(self) -> Array:
        return _shifted(self.error, self.scale)

    @property
    def share(self) -> Array:
        """The relative error."""
        return np.where(self.error == 0, 0.0, self.error / np.abs(self.digits))

    @property
    def may_be_zero(self) -> Any:
        """Where the error leaves even its size in doubt, so that it can't be divided by."""
        return self.error > np.abs(self.digits) / 4


def scaled(digits: Any, error: Any, scale: Any = 0.0, lost: Any = np.False_) -> Scaled:
    """Normalised so that the digits, or the error if that is larger, are close to 1."""
    size = np.maximum(np.abs(digits), error)
    shift = np.frexp(size)[1]
    scale = np.where(size == 0, _SCALE_OF_ZERO, scale + shift)
    lost = lost | ((np.abs(scale) > _LARGEST_SCALE) & (size > 0))
    return Scaled(np.ldexp(digits, -shift), np.ldexp(error, -shift), scale, lost)


def from_floats(values: Any, error: Any = 0.0) -> Scaled:
    exact = (values == np.rint(values)) & (np.abs(values) < 1 / ROUNDOFF)
    return scaled(values, error + ROUNDOFF * np.abs(values) * ~exact)


def add(a: Scaled, b: Scaled) -> Scaled:
    scale = np.maximum(a.scale, b.scale)
    of_a, of_b = np.exp2(a.scale - scale), np.exp2(b.scale - scale)
    first, second = a.digits * of_a, b.digits * of_b
    digits = first + second
    # Sums of whole numbers are exact, and must stay so for N − m to be a true 0.
    exact = (digits - first == second) & (digits - second == first) & (of_a * of_b != 0)
    rounding = ROUNDOFF * np.abs(digits) * ~(exact | (a.digits == 0) | (b.digits == 0))
    return scaled(digits, a.error * of_a + b.error * of_b + rounding, scale, a.lost | b.lost)


def subtract(a: Scaled, b: Scaled) -> Scaled:
    return add(a, b._replace(digits=-b.digits))


def multiply(a: Scaled, b: Scaled) -> Scaled:
    digits = a.digits * b.digits
    error = a.error * (np.abs(b.digits) + b.error) + b.error * np.abs(a.digits)
    error = error + _rounding(digits, a.digits, b.digits)
    return scaled(digits, error, a.scale + b.scale, a.lost | b.lost)


def divide(a: Scaled, b: Scaled) -> Scaled:
    digits = np.where(b.digits == 0, np.nan, a.digits / b.digits)
    error = (a.error + np.abs(digits) * b.error) / (np.abs(b.digits) - b.error)
    lost = a.lost | b.lost | b.may_be_zero
    error = np.abs(error) + _rounding(digits, digits, b.digits)
    return scaled(digits, error, a.scale - b.scale, lost)


def power(base: Scaled, exponent: Scaled) -> Scaled:
    times, doubt = exponent.floats, exponent.float_error
    whole = np.rint(times)
    is_zero = base.digits == 0
    sign = np.where(np.abs(times - whole) <= doubt, 1 - 2 * (whole % 2), np.nan)
    logarithm = np.where(is_zero, 0, _log_size(base))
    error = np.abs(times) * np.where(is_zero, 0, base.share) + np.abs(logarithm) * doubt
    factor = np.where(base.digits < 0, sign, np.where(is_zero & (times != 0), 0.0, 1.0))
    factor = np.where((is_zero & (times < 0)) | np.isnan(base.digits), np.nan, factor)
    lost = base.lost | exponent.lost | base.may_be_zero | np.isinf(times)
    return _exponential(times * logarithm, error, factor, lost)


def exp(x: Scaled) -> Scaled:
    return _exponential(x.floats, x.float_error, 1.0, x.lost | np.isinf(x.floats))


def log(x: Scaled) -> Scaled:
    value = np.where(x.digits > 0, _log_size(x), np.nan)
    return scaled(value, x.share + 2 * ROUNDOFF * np.abs(value), lost=x.lost | x.may_be_zero)


def gamma(x: Scaled, exponent: int = 1) -> Scaled:
    """Γ(x), or with an exponent of −1 its reciprocal, which is 0 at the poles."""
    value = x.floats
    whole = np.rint(value)
    pole = (whole <= 0) & (np.abs(value - whole) <= x.float_error)
    value = np.where(pole, 1.0, value)
    factor = np.where(pole, np.nan if exponent > 0 else 0.0, special.gammasgn(value))
    error = np.abs(special.digamma(value)) * x.float_error + 8 * ROUNDOFF
    return _exponential(exponent * special.gammaln(value), error, factor, x.lost | np.isinf(value))


def _exponential(logarithm: Array, error: Array, factor: Any, lost: Any) -> Scaled:
    scale = np.rint(logarithm / _LN2)
    digits = factor * np.exp(logarithm - scale * _LN2)
    share = error + 2 * ROUNDOFF * np.abs(logarithm) + ROUNDOFF * (logarithm != 0)
    lost = lost | ((share > 0.5) & (factor != 0))
    return scaled(digits, np.abs(digits) * np.expm1(share), scale, lost)


def _log_size(x: Scaled) -> Array:
    near = np.clip(x.scale, -900, 900)
    return np.asarray(np.log(np.abs(x.digits) * np.exp2(near)) + (x.scale - near) * _LN2)


def _rounding(result: Array, first: Array, second: Array) -> Array:
    """None where the two factors have so few bits that their product is exact."""
    exact = (first == first.astype(np.float32)) & (second == second.astype(np.float32))
    return np.asarray(ROUNDOFF * np.abs(result) * ~exact)


def _shifted(digits: Array, scale: Array) -> Array:
    with np.errstate(all="ignore"):
        return np.asarray(np.ldexp(digits, np.clip(scale, -2000, 2000).astype(np.int32)))
