"""Every page and action, on the bundled course and on courses 10 and 100 times its size."""

import secrets
from collections.abc import Awaitable, Callable
from contextlib import closing
from dataclasses import replace
from functools import partial
from statistics import median

from benchmarks.bench import Bench
from benchmarks.client import FRAGMENT, Client, Reply, instructor
from benchmarks.histories import give_histories
from benchmarks.report import Row, Table, times
from benchmarks.servers import Product, Server, timed
from benchmarks.studying import LECTURES, PROBLEMS, Drill, Problem

SIZES = (1, 10, 100)
REPEATS = 5
CLASS_SIZE = 100
QUERIES = ("posterior", "mu", "P(A|B)", "credible interval", "th")
PREVIEWED = "07-intervals.md"
PAGES = (
    *("/", "/today", "/flashcards", "/practice", "/progress", "/glossary", "/formulas"),
    *("/explore", "/explore/beta-posterior", "/progress/data", "/progress/export"),
)
INSTRUCTOR_PAGES = ("/instructor", f"/instructor/edit/{PREVIEWED}", "/instructor/class")

Column = dict[str, float]


async def measure(bench: Bench) -> list[Table]:
    columns = [await _column(replace(bench.product(size), cache=bench.folder())) for size in SIZES]
    *_, large, largest = columns
    rows: list[Row] = [
        [what, *(column[what] for column in columns), times(largest[what] / large[what])]
        for what in largest
    ]
    return [Table(["Milliseconds for", "Bundled", "10×", "100×", "From 10× to 100×"], rows)]


async def _column(product: Product) -> Column:
    column = {"`check`, with no cache": timed(partial(product.run, "check"))}
    column["`check` again"] = timed(partial(product.run, "check"))
    with product.running():
        pass  # makes the database
    with product.running() as server:
        column["Start to home page"] = server.start_ms
        with closing(Client(server)) as student:
            await student.get("/")
            tokens = [*student.cookies.values(), *map(secrets.token_hex, [16] * (CLASS_SIZE - 1))]
            give_histories(product, tokens, days=5, reviews=100, problems=PROBLEMS)
            column |= await _reading(student) | await _studying(student)
        column |= await _teaching(product, server)
        column["(Memory afterwards, MB)"] = server.memory_mb()
    return column


async def _reading(student: Client) -> Column:
    async def lecture(turn: int) -> Reply:
        return await student.get(f"/lectures/{LECTURES[turn]}")

    async def search(turn: int) -> Reply:
        return await student.get(f"/search?q={QUERIES[turn].replace(' ', '+')}", FRAGMENT)

    return {
        "A lecture, first reader": await _median(lecture),
        "A lecture, later readers": await _median(lecture),
        "Search, the first": (await student.get("/search?q=coin")).ms,
        "Search": await _median(search),
    } | await _pages(student, PAGES)


async def _studying(student: Client) -> Column:
    drill = Drill(student)
    problems = [Problem(student, name) for name in PROBLEMS]
    return {
        "Starting a round": await _median(lambda _: drill.start()),
        "Grading a flashcard": await _median(lambda _: drill.grade()),
        "A problem with new numbers": await _median(lambda turn: problems[turn].open(7)),
        "Marking an answer": await _median(lambda turn: problems[turn].answer()),
    }


async def _teaching(product: Product, server: Server) -> Column:
    text = (product.course / PREVIEWED).read_text()
    with closing(await instructor(product, server)) as client:

        async def preview(turn: int) -> Reply:
            form = {"text": f"{text}\nNow $x^{turn}$ has been typed.\n"}
            return await client.post(f"/instructor/preview/{PREVIEWED}", form)

        column = await _pages(client, INSTRUCTOR_PAGES)
        return column | {"Previewing an edit to the longest lecture": await _median(preview)}


async def _pages(client: Client, paths: tuple[str, ...]) -> Column:
    return {
        f"`{path}`": median([(await client.get(path)).ms for _ in range(REPEATS)]) for path in paths
    }


async def _median(ask: Callable[[int], Awaitable[Reply]]) -> float:
    return median([(await ask(turn)).ms for turn in range(REPEATS)])
