import asyncio
from contextlib import closing

import pytest

from benchmarks.client import Client, RefusedError, instructor
from benchmarks.courses import write_course
from benchmarks.recording import Recorder, Request
from benchmarks.replaying import Visitor
from benchmarks.report import Table, percentile, times
from benchmarks.servers import Product
from benchmarks.studying import Drill, Paper, Problem, deck_of, stored
from studyguide.course.loading.library import load
from studyguide.course.maths.typesetter import find_formulas
from studyguide.web import urls

LECTURE = """# Coins

## Tosses

::: flashcards
Q: How many sides has a coin?
A: Two.
:::

::: {.problem #sides}
Q: How many sides have three coins?
A: 6
:::
"""
HANDSHAKE = {
    "Upgrade": "websocket",
    "Connection": "Upgrade",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "A" * 22 + "==",
}


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    course, data, cache = map(tmp_path_factory.mktemp, ("course", "data", "cache"))
    (course / "coins.md").write_text(LECTURE)
    (course / "course.toml").write_text('id = "coins"\n[[exams]]\ntitle = "Quiz"\nminutes = 5\n')
    product = Product(course, data, cache)
    with product.running() as server:
        yield product, server


def test_what_a_simulated_student_sends_is_marked_and_stored(served):
    product, server = served

    async def study():
        with closing(Client(server)) as client:
            drill, problem = Drill(client, await deck_of(client)), Problem(client, "sides")
            await drill.start()
            await drill.grade()
            await drill.grade()
            await drill.catch_up()
            await problem.open(0)
            assert 'data-verdict="wrong"' in (await problem.answer()).text
            paper = Paper(client)
            await paper.start()
            assert '"1"' in (await paper.save()).text
            await paper.hand_in()
            assert await stored(client) == (2, 1)
            with pytest.raises(RefusedError):
                await client.get("/instructor/class")
        with closing(await instructor(product, server)) as client:
            await client.get("/instructor/class")

    asyncio.run(study())


def test_a_recorded_visit_is_replayed_with_each_file_once_and_its_socket_held(served):
    _, server = served
    paths = ["/lectures/coins", urls.static("site.css")]

    async def replay():
        async with Recorder(server).open() as recorder:
            with closing(Client(recorder)) as client:
                async with recorder.recording(0) as first:
                    for path in paths:
                        await client.get(path)
            visit = [*first.requests, Request(0, "GET", "/live/coins", HANDSHAKE)]
            with closing(Visitor(recorder)) as visitor:
                async with recorder.recording(0.1) as again:
                    await visitor.visit(visit)
                    await visitor.visit(visit)
                assert visitor.is_listening
        assert not any("Cookie" in request.headers for request in first.requests)
        return sorted(request.path for request in again.requests)

    assert asyncio.run(replay()) == sorted([*paths, paths[0], "/live/coins", "/live/coins"])


def test_a_generated_course_is_sound_and_its_copies_share_nothing(tmp_path):
    write_course(tmp_path / "course", times=2)
    course = load(tmp_path / "course")
    assert course.diagnostics == ()

    def contents(in_copy):
        found = set()
        for lecture in course.lectures:
            if ("/" in lecture.path) == in_copy:
                runs = [run for card in lecture.cards for run in card.body if isinstance(run, str)]
                found |= {formula for *_, formula in find_formulas("".join(runs))}
                found |= {flashcard.question for flashcard in lecture.flashcards}
        return found

    assert len(contents(True)) > 500
    assert not contents(True) & contents(False)


def test_a_table_replaces_only_the_one_with_its_heading():
    other = str(Table(["Pages", "ms"], [["Home", 1]]))
    new = Table(["Page", "ms"], [["Home", 2.345], ["Search", 1234.5]])
    document = new.put_into(f"{other}\n| Page |\n| --- |\n\nAfter.\n")
    assert document.startswith(other)
    assert document.endswith("| Home | 2.3 |\n| Search | 1,234 |\n\nAfter.\n")
    assert new.put_into(document) == document
    with pytest.raises(LookupError):
        new.put_into(other)


def test_a_lead_is_never_overstated():
    assert times(5.99) == "5.9×"
    assert percentile(range(1, 201), 99) == 198
