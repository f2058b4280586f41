"""Lists of numbers, and lining them up with each other and with a chart's axes."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from studyguide.expressions.errors import ExpressionError
from studyguide.probability.reals import Array


@dataclass(frozen=True, eq=False)
class Vector:
    """A list. Its items run along the last dimension; any before that are a chart's axes."""

    items: Array

    def __len__(self) -> int:
        return int(self.items.shape[-1])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Vector) and self.items.tobytes() == other.items.tobytes()

    def __hash__(self) -> int:
        return hash(self.items.tobytes())

    def __repr__(self) -> str:
        """Its length and a hash, for fingerprints. Last bits are left out, as processors differ."""
        coarse = self.items.astype("<f4").tobytes()
        return f"Vector({len(self)}, {hashlib.blake2b(coarse, digest_size=12).hexdigest()})"


Named = float | Vector
"""What a name stands for in a lesson or a problem."""
Value = float | Array | Vector
"""A number, a number at each point of a chart's axes, or a list."""


def items_of(value: Value) -> Array:
    """A list's items. As in R, a number is a list of one."""
    return value.items if isinstance(value, Vector) else np.asarray(value, float)[..., np.newaxis]


def list_of(items: Array) -> Value:
    return items[..., 0] if items.shape[-1] == 1 else Vector(items)


def lined_up(values: Sequence[Value]) -> list[Array]:
    """Arrays that broadcast item by item. R would recycle a shorter list, which hides mistakes."""
    arrays = [items_of(value) for value in values]
    if len(lengths := sorted({array.shape[-1] for array in arrays} - {1})) > 1:
        raise ExpressionError(
            f"A list of {lengths[0]:,} and a list of {lengths[1]:,} can't be paired item by item."
        )
    return arrays
