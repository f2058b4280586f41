"""A progress bar for a course that is slow to load."""

import sys
import time
from collections.abc import Iterator, Sequence

import typer

QUIET_SECONDS = 0.5


def progress(paths: Sequence[str]) -> Iterator[str]:
    """Yield each lecture's path, showing a bar on standard error once loading has proved slow.

    A log gets one line in place of the bar.
    """
    quiet_until = time.monotonic() + QUIET_SECONDS
    done = 0
    while done < len(paths) and time.monotonic() < quiet_until:
        yield paths[done]
        done += 1
    if done == len(paths):
        return
    with typer.progressbar(
        length=len(paths), label="Rendering lectures", show_pos=True, file=sys.stderr
    ) as bar:
        bar.update(done)
        for path in paths[done:]:
            yield path
            bar.update(1)
