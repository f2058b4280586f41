"""The time to the next flashcard, for a student with a year of history and for a new one.

    python benchmarks/history.py

Both use one real server, turn about. The history is 20,000 reviews over 2,000 flashcards.
"""

import argparse
import re
import secrets
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from statistics import median

import httpx2

from studyguide.store import events, flashcards, students
from studyguide.store.database import open_database
from studyguide.store.events import Event
from studyguide.study import replay

LECTURES, PER_LECTURE, REVIEWS = 40, 50, 20_000
FRAGMENT = {"HX-Request-Type": "partial"}

Times = tuple[float, float]


def write_course(folder: Path) -> None:
    folder.mkdir()
    for lecture in range(LECTURES):
        pairs = "\n".join(
            f"Q: What is fact {lecture}.{number}?\nA: It is answer {lecture}.{number}.\n"
            for number in range(PER_LECTURE)
        )
        text = f"# Lecture {lecture}\n\n## Facts\n\n::: flashcards\n{pairs}:::\n"
        (folder / f"{lecture}-lecture-{lecture}.md").write_text(text)


def a_year_of(ids: list[str]) -> Iterator[Event]:
    """A round a day, in which one flashcard in six is missed. Hundreds end up overdue."""
    random, now = Random(1), datetime.now(UTC)
    order = ids * (REVIEWS // len(ids))
    random.shuffle(order)
    for day in range(365):
        key, start = f"day{day:05}", now - timedelta(days=366 - day)
        yield Event(key, start, "round", key, "review")
        for turn, flashcard in enumerate(order[day::365]):
            at, grade = start + timedelta(seconds=20 * turn + 1), random.choice("123334")
            yield Event(f"{key}.{turn}", at, "review", flashcard, grade, {"round": key})


def give_history(url: str, folder: Path, token: str) -> None:
    with closing(open_database(url, folder, "course")) as database, database.write() as connection:
        student = students.enrol(connection, token, datetime.now(UTC))
        events.extend(connection, student, a_year_of(sorted(flashcards.records(connection))))
        replay.rebuild(connection, student)


@contextmanager
def serving(folder: Path, database: str) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    command = [Path(sys.executable).with_name("studyguide"), "serve", folder / "course"]
    options = ["--port", str(port), "--data", folder / "data", "--database", database]
    with subprocess.Popen([*command, *options], stdout=subprocess.DEVNULL) as server:
        try:
            while server.poll() is None:
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()


def drill(client: httpx2.Client, mode: str) -> Iterator[Times]:
    """Seconds for a grade to bring the next flashcard, and for a reload to bring it."""
    while True:
        start = {"key": secrets.token_hex(8), "mode": mode, "zone": "UTC"}
        page = client.post("/flashcards/rounds", data=start, follow_redirects=True)
        url = page.url.path
        while found := re.search(
            r'"flashcard" value="(.+?)".*?"seen" value="(\d+)"', page.text, re.S
        ):
            form = {"flashcard": found[1], "seen": found[2], "grade": "3"}
            began = time.perf_counter()
            client.post(f"{url}/grades", data=form, headers=FRAGMENT).raise_for_status()
            graded = time.perf_counter()
            page = client.get(url).raise_for_status()
            yield graded - began, time.perf_counter() - graded


def report(mode: str, pairs: list[tuple[Times, Times]]) -> None:
    for step, action in enumerate(("a grade", "a reload")):
        new, old = (1000 * median(pair[who][step] for pair in pairs) for who in (0, 1))
        print(f"| {mode} | {action} | {new:.1f} ms | {old:.1f} ms | {old / new:.2f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--newcomers", type=int, default=10, help="each grades ten flashcards")
    newcomers = parser.parse_args().newcomers
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_course(folder / "course")
        database = f"sqlite:///{folder / 'progress.sqlite3'}"
        with serving(folder, database) as url, httpx2.Client(base_url=url, timeout=120) as veteran:
            veteran.get("/flashcards")
            give_history(database, folder, *veteran.cookies.values())
            print("| Round | Next flashcard after | New student | A year of history | Ratio |")
            print("|---|---|--:|--:|--:|")
            for mode in ("review", "shuffle"):
                old, pairs = drill(veteran, mode), []
                for _ in range(newcomers):
                    with httpx2.Client(base_url=url) as newcomer:
                        new = drill(newcomer, mode)
                        pairs += [(next(new), next(old)) for _ in range(10)]
                report(mode, pairs)


if __name__ == "__main__":
    main()
