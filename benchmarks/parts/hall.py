"""A thousand students reading, dragging and grading at once, against one process on SQLite."""

import asyncio
import json
import operator
import resource
import sys
import time
from collections import Counter, defaultdict
from contextlib import closing
from random import Random

from benchmarks.bench import Bench
from benchmarks.client import FRAGMENT, Client, RefusedError, Reply
from benchmarks.report import Row, Table, percentile
from benchmarks.servers import Product, Server, ms_since
from benchmarks.slider_requests import any_state, slide
from benchmarks.studying import LECTURES, PROBLEMS, Drill, attempt

STUDENTS = 1000
ARRIVING_SECONDS, SECONDS = 15, 45
THINKING_SECONDS = (5, 25)
RUSH = 3  # the same class again, this many times as fast
REQUESTS_IN_A_DRAG, MOVE_SECONDS = 60, 1 / 60


class Hall:
    def __init__(self, pace: float) -> None:
        self.pace = pace
        self.ms: dict[str, list[float]] = defaultdict(list)
        self.errors: Counter[str] = Counter()

    def note(self, what: str, reply: Reply) -> None:
        self.ms[what].append(reply.ms)


class Student:
    def __init__(self, hall: Hall, server: Server, seed: int) -> None:
        self.hall = hall
        self.client = Client(server)
        self.drill = Drill(self.client)
        self.random = Random(seed)

    async def attend(self) -> None:
        """Keeps to a timetable, so that a slow server does not lighten its own load."""
        began, due = time.monotonic(), self.random.uniform(0, ARRIVING_SECONDS)
        activities = {self.read: 20, self.drag: 20, self.grade: 50, self.answer: 5, self.search: 5}
        activity = self.arrive
        while due < SECONDS:
            await asyncio.sleep(began + due / self.hall.pace - time.monotonic())
            try:
                await activity()
            except (RefusedError, OSError, EOFError) as error:
                self.hall.errors[f"{activity.__name__}: {error}"] += 1
            due += self.random.uniform(*THINKING_SECONDS)
            (activity,) = self.random.choices(list(activities), list(activities.values()))

    async def arrive(self) -> None:
        self.hall.note("The home page", await self.client.get("/"))

    async def read(self) -> None:
        path = f"/lectures/{self.random.choice(LECTURES)}"
        self.hall.note("A lecture", await self.client.get(path))

    async def drag(self) -> None:
        for _ in range(REQUESTS_IN_A_DRAG):
            reply = await slide(self.client, any_state(self.random))
            self.hall.note("A slider", reply)
            await asyncio.sleep(MOVE_SECONDS - reply.ms / 1000)

    async def grade(self) -> None:
        if not self.drill.url:
            self.hall.note("Starting a round", await self.drill.start())
        self.hall.note("A grade", await self.drill.grade(self.random.randint(1, 4)))

    async def answer(self) -> None:
        problem, variant = self.random.choice(PROBLEMS), self.random.randrange(1000)
        page, marked = await attempt(self.client, problem, variant)
        self.hall.note("A problem", page)
        self.hall.note("Marking an answer", marked)

    async def search(self) -> None:
        word = self.random.choice(("prior", "mu", "interval", "entropy", "bayes"))
        self.hall.note("A search", await self.client.get(f"/search?q={word}", FRAGMENT))


async def measure(bench: Bench) -> list[Table]:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 8 * STUDENTS), most_files))
    halls = usual, rushed = Hall(pace=1), Hall(pace=RUSH)
    totals = [await _totals(bench.product(), hall) for hall in halls]
    timings: list[Row] = [
        [what, len(ms), *(percentile(hall.ms[what], p) for hall in halls for p in (50, 99))]
        for what, ms in sorted(usual.ms.items())
    ]
    for error, count in (usual.errors + rushed.errors).most_common(5):
        print(f"{count} × {error}", file=sys.stderr)
    headings = ["With 1,000 students", "Requests", "p50, ms", "p99, ms"]
    return [
        Table([*headings, "Rushed p50, ms", "Rushed p99, ms"], timings),
        Table(
            ["Over the whole class", "Usual pace", "Rushed"],
            [[what, *(each[what] for each in totals)] for what in totals[0]],
        ),
    ]


async def _totals(product: Product, hall: Hall) -> dict[str, str | float]:
    with product.running() as server:
        began, idle_cpu = time.perf_counter(), server.cpu_ms()
        students = [Student(hall, server, seed) for seed in range(STUDENTS)]
        await asyncio.gather(*(student.attend() for student in students))
        ms, cpu, memory = ms_since(began), server.cpu_ms() - idle_cpu, server.memory_mb()
        for student in students:
            student.client.close()
    with product.running() as restarted:  # the first was killed, with no chance to flush
        stored = [await _grades_stored(restarted, student) for student in students]
    acknowledged = [student.drill.acknowledged for student in students]
    return {
        "Requests a second": sum(map(len, hall.ms.values())) / ms * 1000,
        "Errors": hall.errors.total(),
        "Grades acknowledged": sum(acknowledged),
        "Grades stored, after a kill and a restart": sum(stored),
        "Students whose counts differ": sum(map(operator.ne, acknowledged, stored)),
        "Server CPU, as a share of one core": f"{cpu / ms:.0%}",
        "Server memory, MB": memory,
    }


async def _grades_stored(server: Server, student: Student) -> int:
    with closing(Client(server)) as client:
        client.cookies = student.client.cookies
        return len(json.loads((await client.get("/progress/export")).text)["reviews"])
