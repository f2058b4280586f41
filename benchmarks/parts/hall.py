"""A hall of students who study and then sit a mock exam, against one process on SQLite."""

import asyncio
import gc
import sys
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import closing

from benchmarks.bench import Bench
from benchmarks.client import Client
from benchmarks.rehearsal import Rehearsal, rehearse
from benchmarks.report import Row, Table, figure, percentile
from benchmarks.servers import Product, Server, ms_since
from benchmarks.studying import Stored, stored
from benchmarks.timetable import SITTING, STUDYING, STUDYING_SECONDS, Hall, Student

QUICK_PACE = 5
GRACE_SECONDS = 3  # for what was begun in the timetable's last moments
EXAM_SECONDS = 60
# The whole hall's, live ones included, since one machine has only so many ports.
MOST_SOCKETS = 15_000
COUNTED_AT_ONCE = 8

Column = dict[str, str | float]


async def measure(bench: Bench) -> list[Table]:
    rehearsal, pace = await rehearse(bench.product()), QUICK_PACE if bench.quick else 1
    halls = [await _run(bench.product(), rehearsal, size, pace) for size in bench.students]
    waits, totals = zip(*halls, strict=True)
    sizes = list(map(figure, bench.students))
    return [
        Table(["Waiting, p50 / p99 in ms", *sizes], _rows(waits)),
        Table(["Over the whole hall", *sizes], _rows(totals)),
    ]


async def _run(
    product: Product, rehearsal: Rehearsal, size: int, pace: float
) -> tuple[Column, Column]:
    """Leaving `running` kills the server, with no chance to flush."""
    hall, connections = Hall(rehearsal, pace), max(1, min(6, MOST_SOCKETS // size - 1))
    with product.running() as server:
        students = [Student(hall, server, seed, connections) for seed in range(size)]
        seconds = STUDYING_SECONDS / pace + GRACE_SECONDS
        studying = await _period(hall, server, students, Student.study, seconds)
    with product.running(server.port) as server:
        sitting = await _period(hall, server, students, Student.sit_exam, EXAM_SECONDS)
    with product.running() as server:
        found = await _count(server, students)
    for error, count in hall.errors.most_common(5):
        print(f"{count} × {error}", file=sys.stderr)
    totals: Column = {
        "Connections for each student": connections,
        **{f"Studying: {what}": value for what, value in studying.items()},
        **{f"The exam: {what}": value for what, value in sitting.items()},
        "Errors": hall.errors.total(),
    }
    waits: Column = {what: _wait(hall.ms[what]) for what in (*STUDYING, *SITTING)}
    return waits, totals | _durability(students, found)


async def _period(
    hall: Hall,
    server: Server,
    students: Sequence[Student],
    attend: Callable[[Student], Awaitable[None]],
    seconds: float,
) -> Column:
    """Whoever has not finished after `seconds` is stopped."""
    answered = sum(student.visitor.client.answered for student in students)
    gc.disable()  # its pauses would be put down to the server
    hall.began, began = time.monotonic(), time.perf_counter()
    server_cpu, own_cpu = server.cpu_ms(), time.process_time()
    tasks = [asyncio.ensure_future(attend(student)) for student in students]
    done, late = await asyncio.wait(tasks, timeout=seconds)
    ms, own_ms = ms_since(began), 1000 * (time.process_time() - own_cpu)
    server_ms = server.cpu_ms() - server_cpu
    for task in late:
        task.cancel()
    await asyncio.gather(*late, return_exceptions=True)
    await asyncio.gather(*done)  # raises any fault of the benchmark's own
    gc.enable()
    answered = sum(student.visitor.client.answered for student in students) - answered
    figures: Column = {
        "requests a second": answered / ms * 1000,
        "students not finished in time": len(late),
        "server CPU, share of a core": f"{server_ms / ms:.0%}",
        "load generator's CPU": f"{own_ms / ms:.0%}",
        "server memory, MB": server.memory_mb(),
        "live sockets open": sum(student.visitor.is_listening for student in students),
    }
    for student in students:
        student.visitor.close()
    return figures


async def _count(server: Server, students: Sequence[Student]) -> list[Stored]:
    async def count(share: Sequence[Student]) -> list[Stored]:
        found = []
        with closing(Client(server)) as client:
            for student in share:
                client.cookies = student.visitor.client.cookies
                found.append(await stored(client))
        return found

    length = -(-len(students) // COUNTED_AT_ONCE)
    shares = (students[start : start + length] for start in range(0, len(students), length))
    return [each for share in await asyncio.gather(*map(count, shares)) for each in share]


def _durability(students: Sequence[Student], found: Sequence[Stored]) -> Column:
    """What was under way at a kill may be stored without having been acknowledged."""
    pairs = list(zip(students, found, strict=True))
    return {
        "Grades acknowledged": sum(student.drill.acknowledged for student in students),
        "Grades stored": sum(own.grades for own in found),
        "Papers acknowledged": sum(student.paper.is_handed_in for student in students),
        "Papers stored": sum(own.papers for own in found),
        "Students who lost something acknowledged": sum(
            own.grades < student.drill.acknowledged or own.papers < student.paper.is_handed_in
            for student, own in pairs
        ),
        "Students with more stored than sent": sum(
            own.grades > student.drill.sent or own.papers > 1 for student, own in pairs
        ),
    }


def _wait(ms: Sequence[float]) -> str:
    return " / ".join(figure(percentile(ms, percent)) for percent in (50, 99)) if ms else ""


def _rows(columns: Sequence[Column]) -> list[Row]:
    return [[what, *(column[what] for column in columns)] for what in columns[0]]
