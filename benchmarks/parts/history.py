"""The time to the next flashcard, for a student with a year of history and for a new one."""

from contextlib import closing
from pathlib import Path
from statistics import median

from benchmarks.bench import Bench
from benchmarks.client import Client
from benchmarks.histories import give_histories
from benchmarks.report import Table
from benchmarks.servers import Product, Server
from benchmarks.studying import Drill, deck_of

LECTURES, PER_LECTURE, REVIEWS = 40, 50, 20_000
NEWCOMERS, GRADES_EACH = 10, 10

Times = tuple[float, float]


async def measure(bench: Bench) -> list[Table]:
    product = Product(_write_course(bench.folder() / "facts"), bench.folder(), bench.folder())
    rows = []
    with product.running() as server, closing(Client(server)) as veteran:
        await veteran.get("/flashcards")
        give_histories(product, list(veteran.cookies.values()), days=365, reviews=REVIEWS)
        deck = await deck_of(veteran)
        for mode in ("review", "shuffle"):
            pairs = await _turn_about(server, veteran, deck, mode)
            for step, action in enumerate(("A grade", "A reload")):
                new, old = (median(pair[who][step] for pair in pairs) for who in (0, 1))
                rows.append((f"{action}, in {mode}", new, old, f"{old / new:.2f}×"))
    headings = ["Next flashcard after", "New student, ms", "A year of history, ms"]
    return [Table([*headings, "Ratio"], rows)]


async def _turn_about(
    server: Server, with_history: Client, deck: list[str], mode: str
) -> list[tuple[Times, Times]]:
    veteran, pairs = Drill(with_history, deck, mode), []
    await veteran.start()
    for _ in range(NEWCOMERS):
        with closing(Client(server)) as client:
            await client.get("/flashcards")
            newcomer = Drill(client, deck, mode)
            await newcomer.start()
            pairs += [(await _turn(newcomer), await _turn(veteran)) for _ in range(GRADES_EACH)]
    return pairs


async def _turn(drill: Drill) -> Times:
    return (await drill.grade()).ms, (await drill.reload()).ms


def _write_course(folder: Path) -> Path:
    folder.mkdir()
    for lecture in range(LECTURES):
        pairs = "\n".join(
            f"Q: What is fact {lecture}.{number}?\nA: It is answer {lecture}.{number}.\n"
            for number in range(PER_LECTURE)
        )
        text = f"# Lecture {lecture}\n\n## Facts\n\n::: flashcards\n{pairs}:::\n"
        (folder / f"{lecture}-lecture-{lecture}.md").write_text(text)
    return folder
