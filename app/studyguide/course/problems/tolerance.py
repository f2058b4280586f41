"""How close a number must be to count as another."""

from dataclasses import dataclass

# Room for floating point, so that 0.33 is within 1% of 1/3 and 0.1 + 0.2 is exactly 0.3.
ROUNDING = 1e-12


@dataclass(frozen=True, slots=True)
class Tolerance:
    share: float = 0  # of the target
    amount: float = 0
    stated: bool = True  # by the problem's author

    def is_near(self, value: float, target: float) -> bool:
        margin = self.amount * (1 + ROUNDING) + (self.share + ROUNDING) * abs(target)
        return abs(value - target) <= margin

    def accepts(self, value: float, target: float) -> bool:
        """Near enough, and not rounded to an end: 0 never passes for 0.00095, nor 1 for 0.9995."""
        if not self.is_near(value, target) or (value == 0 and target != 0):
            return False
        if not 0 < target < 1 or not self.is_near(1, target):
            return True
        if self.amount:
            return value < 1
        return abs(value - target) <= (1 - target) / 2


USUAL = Tolerance(0.01, stated=False)
EXACT = Tolerance()
