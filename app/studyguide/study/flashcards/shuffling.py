"""A shuffled order that is computed, not stored, so a round costs the same at any size."""

from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray


def shuffled(ids: Sequence[str], seed: str, after: str | None = None) -> list[str]:
    """`ids` in the order that `seed` gives them, starting from `after` and wrapping round.

    Each id's place depends on nothing but itself and the seed, so adding or removing
    flashcards leaves the others in order, and `after` need no longer be among them.
    """
    ranks = _ranks(_digests(tuple(ids)), seed)
    if after is not None:
        ranks -= _ranks(np.array([_digest(after)], dtype=np.uint64), seed)
    return [ids[index] for index in np.argsort(ranks).tolist()]


def _digest(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest())


@lru_cache(maxsize=64)
def _digests(ids: tuple[str, ...]) -> NDArray[np.uint64]:
    return np.array([_digest(each) for each in ids], dtype=np.uint64)


def _ranks(digests: NDArray[np.uint64], seed: str) -> NDArray[np.uint64]:
    """SplitMix64's finaliser, in which every bit of the seed moves every bit of the rank."""
    mixed: NDArray[np.uint64] = digests ^ np.uint64(_digest(seed))
    for shift, multiplier in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        mixed = (mixed ^ (mixed >> np.uint64(shift))) * np.uint64(multiplier)
    mixed ^= mixed >> np.uint64(31)
    return mixed
