"""Fills an empty cache from other processes, while the command that needs it goes its own way.

They take the lectures from the last, and the command from the first, until it finds the rest done.
Nothing passes between them but the cache, so if one of them fails the command only takes longer.
"""

import os
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

import typer

from studyguide import cache_files
from studyguide.cli import interpreter
from studyguide.course import files
from studyguide.course.cache import Cache
from studyguide.settings import Settings

# A process takes a third of a second to start and 100 MB, so each must have enough to do.
BYTES_FOR_EACH = (100_000, 1_000_000, 2_000_000)


def start(settings: Settings) -> None:
    waiting = _unrendered_bytes(settings)
    shares = min(sum(waiting >= enough for enough in BYTES_FOR_EACH), _cores() - 1)
    if shares and not cache_files.can_keep(settings.course_cache):
        return
    for share in range(shares):
        places = settings.folder, settings.course_cache, settings.cache
        # Without -P, a numpy.py in the current folder would be run.
        command = [sys.executable, "-P", "-m", __name__, *places, os.getpid(), share, shares]
        threading.Thread(target=_run, args=[list(map(str, command))], daemon=True).start()


def _unrendered_bytes(settings: Settings) -> int:
    cache = Cache(settings.course_cache)
    stamps, _ = files.survey(settings.folder)
    return sum(
        size
        for path, (_, _, size, _) in stamps.items()
        if files.is_lecture(path) and not files.is_about_repository(path) and not cache.has(path)
    )


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _run(command: list[str]) -> None:
    quiet = subprocess.DEVNULL  # the command meets any fault for itself, and reports it
    subprocess.run(command, stdin=quiet, stdout=quiet, stderr=quiet)


def _fill(folder: Path, lectures: Path, cache: Path, parent: int, share: int, shares: int) -> None:
    interpreter.tune()
    with interpreter.loading():
        from studyguide.course.library import Library, UnfinishedError
        from studyguide.explorers.catalogue import BUILT_IN
        from studyguide.explorers.figures import figures_of

    if share == 0:
        for explorer in BUILT_IN.values():
            figures_of(explorer, cache)
    with suppress(UnfinishedError):  # the command has ended
        Library(folder, lectures).render_share(share, shares, lambda: os.getppid() == parent)


if __name__ == "__main__":
    typer.run(_fill)
