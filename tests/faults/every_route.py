"""A course with something of everything, and a request that works for each route that serves it."""

import json
import re
from dataclasses import dataclass, replace
from urllib.parse import quote_from_bytes

from fastapi.openapi.utils import get_openapi
from fastapi.routing import RouteContext, iter_route_contexts

from studyguide.authoring.unsaved_charts import pack
from studyguide.study.data import app_tickets, pairing
from tests.explorers.declared.charts import POISSON
from tests.instructor import base_of, log_in, save
from tests.problems import LESSON, Desk, fields_of
from tests.study.device import Device
from tests.study.driver import Student
from tests.study.exams.candidate import Candidate

COURSE = {
    "a.md": f"{LESSON}\n![Dot](dot.svg)\n\n```chart\n{POISSON}```\n",
    "b.md": "## Spare\n",
    "dot.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>',
}
# The editor reads its forms itself, so the schema does not know their fields.
EDITOR_FORMS = {
    "edit": ["text", "base", "original", "overrule"],
    "preview": ["text"],
    "new": ["title"],
    "rename": ["title", "name"],
    "order": ["path", "position"],
    "restore": ["version", "base"],
}
# So does a mock exam.
PAPER_FORM = ["do", "answer.q1", "was.q1", "typed.q1", "answer-grade.q1"]
# The one route that takes JSON. Its call's form is the owner and one entry.
JOURNAL = "/flashcards/journal"
JOURNAL_FORM = ["owner", "kind", "round", "at", "since", "age", "zone", "key", "flashcard", "grade"]


class _Listed(RouteContext):
    include_in_schema = True


def whole_schema(app):
    """The routes that `/openapi.json` leaves out, too."""
    routes = [_Listed(**vars(route)) for route in iter_route_contexts(app.routes)]
    schema = get_openapi(title="Every route", version="1", routes=routes)
    schema["paths"] = app.openapi()["paths"] | schema["paths"]
    schema["components"]["schemas"] |= app.openapi()["components"]["schemas"]
    return schema


@dataclass(frozen=True)
class Call:
    """Values are bytes, so that they need not be text at all."""

    method: str
    template: str
    path: dict
    query: dict
    form: dict

    def variations(self, values):
        for place in ("path", "query", "form"):
            fields = getattr(self, place)
            for name in fields:
                yield from (replace(self, **{place: fields | {name: value}}) for value in values)

    def send(self, client, headers=(), content=None):
        path = self.template.format_map({k: _quoted(v) for k, v in self.path.items()})
        if self.template == JOURNAL:
            kind, body = "application/json", _as_journal(self.form)
        else:
            kind, body = "application/x-www-form-urlencoded", _encoded(self.form)
        return client.request(
            self.method,
            f"{path}?{_encoded(self.query)}",
            content=body if content is None else content,
            headers={"Content-Type": kind} | dict(headers),
            follow_redirects=False,
        )


def calls(client):
    """One for each route, made when asked for: by an instructor who is also mid-round."""
    schema = whole_schema(client.app)
    for template, operations in schema["paths"].items():
        for method, operation in operations.items():
            given = operation.get("parameters", [])
            names = {
                "path": re.findall(r"\{(\w+)\}", template),
                "query": [one["name"] for one in given if one["in"] == "query"],
                "form": _form(schema, template, operation) if method == "post" else [],
            }
            usual = _usual(client, template)
            fields = {
                place: {name: usual.get(name) for name in listed} for place, listed in names.items()
            }
            yield Call(method.upper(), template, **fields)


def _form(schema, template, operation):
    if template == JOURNAL:
        return JOURNAL_FORM
    for kind, body in operation.get("requestBody", {}).get("content", {}).items():
        assert kind != "application/json", f"{template} would be sent only forms"
        model = body["schema"]["$ref"].rpartition("/")[2]
        return list(schema["components"]["schemas"][model]["properties"])
    if template.startswith("/exams/"):
        return PAPER_FORM
    return EDITOR_FORMS.get(template.removeprefix("/instructor/").partition("/")[0], [])


def _usual(client, template):
    site = client.app.state.site
    values = {"slug": "a", "lecture": "a", "lectures": "a", "name": "poisson", "path": "b.md"}
    values |= {"card": "estimates", "note": "Wrong.", "q": "prior", "ids": "a", "dealt_with": 1}
    values |= {"zone": "UTC", "key": "12345678", "secret": "a", "packed": pack(POISSON)}
    if template.startswith("/api/"):
        del values["q"]  # a parameter of one explorer's
    elif "/files/" in template:
        values["path"] = "dot.svg"
    elif template.startswith("/instructor"):
        save(log_in(client), "b.md", "## Saved\n")
        values |= {"text": "## Typed\n", "base": base_of(client, "b.md"), "version": 1}
        values |= {"title": "Renamed", "name": "b.md", "position": 0}
    elif template.startswith("/exams/"):
        values["key"] = Candidate(client).start(lectures=["a"]).url.rpartition("/")[2]
        values |= {"do": "save", "answer.q1": "0.5", "was.q1": "{}", "answer-grade.q1": "right"}
        if template.endswith("/own-marks"):
            client.post(f"/exams/{values['key']}", data={"do": "hand-in-anyway"})
    elif template == JOURNAL:
        device = Device(client, site.now)
        values |= device.grade(0, 3) | {"owner": device.owner}
    elif template.startswith("/join"):
        values["code"] = values["secret"] = pairing.invite(site.database, "another", site.now())
    elif template == "/progress/devices/app":
        pairing.invite(site.database, "another", site.now())  # which enrols that student
        values["ticket"] = app_tickets.issue(site.database, "another", site.now())
    elif "{key}" in template:
        student = Student(client).start("review").grade(1)  # a miss, so that the round goes on
        values |= student.form | {"key": student.key, "review": student.field("review")}
        values |= {"grade": 1, "problem": "screening"}
    elif "{problem_id}" in template:
        values |= fields_of(Desk(client).html)
        values |= {"problem_id": "screening", "do": "check", "answer": "0.5"}
    return {name: str(value).encode() for name, value in values.items()}


def _as_journal(form):
    def written(value):
        is_number = re.fullmatch(rb"-?(0|[1-9]\d*)(e\d+)?", value)
        return value.decode() if is_number else json.dumps(value.decode(errors="surrogatepass"))

    owner, *entry = (f'"{name}": {written(value)}' for name, value in form.items())
    return f'{{{owner}, "entries": [{{{", ".join(entry)}}}]}}'


def _quoted(value):
    return quote_from_bytes(value, safe="").replace(".", "%2E")


def _encoded(fields):
    return "&".join(f"{k}={_quoted(v)}" for k, v in fields.items() if v is not None)
