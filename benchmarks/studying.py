"""What a student's browser sends while they grade flashcards, answer problems and sit exams."""

import json
import re
import secrets
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, cycle
from typing import Any, NamedTuple

from benchmarks.client import FRAGMENT, Client, RefusedError, Reply

# The longest of the bundled lectures, and problems that take a number.
LECTURES = ("rules-of-probability", "bayes-theorem", "likelihood", "priors-and-map", "intervals")
PROBLEMS = ("count-sequences", "exactly-m", "at-least-one", "binomial-spread", "second-test")
QUEUE = re.compile(r'<script type="application/json" id="queue">([^<]*)')
HIDDEN = re.compile(r'<input type="hidden" name="(variant|stamp)" value="(.*?)"')
EXAM = re.compile(r'name="exam" value="(.+?)"')
QUESTION = re.compile(r'name="was(\.q\d+)"')
ANSWER_FIELD = re.compile(r'<(?:input|textarea|select)\b[^>]*? name="(answer[^"]*)"')
JSON, JSON_BODY = {"Accept": "application/json"}, {"Content-Type": "application/json"}
PAGE = {"Accept": "text/html"}


class Stored(NamedTuple):
    grades: int
    papers: int  # handed in and marked


async def deck_of(client: Client) -> list[str]:
    deck = json.loads((await client.get("/flashcards/deck")).text)
    return [flashcard["id"] for flashcard in deck["flashcards"]]


class Drill:
    """A round of flashcards, on a device that already has the deck."""

    def __init__(self, client: Client, deck: Sequence[str], mode: str = "review") -> None:
        self.url = ""
        self.sent = self.acknowledged = 0
        self._client = client
        self._deck = deck
        self._mode = mode
        self._coming: Iterator[str] = iter(())
        self._owner = ""
        self._heard_at = 0  # by the server's clock
        self._is_behind = False

    async def start(self) -> Reply:
        """From the button to the round's page."""
        form = {"key": secrets.token_hex(8), "mode": self._mode, "zone": "UTC"}
        started = await self._client.post("/flashcards/rounds", form)
        self.url = started.headers["location"]
        page = await self._client.get(self.url)
        queue = self._adopt(QUEUE.findall(page.text)[0])
        weakest_first = (flashcard for flashcard, _ in queue["flashcards"])
        self._coming = chain(queue["rounds"][0]["steps"] or weakest_first, cycle(self._deck))
        return replace(page, ms=started.ms + page.ms)

    async def reload(self) -> Reply:
        return await self._client.get(self.url)

    async def grade(self, grade: int = 3) -> Reply:
        """Until it is saved. The page has shown the next flashcard by then."""
        key = self.url.rpartition("/")[2]
        entry = {
            "kind": "review",
            "key": f"{key}.{secrets.token_hex(8)}",
            "round": key,
            "flashcard": next(self._coming),
            "grade": grade,
            "zone": "UTC",
            "at": time.time_ns() // 10**6,
            "since": self._heard_at,
            "age": 0,
        }
        batch = json.dumps({"owner": self._owner, "entries": [entry]}).encode()
        self.sent += 1
        reply = await self._client.send("POST", "/flashcards/journal", JSON_BODY, batch)
        saved = json.loads(reply.text)
        if saved["refused"]:
            raise RefusedError("A grade was for no flashcard of the course.")
        self.acknowledged += 1
        self._owner, self._heard_at, self._is_behind = saved["owner"], saved["now"], True
        return reply

    async def catch_up(self) -> None:
        """The first page after a grade fetches the queue again."""
        if self._is_behind:
            self._adopt((await self._client.get("/flashcards/queue?zone=UTC")).text)

    def _adopt(self, text: str) -> Any:
        sent = json.loads(text)
        self._owner, self._heard_at, self._is_behind = sent["queue"]["owner"], sent["now"], False
        return sent["queue"]


class Problem:
    def __init__(self, client: Client, name: str) -> None:
        self._client = client
        self._url = f"/practice/{name}"
        self._form: dict[str, str] = {}

    async def open(self, variant: int) -> Reply:
        page = await self._client.get(f"{self._url}?variant={variant}")
        wrong = f"1/{variant + 977}"
        self._form = {**dict(HIDDEN.findall(page.text)), "answer": wrong, "do": "check"}
        return page

    async def answer(self) -> Reply:
        return await self._client.post(self._url, self._form, FRAGMENT)


class Paper:
    """One of the course's mock exams, with something in every field."""

    def __init__(self, client: Client, position: int = 0) -> None:
        self.is_handed_in = False
        self._client = client
        self._position = position
        self._url = ""
        self._form: dict[str, str] = {}

    async def start(self) -> Reply:
        """From the list of exams to the paper's page."""
        listed = await self._client.get("/exams", PAGE)
        exam = EXAM.findall(listed.text)[self._position]
        form = {"key": secrets.token_hex(8), "exam": exam, "timed": "true", "zone": "UTC"}
        started = await self._client.post("/exams", form, PAGE)
        self._url = started.headers["location"]
        page = await self._client.get(self._url, PAGE)
        text = page.text
        self._form = {f"was{suffix}": "{}" for suffix in QUESTION.findall(text)}
        self._form |= dict.fromkeys(ANSWER_FIELD.findall(text), "1")
        return replace(page, ms=listed.ms + started.ms + page.ms)

    async def save(self) -> Reply:
        saved = await self._client.post(self._url, self._form, JSON)
        for number, answers in enumerate(json.loads(saved.text)["answers"], 1):
            self._form[f"was.q{number}"] = json.dumps(answers)
        return saved

    async def hand_in(self) -> Reply:
        """From the button to the marks. The page first sends whatever it has not yet saved."""
        saved = await self._client.post(self._url, {}, JSON)
        sent = await self._client.post(self._url, self._form | {"do": "hand-in-anyway"}, PAGE)
        self.is_handed_in = True
        marks = await self._client.get(sent.headers["location"], PAGE)
        return replace(marks, ms=saved.ms + sent.ms + marks.ms)


async def stored(client: Client) -> Stored:
    export = json.loads((await client.get("/progress/export")).text)
    outcomes = [event["outcome"] for event in export["other_events"] if event["kind"] == "paper"]
    return Stored(len(export["reviews"]), outcomes.count("marked"))
