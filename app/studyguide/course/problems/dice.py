"""Random draws that can be counted, so that a small problem is checked in every variant."""

from random import Random


class Dice(Random):
    """Reads its draws off `seed` like digits. Seed 0 gives every first option, −1 every last."""

    def __init__(self, seed: int) -> None:
        self.rest = seed
        self.combinations = 1

    def randrange(self, count: int) -> int:  # type: ignore[override]
        self.rest, digit = divmod(self.rest, count)
        self.combinations *= count
        return digit
