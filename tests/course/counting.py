"""Measures work without a clock."""

import sys


def calls(work):
    """Work as a count of calls, which no busy machine can change."""
    count = 0

    def tally(*_):
        nonlocal count
        count += 1

    sys.setprofile(tally)
    try:
        work()
    finally:
        sys.setprofile(None)
    return count
