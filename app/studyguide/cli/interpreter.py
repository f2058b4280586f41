"""Settings of Python itself, for a process that is ours alone."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager


def tune() -> None:
    # Nothing here multiplies large matrices, and idle BLAS threads spin while NumPy loads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # At the usual 700, collections take a fifth of start-up and find next to nothing.
    gc.set_threshold(50_000)
    # A slider's reply waits this long, several times over, while another thread computes.
    sys.setswitchinterval(0.0005)


@contextmanager
def loading() -> Iterator[None]:
    """What imports make lives for good, so no collection need ever walk it."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
