"""How close a number must be to count as another."""

from dataclasses import dataclass

# Room for floating point, so that 0.33 is within 1% of 1/3 and 0.1 + 0.2 is exactly 0.3.
ROUNDING = 1e-12
# What 0.1 + 0.2 - 0.3 and its like leave behind.
ALMOST_ZERO = 1e-15


@dataclass(frozen=True, slots=True)
class Tolerance:
    """A share of the target. Never an absolute amount: 0 must not pass for 0.00095."""

    share: float

    def is_near(self, value: float, target: float) -> bool:
        if target == 0:
            return abs(value) < ALMOST_ZERO
        return abs(value - target) <= (self.share + ROUNDING) * abs(target)

    def accepts(self, value: float, target: float) -> bool:
        """Near enough, and not rounded to certainty: 1 must not pass for 0.9999995 either."""
        if 0 < target < 1 and self.is_near(1, target):
            gap = max((1 - target) / 2, ALMOST_ZERO)
            return self.is_near(value, target) and abs(value - target) <= gap
        return self.is_near(value, target)


USUAL = Tolerance(0.01)
EXACT = Tolerance(0)
