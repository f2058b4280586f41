"""Random draws that a seed reproduces on any machine."""

from random import Random

import numpy as np
from numpy.typing import NDArray

from studyguide.probability.reals import Array


def uniforms(seed: int, count: int) -> Array:
    """The seed's first `count` uniform numbers. A larger count extends the same draws.

    They come from Python's generator, whose stream, unlike NumPy's, is promised not to change.
    """
    draw = Random(seed).random
    return np.array([draw() for _ in range(count)])


def trials(seed: int, count: int, mu: float) -> NDArray[np.bool_]:
    """`count` Bernoulli trials, each an event with probability μ.

    Raising μ only turns failures into events, so a picture changes smoothly under a slider.
    """
    return uniforms(seed, count) < mu
