"""A student in the hall: what they do, and when."""

import asyncio
import time
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from random import Random

from benchmarks.client import FRAGMENT, RefusedError
from benchmarks.recording import Request
from benchmarks.rehearsal import Rehearsal
from benchmarks.replaying import Visitor
from benchmarks.servers import Server, ms_since
from benchmarks.slider_requests import with_other_prior
from benchmarks.studying import PAGE, PROBLEMS, Drill, Paper, Problem

ARRIVING_SECONDS, STUDYING_SECONDS = 15, 45
THINKING_SECONDS = (5, 25)
STARTING_SECONDS, ANSWERING_SECONDS = 48, 2  # of the exam
WORDS = ("prior", "mu", "interval", "entropy", "bayes", "credibel")

STUDYING = (
    *("A first visit, its page", "A first visit, every file", "The home page", "A lecture"),
    *("A slider", "Starting a round", "A grade"),
    *("A problem", "Marking an answer", "A search"),
)
SITTING = ("Starting a paper", "Saving its answers", "Handing it in")


class Hall:
    """What the students share: the clock, and the record of how long each thing took."""

    def __init__(self, rehearsal: Rehearsal, pace: float) -> None:
        self.rehearsal = rehearsal
        self.pace = pace
        self.began = time.monotonic()
        self.ms: dict[str, list[float]] = defaultdict(list)
        self.errors: Counter[str] = Counter()

    async def until(self, seconds: float) -> None:
        await asyncio.sleep(self.began + seconds / self.pace - time.monotonic())

    @contextmanager
    def timing(self, what: str) -> Iterator[None]:
        """What fails or is cut short counts too, for as long as it had taken."""
        began = time.perf_counter()
        try:
            yield
        finally:
            self.ms[what].append(ms_since(began))


class Student:
    """Keeps to a timetable, so that a slow server does not lighten its own load."""

    def __init__(self, hall: Hall, server: Server, seed: int, connections: int) -> None:
        self.visitor = Visitor(server, connections)
        self.drill = Drill(self.visitor.client, hall.rehearsal.deck)
        self.paper = Paper(self.visitor.client)
        self._hall, self._recorded = hall, hall.rehearsal
        self._client = self.visitor.client
        self._random = Random(seed)

    async def study(self) -> None:
        shares = {self._read: 20, self._drag: 20, self._grade: 50, self._answer: 5, self._search: 5}
        due, activity = self._random.uniform(0, ARRIVING_SECONDS), self._arrive
        while due < STUDYING_SECONDS:
            await self._hall.until(due)
            await self._try(activity)
            due += self._random.uniform(*THINKING_SECONDS)
            (activity,) = self._random.choices(list(shares), list(shares.values()))

    async def sit_exam(self) -> None:
        await self._hall.until(self._random.uniform(0, STARTING_SECONDS))
        await self._try(self._sit)

    async def _try(self, activity: Callable[[], Awaitable[None]]) -> None:
        try:
            await activity()
        except (RefusedError, OSError, EOFError) as error:
            self._hall.errors[f"{activity.__name__.lstrip('_')}: {error}"] += 1

    async def _arrive(self) -> None:
        page, *rest = self._recorded.first_visit
        with self._hall.timing("A first visit, every file"):
            with self._hall.timing("A first visit, its page"):
                await self.visitor.send(page)
            await self.visitor.load(rest)
        with self._hall.timing("The home page"):
            await self.visitor.visit(self._recorded.home)

    async def _read(self) -> None:
        with self._hall.timing("A lecture"):
            await self.visitor.visit(self._random.choice(self._recorded.lectures))
            await self.drill.catch_up()

    async def _drag(self) -> None:
        requests = with_other_prior(self._recorded.drag, self._random)
        began, sent = time.monotonic() - requests[0].seconds, []
        try:
            for request in requests:
                await asyncio.sleep(began + request.seconds - time.monotonic())
                sent.append(asyncio.create_task(self._slide(request)))
            await asyncio.gather(*sent)
        finally:
            for task in sent:
                task.cancel()

    async def _slide(self, request: Request) -> None:
        with self._hall.timing("A slider"):
            await self.visitor.send(request)

    async def _grade(self) -> None:
        if not self.drill.url:
            with self._hall.timing("Starting a round"):
                await self._client.get("/flashcards", PAGE)
                await self.drill.start()
                await self.visitor.load(self._recorded.round_files)
        with self._hall.timing("A grade"):
            await self.drill.grade(self._random.randint(1, 4))

    async def _answer(self) -> None:
        problem = Problem(self._client, self._random.choice(PROBLEMS))
        with self._hall.timing("A problem"):
            await problem.open(self._random.randrange(1000))
            await self.visitor.load(self._recorded.problem_files)
            await self.drill.catch_up()
        with self._hall.timing("Marking an answer"):
            await problem.answer()

    async def _search(self) -> None:
        with self._hall.timing("A search"):
            await self.visitor.load(self._recorded.search_files)
            await self._client.get(f"/search?q={self._random.choice(WORDS)}", FRAGMENT)

    async def _sit(self) -> None:
        with self._hall.timing("Starting a paper"):
            await self.paper.start()
            await self.visitor.load(self._recorded.exam_files)
            await self.drill.catch_up()
        await asyncio.sleep(ANSWERING_SECONDS / self._hall.pace)
        with self._hall.timing("Saving its answers"):
            await self.paper.save()
        await asyncio.sleep(ANSWERING_SECONDS / self._hall.pace)
        with self._hall.timing("Handing it in"):
            await self.paper.hand_in()
