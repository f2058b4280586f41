"""Measure the product, and print the figures as Markdown tables."""

import argparse
import os
import platform
import resource
import signal
import sys
import tempfile
import time
from datetime import UTC, datetime
from pathlib import Path

import psutil
import uvloop

from benchmarks.bench import HALL_SIZES, Bench
from benchmarks.parts import (
    charts,
    costs,
    crowd,
    editing,
    explorers,
    hall,
    history,
    pages,
    reading,
    server,
    sliders,
    stalls,
)
from benchmarks.report import Table

PARTS = {
    part.__name__.rpartition(".")[2]: part
    for part in (
        *(costs, crowd, hall, sliders, charts, server, explorers),
        *(pages, reading, editing, stalls, history),
    )
}
WITH_PEERS = {"sliders", "charts", "server", "editing"}
DOCUMENT = Path(__file__).parents[1] / "docs" / "performance.md"


def main() -> None:
    options = _options()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that servers are stopped too
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(
            Path(scratch),
            options.peers.absolute(),
            options.baseline,
            options.students,
            options.quick,
        )
        _publish([_machine()], options.record)
        for name in options.parts:
            began = time.monotonic()
            _publish(uvloop.run(PARTS[name].measure(bench)), options.record)
            print(f"({name} took {time.monotonic() - began:.0f} s)\n", file=sys.stderr)


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks",
        description=__doc__,
        epilog="\n".join(f"{name:10} {part.__doc__}" for name, part in PARTS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("parts", nargs="*", default=list(PARTS), help="default: all, as below")
    parser.add_argument("--peers", type=Path, default=".venv-peers", help="the peers' environment")
    parser.add_argument(
        "--baseline",
        type=Path,
        metavar="COMMAND",
        help="another checkout's `studyguide`, which `costs` and `crowd` then measure too",
    )
    parser.add_argument(
        "--students", type=int, nargs="+", default=HALL_SIZES, metavar="N", help="sizes of `hall`"
    )
    purpose = parser.add_mutually_exclusive_group()
    purpose.add_argument("--record", action="store_true", help="update docs/performance.md")
    purpose.add_argument("--quick", action="store_true", help="fewer turns, smaller sizes")
    options = parser.parse_args()
    if unknown := set(options.parts) - PARTS.keys():
        parser.error(f"there is no part {min(unknown)}; choose from {', '.join(PARTS)}")
    if WITH_PEERS.intersection(options.parts) and not (options.peers / "bin").is_dir():
        parser.error(f"{options.peers} is not an environment; `make benchmark` makes one")
    return options


def _machine() -> Table:
    described = Path("/proc/cpuinfo").read_text().splitlines()
    models = (line.partition(": ")[2] for line in described if line.startswith("model name"))
    row = (
        f"{datetime.now(UTC):%Y-%m-%d}",
        next(models, platform.machine()),
        len(os.sched_getaffinity(0)),
        psutil.virtual_memory().total / 2**30,
        platform.python_version(),
    )
    return Table(["Measured on", "Processor", "Cores", "Memory, GiB", "Python"], [row])


def _publish(tables: list[Table], record: bool) -> None:
    for table in tables:
        print(table, flush=True)
        if record:
            DOCUMENT.write_text(table.put_into(DOCUMENT.read_text()))


main()
