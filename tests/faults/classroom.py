"""Students and an instructor who use a real server over HTTP, and remember what it promised."""

import secrets
import threading
from contextlib import contextmanager, suppress

import httpx2

from tests.study.driver import Student, lecture

COURSE = {"odds.md": lecture("odds", range(5))}


def browser_at(url, **options):
    """Each request on a connection of its own, so that it may reach any worker or server."""
    limits = httpx2.Limits(max_keepalive_connections=0)
    return httpx2.Client(base_url=url, limits=limits, timeout=60, trust_env=False, **options)


class Grader:
    """Like the page, it sends a grade again and again until the server acknowledges it."""

    def __init__(self, client):
        self.client = client
        student = Student(client).start("review")
        self.address = f"{student.url}/grades"
        self.flashcard = student.form["flashcard"]
        self.acknowledged = []
        self.next_grade = 3

    def send(self):
        form = {
            "flashcard": self.flashcard,
            "seen": len(self.acknowledged),
            "grade": self.next_grade,
        }
        response = self.client.post(self.address, data=form)
        if response.status_code == 303:
            self.acknowledged.append(self.next_grade)
            self.next_grade = 1 + secrets.randbelow(4)
        return response

    def step(self):
        assert self.send().status_code == 303

    def stored(self):
        return [review["grade"] for review in Student(self.client).reviews]


class Saver:
    """An instructor who saves version 1, 2, 3… of a lecture, each many disk blocks long."""

    PATH = "notes.md"

    def __init__(self, client, server, *options):
        self.client = client
        self.file = server.folder / self.PATH
        self.acknowledged = 0
        token = server.run("login", *options).partition("token=")[2]
        client.post("/instructor/login", data={"token": token})

    @staticmethod
    def text(version):
        return f"## Notes\n\nVersion {version}.\n\n" + f"Sentence of {version}. " * 1000 + "\n"

    def step(self):
        base = self.client.get(f"/instructor/source/{self.PATH}").json()["base"]
        form = {"text": self.text(self.acknowledged + 1), "base": base}
        headers = {"Accept": "application/json"}
        response = self.client.post(f"/instructor/edit/{self.PATH}", data=form, headers=headers)
        assert response.status_code == 200, response.text
        self.acknowledged += 1


@contextmanager
def at_work(*people):
    """Everyone keeps stepping until the block ends or the server goes. Each has stepped once."""
    stop, faults = threading.Event(), []
    started = threading.Semaphore(0)

    def work(person):
        try:
            with suppress(httpx2.TransportError):
                try:
                    person.step()
                finally:
                    started.release()
                while not stop.is_set():
                    person.step()
        except Exception as fault:
            faults.append(fault)

    threads = [threading.Thread(target=work, args=[person]) for person in people]
    for thread in threads:
        thread.start()
    try:
        for _ in threads:
            started.acquire()
        yield
    finally:
        stop.set()
        for thread in threads:
            thread.join()
    assert faults == []
