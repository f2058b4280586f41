"""What a student's browser sends while they grade flashcards, answer problems and sit exams."""

import json
import re
import secrets
from dataclasses import replace
from typing import NamedTuple

from benchmarks.client import FRAGMENT, Client, Reply

# The longest of the bundled lectures, and problems that take a number.
LECTURES = ("rules-of-probability", "bayes-theorem", "likelihood", "priors-and-map", "intervals")
PROBLEMS = ("count-sequences", "exactly-m", "at-least-one", "binomial-spread", "second-test")
FLASHCARD = re.compile(r'"flashcard" value="(.+?)".*?"seen" value="(\d+)"', re.DOTALL)
HIDDEN = re.compile(r'<input type="hidden" name="(variant|stamp)" value="(.*?)"')
EXAM = re.compile(r'name="exam" value="(.+?)"')
QUESTION = re.compile(r'name="was(\.q\d+)"')
ANSWER_FIELD = re.compile(r'<(?:input|textarea|select)\b[^>]*? name="(answer[^"]*)"')
JSON = {"Accept": "application/json"}
PAGE = {"Accept": "text/html"}


class Stored(NamedTuple):
    grades: int
    papers: int  # handed in and marked


class Drill:
    """Rounds of flashcards, one after another."""

    def __init__(self, client: Client, mode: str = "review") -> None:
        self.url = ""
        self.sent = self.acknowledged = 0
        self._client = client
        self._mode = mode
        self._showing: re.Match[str] | None = None

    async def start(self) -> Reply:
        form = {"key": secrets.token_hex(8), "mode": self._mode, "zone": "UTC"}
        started = await self._client.post("/flashcards/rounds", form)
        self.url = started.headers["location"]
        await self.reload()
        return started

    async def reload(self) -> Reply:
        return self._shown(await self._client.get(self.url))

    async def grade(self, grade: int = 3) -> Reply:
        """The reply brings the next flashcard."""
        while self._showing is None:
            await self.start()
        form = {"flashcard": self._showing[1], "seen": self._showing[2], "grade": str(grade)}
        self.sent += 1
        reply = await self._client.post(f"{self.url}/grades", form, FRAGMENT)
        self.acknowledged += 1
        return self._shown(reply)

    def _shown(self, reply: Reply) -> Reply:
        self._showing = FLASHCARD.search(reply.text)
        return reply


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
