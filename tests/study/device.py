"""A browser that runs rounds by itself, as the server sees it."""

from itertools import count

from studyguide.study.flashcards.journal import milliseconds

ROUND = "madeondevice"
NUMBERS = count()


class Device:
    def __init__(self, client, clock, zone="UTC"):
        self.client = client
        self.clock = clock
        self.zone = zone
        self.journal = []
        self.ids = [each["id"] for each in client.get("/flashcards/deck").json()["flashcards"]]
        self.fetch()

    def fetch(self, **query):
        reply = self.client.get("/flashcards/queue", params={"zone": self.zone} | query).json()
        self.queue, self.since = reply["queue"], reply["now"]
        self.owner = self.queue["owner"]
        return self.queue

    def add(self, kind, **fields):
        times = {"at": milliseconds(self.clock()), "since": self.since, "age": 0}
        self.journal.append({"kind": kind, "round": ROUND, "zone": self.zone} | times | fields)
        return self.journal[-1]

    def grade(self, index, grade, **fields):
        key = f"{ROUND}.{next(NUMBERS):08}"
        return self.add(
            "review", **{"key": key, "flashcard": self.ids[index]} | fields, grade=grade
        )

    def undo(self, review):
        return self.add("undo", review=review["key"], flashcard=review["flashcard"])

    def post(self, entries=None):
        batch = {"owner": self.owner, "entries": entries or self.journal}
        return self.client.post("/flashcards/journal", json=batch)

    def send(self):
        response = self.post()
        assert response.status_code == 200, response.text
        self.journal, self.owner = [], response.json()["owner"]
        return response.json()
