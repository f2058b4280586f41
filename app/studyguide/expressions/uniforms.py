"""Uniform random numbers that depend only on a key and on their position.

A longer list, or more repeats, therefore keeps the draws that there were already, and no
library's version can change them. The generator is SplitMix64, which can jump to any position.
"""

import hashlib

import numpy as np

from studyguide.probability.reals import Array

_GOLDEN_RATIO = 0x9E3779B97F4A7C15


def uniforms(key: object, shape: tuple[int, ...]) -> Array:
    """An array of numbers strictly between 0 and 1.

    Adding a first dimension to `shape` keeps these numbers, as its first slice.
    """
    state = np.array([_hashed(key)], np.uint64)
    for depth, size in enumerate(reversed(shape)):
        stride = np.uint64(_hashed(depth) | 1 if depth else _GOLDEN_RATIO)
        state = state + stride * np.arange(size, dtype=np.uint64).reshape(size, *[1] * depth)
    state = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    state = (state ^ (state >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.asarray(((state >> np.uint64(32)) + 0.5) / 2.0**32, float)


def _hashed(key: object) -> int:
    return int.from_bytes(hashlib.blake2b(ascii(key).encode(), digest_size=8).digest())
