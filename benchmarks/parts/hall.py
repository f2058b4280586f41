"""A thousand students reading, dragging and grading at once, against one process on SQLite."""

import asyncio
import json
import resource
import time
from collections import Counter, defaultdict
from contextlib import closing
from random import Random

from benchmarks.bench import Bench
from benchmarks.client import FRAGMENT, Client, RefusedError, Reply
from benchmarks.report import Table, percentile
from benchmarks.servers import Server
from benchmarks.slider_requests import any_state, slide
from benchmarks.studying import LECTURES, PROBLEMS, Drill, attempt

STUDENTS = 1000
ARRIVING_SECONDS, SECONDS = 15, 45
THINKING_SECONDS = (4, 12)
REQUESTS_IN_A_DRAG, MOVE_SECONDS = 60, 1 / 60
# How often each is what a student does next.
ACTIVITIES = {"read": 20, "drag": 20, "grade": 50, "answer": 5, "search": 5}


class Hall:
    def __init__(self) -> None:
        self.closes_at = time.monotonic() + SECONDS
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
        await asyncio.sleep(self.random.uniform(0, ARRIVING_SECONDS))
        activity = "arrive"
        while True:
            try:
                await getattr(self, activity)()
            except (RefusedError, OSError, EOFError) as error:
                self.hall.errors[f"{activity}: {error}"] += 1
            pause = self.random.uniform(*THINKING_SECONDS)
            if time.monotonic() + pause > self.hall.closes_at:
                return
            await asyncio.sleep(pause)
            (activity,) = self.random.choices(list(ACTIVITIES), list(ACTIVITIES.values()))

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
        _, marked = await attempt(self.client, problem, variant)
        self.hall.note("Marking an answer", marked)

    async def search(self) -> None:
        word = self.random.choice(("prior", "mu", "interval", "entropy", "bayes"))
        self.hall.note("A search", await self.client.get(f"/search?q={word}", FRAGMENT))


async def measure(bench: Bench) -> list[Table]:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 8 * STUDENTS), most_files))
    product, hall_ms = bench.product(), 1000 * SECONDS
    with product.running() as server:
        hall, idle_cpu = Hall(), server.cpu_ms()
        students = [Student(hall, server, seed) for seed in range(STUDENTS)]
        await asyncio.gather(*(student.attend() for student in students))
        busy, memory = (server.cpu_ms() - idle_cpu) / hall_ms, server.memory_mb()
        for student in students:
            student.client.close()
    with product.running() as restarted:  # the first was killed, with no chance to flush
        stored = [await _grades_stored(restarted, student) for student in students]
    acknowledged = [student.drill.acknowledged for student in students]
    timings = [
        (what, len(ms), percentile(ms, 50), percentile(ms, 99))
        for what, ms in sorted(hall.ms.items())
    ]
    totals: list[tuple[str, str | float]] = [
        ("Errors", hall.errors.total()),
        *hall.errors.most_common(3),
        ("Grades acknowledged", sum(acknowledged)),
        ("Grades stored, after a kill and a restart", sum(stored)),
        ("Students whose counts differ", sum(map(int.__ne__, acknowledged, stored))),
        ("Server CPU, as a share of one core", f"{busy:.0%}"),
        ("Server memory, MB", memory),
    ]
    return [
        Table(["With 1,000 students", "Requests", "p50, ms", "p99, ms"], timings),
        Table(["Over the whole class", "Total"], totals),
    ]


async def _grades_stored(server: Server, student: Student) -> int:
    with closing(Client(server)) as client:
        client.cookies = student.client.cookies
        return len(json.loads((await client.get("/progress/export")).text)["reviews"])
