"""Every page and action, on the bundled course and on courses 3 and 30 times its size."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from contextlib import closing
from dataclasses import replace
from functools import partial
from statistics import median
from urllib.parse import urlencode

from benchmarks.bench import Bench
from benchmarks.client import FRAGMENT, Client, Reply, instructor
from benchmarks.histories import give_histories
from benchmarks.report import Row, Table, times
from benchmarks.servers import Product, Server, timed
from benchmarks.studying import LECTURES, PROBLEMS, Drill, Paper, Problem, deck_of

SIZES, QUICK_SIZES = (1, 3, 30), (1, 2)
REPEATS, EDITS = 5, 8
CLASS_SIZE = 100
QUERIES = ("posterior", "mu", "P(A|B)", "credible interval", "th")
TYPOS = ("credibel interval", "posteroir", "regularization", "likelyhood", "entorpy")
EDITED, EDITED_PAGE = "07-intervals.md", "/lectures/intervals"
PAGES = (
    *("/", "/today", "/flashcards", "/practice", "/progress", "/glossary", "/formulas"),
    *("/explore", "/explore/beta-posterior", "/progress/data", "/progress/export", "/exams"),
    *("/flashcards/queue", "/offline"),
)
# Made once for each version of the course, so only the first request says anything.
SHARED = ("/flashcards/deck", "/offline/essentials", "/offline/index")
INSTRUCTOR_PAGES = ("/instructor", f"/instructor/edit/{EDITED}", "/instructor/class")

Column = dict[str, float]


async def measure(bench: Bench) -> list[Table]:
    sizes = QUICK_SIZES if bench.quick else SIZES
    products = (replace(bench.editable_product(size), cache=bench.folder()) for size in sizes)
    columns = [await _column(product) for product in products]
    *_, large, largest = columns
    rows: list[Row] = [
        [what, *(column[what] for column in columns), times(largest[what] / large[what])]
        for what in largest
    ]
    larger, growth = (f"{size}×" for size in sizes[1:]), f"From {sizes[-2]}× to {sizes[-1]}×"
    return [Table(["Milliseconds for", "Bundled", *larger, growth], rows)]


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
            column |= await _reading(student) | await _studying(student) | await _sitting(student)
            column |= await _teaching(product, server)
            memory = server.memory_mb()
            column["A lecture, after an edit to another"] = await _editing(product, student)
            memory_after = server.memory_mb()
            column["`/offline/size`, the first"] = (await student.get("/offline/size")).ms
        column["(Memory before the edits, MB)"] = memory
        column[f"(Memory after {EDITS} edits, MB)"] = memory_after
    return column


async def _reading(student: Client) -> Column:
    async def lecture(turn: int) -> Reply:
        return await student.get(f"/lectures/{LECTURES[turn]}")

    async def search(queries: tuple[str, ...], turn: int) -> Reply:
        return await student.get(f"/search?{urlencode({'q': queries[turn]})}", FRAGMENT)

    return {
        "A lecture, first reader": await _median(lecture),
        "A lecture, later readers": await _median(lecture),
        "Search, the first": (await student.get("/search?q=coin")).ms,
        "Search": await _median(partial(search, QUERIES)),
        "Search, with a typo": await _median(partial(search, TYPOS)),
        **{f"`{path}`, the first": (await student.get(path)).ms for path in SHARED},
    } | await _pages(student, PAGES)


async def _studying(student: Client) -> Column:
    drill = Drill(student, await deck_of(student))
    problems = [Problem(student, name) for name in PROBLEMS]
    return {
        "Starting a round": await _median(lambda _: drill.start()),
        "Grading a flashcard": await _median(lambda _: drill.grade()),
        "A problem with new numbers": await _median(lambda turn: problems[turn].open(7)),
        "Marking an answer": await _median(lambda turn: problems[turn].answer()),
    }


async def _sitting(student: Client) -> Column:
    """The course's last exam, which covers every lecture."""
    paper = Paper(student, position=-1)
    steps = {
        "Starting a mock exam": paper.start,
        "Saving its answers": paper.save,
        "Handing it in": paper.hand_in,
    }
    papers = [{what: (await step()).ms for what, step in steps.items()} for _ in range(REPEATS)]
    return {what: median(each[what] for each in papers) for what in steps}


async def _editing(product: Product, student: Client) -> float:
    """Each edit is followed by readers, who would fill any cache that kept the old course."""
    file, ms = product.course / EDITED, []
    text = file.read_text()
    for edit in range(EDITS):
        words = f"Edit number {edit}"
        file.write_text(f"{text}\n{words} adds $x^{edit}$.\n")
        while words not in (await student.get(EDITED_PAGE)).text:
            await asyncio.sleep(0.05)
        others = (f"/lectures/{slug}" for slug in LECTURES if slug not in EDITED_PAGE)
        ms += [(await student.get(path)).ms for path in others]
        for path in ("/", "/glossary", "/formulas", "/search?q=prior"):
            await student.get(path)
    return median(ms)


async def _teaching(product: Product, server: Server) -> Column:
    text = (product.course / EDITED).read_text()
    with closing(await instructor(product, server)) as client:

        async def preview(turn: int) -> Reply:
            form = {"text": f"{text}\nNow $x^{turn}$ has been typed.\n"}
            return await client.post(f"/instructor/preview/{EDITED}", form)

        column = await _pages(client, INSTRUCTOR_PAGES)
        return column | {"Previewing an edit to the longest lecture": await _median(preview)}


async def _pages(client: Client, paths: tuple[str, ...]) -> Column:
    return {
        f"`{path}`": median([(await client.get(path)).ms for _ in range(REPEATS)]) for path in paths
    }


async def _median(ask: Callable[[int], Awaitable[Reply]]) -> float:
    return median([(await ask(turn)).ms for turn in range(REPEATS)])
