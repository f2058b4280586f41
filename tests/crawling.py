"""Fetches everything that a student can, so that a test can search it for a secret."""

from collections import deque
from html import unescape
from html.parser import HTMLParser
from urllib.parse import quote, urldefrag, urljoin, urlsplit

from studyguide.course.names import slugs

# Those that no page need link to.
STARTS = (
    *("/", "/glossary", "/formulas", "/flashcards", "/practice", "/explore", "/today"),
    *("/progress", "/progress/export", "/progress/anki.txt", "/exams", "/openapi.json"),
)
# The same for every course, or not for students.
SKIPPED = ("/static/", "/instructor", "/join/", "/docs", "/report", "/next-problem")
MOST_STEPS = 200


def student_text(client, searches=("secret",), folder=None):
    """The text of every page, export and file that a student can reach.

    It follows links, reveals every solution, works through flashcards and sits a mock exam.
    A search page repeats its query, so the secret should differ from `searches` in case, as
    SECRET does. Given the course's `folder`, it also guesses at the address of each file in it.
    """
    crawl = _Crawl(client)
    crawl.waiting += [*STARTS, *(f"/search?q={quote(words)}" for words in searches)]
    if folder:
        crawl.waiting += _guesses(folder)
    crawl.follow_links()
    crawl.do_flashcards()
    crawl.sit_exam()
    crawl.follow_links()
    return unescape("\n".join(crawl.texts))


def _guesses(folder):
    paths = [file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file()]
    for path in paths:
        yield f"/files/{quote(path)}"
        yield f"/lectures/{quote(slugs([path], {})[path])}"


class _Crawl:
    def __init__(self, client):
        self.client = client
        self.waiting = deque()
        self.seen = set()
        self.texts = []
        self.forms = []

    def follow_links(self):
        while self.waiting:
            url = self.waiting.popleft()
            path = urlsplit(url).path
            name = url if path == "/search" else path  # a problem has endless variants
            if name in self.seen or path.startswith(SKIPPED):
                continue
            self.seen.add(name)
            forms = self._read(self.client.get(url))
            self.forms += forms
            if path.startswith("/practice/"):
                for action, fields in _sent_to(forms, "/practice/"):
                    for do in ("hint", "solution"):
                        self._read(self.client.post(action, data=fields | {"do": do}))

    def do_flashcards(self):
        for action, fields in _sent_to(self.forms, "/flashcards/rounds")[:1]:
            fields |= {"mode": "shuffle", "lecture": "", "parent": ""}
            forms = self._read(self.client.post(action, data=fields))
            for _ in range(MOST_STEPS):
                if not (grading := _sent_to(forms, "/grades")):
                    break
                forms = self._read(
                    self.client.post(grading[0][0], data=grading[0][1] | {"grade": 3})
                )

    def sit_exam(self):
        for action, fields in _sent_to(self.forms, "/exams")[-1:]:
            for paper, _ in _sent_to(self._read(self.client.post(action, data=fields)), "/exams/"):
                self._read(self.client.post(paper, data={"do": "hand-in-anyway"}))

    def _read(self, response):
        """Keeps its text, queues its links and returns its forms."""
        if response.is_redirect:
            response = self.client.get(response.headers["location"], follow_redirects=True)
        assert response.status_code < 500, response.url
        self.texts.append(response.text)
        if "html" not in response.headers.get("content-type", ""):
            return []
        page, here = _Page(), str(response.url)
        page.feed(response.text)
        for link in page.links:
            url = urldefrag(urljoin(here, link)).url
            if urlsplit(url).netloc == urlsplit(here).netloc:
                self.waiting.append(url)
        return [(urljoin(here, action), fields) for action, fields in page.forms]


def _sent_to(forms, path):
    return [(action, fields) for action, fields in forms if path in action]


class _Page(HTMLParser):
    def __init__(self):
        super().__init__()
        self.links = []
        self.forms = []

    def handle_starttag(self, tag, attributes):
        given = {name: value or "" for name, value in attributes}
        self.links += [given[name] for name in ("href", "src") if name in given]
        if "data-explorer" in given:
            self.links.append(f"/api/{given['data-explorer']}")
        if tag == "form":
            self.forms.append((given.get("action", ""), {}))
        elif tag == "input" and self.forms and "name" in given:
            self.forms[-1][1].setdefault(given["name"], given.get("value", ""))
