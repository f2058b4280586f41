"""A student at the flashcards, using the pages' own forms as a browser without JavaScript would."""

import json
import re
from datetime import UTC, datetime, timedelta
from html import unescape
from itertools import count

MONDAY = datetime(2030, 3, 4, 9, tzinfo=UTC)
KEYS = count()


class Clock:
    def __init__(self, now=MONDAY):
        self.now = now

    def __call__(self):
        self.wait(microseconds=100)
        return self.now

    def wait(self, **span):
        self.now += timedelta(**span)


def lecture(name, numbers, extra=""):
    pairs = "\n".join(
        f"Q: {name} question {number}?\nA: {name} answer {number}.\nId: {name}-{number}\n"
        for number in numbers
    )
    return f"# {name}\n\n## About {name}\n\nText.\n\n::: flashcards\n{pairs}:::\n\n{extra}"


def problem(name):
    return (
        f"::: {{.problem #{name} title={name}}}\nQ: What is two and two?\nA: 4\nStep: Add.\n:::\n\n"
    )


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", html)).split())


class Student:
    def __init__(self, client, zone="UTC"):
        self.client = client
        self.zone = zone

    def start(self, mode="shuffle", **fields):
        given = {"key": f"{next(KEYS):08}", "mode": mode, "zone": self.zone} | fields
        self._show(self.client.post("/flashcards/rounds", data=given, follow_redirects=True))
        return self

    def reload(self):
        self._show(self.client.get(self.url))
        return self

    def grade(self, grade, form=None, **fields):
        given = (form or self.form) | {"grade": grade, "zone": self.zone} | fields
        return self._post("grades", given)

    def finish(self, grade=3):
        """Grades all that comes up, and returns the questions in order."""
        questions = []
        while self.question:
            questions.append(self.question)
            self.grade(grade)
        return questions

    def undo(self, review=None):
        return self._post("undo", {"review": review or self.field("review")})

    def skip(self, problem):
        return self._post("skip", {"problem": problem})

    def set_exam(self, day, lectures):
        given = {"day": str(day), "lectures": lectures, "zone": self.zone}
        return self.client.post("/progress/exam", data=given)

    def read(self, path):
        response = self.client.get(path)
        assert response.status_code == 200, response.text
        return words(response.text)

    def field(self, name):
        return unescape(re.search(rf'name="{name}" value="([^"]*)"', self.html)[1])

    @property
    def form(self):
        return {name: self.field(name) for name in ("flashcard", "seen", "view")}

    @property
    def question(self):
        found = re.search(r'class="prose question"[^>]*>(.*?)</div>', self.html, re.S)
        return found and words(found[1])

    @property
    def intervals(self):
        return re.findall(r"<small>(.*?)</small>", self.html)

    @property
    def tally(self):
        return tuple(map(int, re.findall(r'data-count="(?:right|wrong)">(\d+)', self.html)))

    @property
    def position(self):
        return words(re.search(r'class="position">(.*?)</p>', self.html, re.S)[1])

    @property
    def reviews(self):
        return json.loads(self.client.get("/progress/export").text)["reviews"]

    def _post(self, action, fields):
        self._show(self.client.post(f"{self.url}/{action}", data=fields, follow_redirects=True))
        return self

    def _show(self, response):
        assert response.status_code == 200, response.text
        self.url = response.url.path
        self.key = self.url.rpartition("/")[2]
        self.html = response.text.partition('<template id="blank-')[0]
