"""What a student's browser sends while they grade flashcards and answer problems."""

import re
import secrets

from benchmarks.client import FRAGMENT, Client, Reply

# The longest of the bundled lectures, and problems that take a number.
LECTURES = ("rules-of-probability", "bayes-theorem", "likelihood", "priors-and-map", "intervals")
PROBLEMS = ("count-sequences", "exactly-m", "at-least-one", "binomial-spread", "second-test")
FLASHCARD = re.compile(r'"flashcard" value="(.+?)".*?"seen" value="(\d+)"', re.DOTALL)
HIDDEN = re.compile(r'<input type="hidden" name="(variant|stamp)" value="(.*?)"')


class Drill:
    """Rounds of flashcards, one after another."""

    def __init__(self, client: Client, mode: str = "review") -> None:
        self.url = ""
        self.acknowledged = 0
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
        reply = await self._client.post(f"{self.url}/grades", form, FRAGMENT)
        self.acknowledged += 1
        return self._shown(reply)

    def _shown(self, reply: Reply) -> Reply:
        self._showing = FLASHCARD.search(reply.text)
        return reply


async def attempt(client: Client, problem: str, variant: int) -> tuple[Reply, Reply]:
    """The problem's page, and the marking of a wrong answer to it."""
    page = await client.get(f"/practice/{problem}?variant={variant}")
    form = {**dict(HIDDEN.findall(page.text)), "answer": f"1/{variant + 977}", "do": "check"}
    return page, await client.post(f"/practice/{problem}", form, FRAGMENT)
