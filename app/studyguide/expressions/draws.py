"""The functions that give each variant of a problem its own numbers."""

import math
from random import Random

from studyguide.expressions.errors import ExpressionError
from studyguide.expressions.function import POSITIVE, REAL, WHOLE, Function
from studyguide.probability.reals import Pointwise

_MAX_STEPS = 1e15


def draws(random: Random | None) -> dict[str, Function]:
    """`choice`, `randint` and `uniform`, drawing from `random`; without one they refuse."""

    def pick(count: int) -> int:
        if random is None:
            raise ExpressionError("Random values can only be drawn in a problem's values block.")
        return random.randrange(count)

    def choice(*options: float) -> float:
        return options[pick(len(options))]

    def uniform(low: float, high: float, step: float = 1.0) -> float:
        steps = (high - low) / step
        if steps < 0:
            raise ExpressionError("In a random range, the lower end comes first.")
        if steps > _MAX_STEPS:
            raise ExpressionError("This random range has too many steps.")
        offset = step * pick(math.floor(steps + 1e-9) + 1)
        # Rounded, so that the value marked is the 0.3 that is shown and not 0.30000000000000004.
        scale = max(abs(low), abs(high), step)
        return round(float(low + offset), 14 - math.floor(math.log10(scale))) + 0.0

    return {
        "choice": Function(Pointwise(choice), {"value": REAL}, repeats=True),
        "randint": Function(Pointwise(uniform), {"low": WHOLE, "high": WHOLE}),
        "uniform": Function(Pointwise(uniform), {"low": REAL, "high": REAL, "step": POSITIVE}),
    }
