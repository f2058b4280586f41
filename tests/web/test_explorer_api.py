import json
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from studyguide.explorers.catalogue import BUILT_IN
from studyguide.probability import binomial
from tests.probability.oracle import close

CASES = json.loads((Path(__file__).parents[1] / "data" / "reference-values.json").read_bytes())
LINE = """# Lines

```chart
name: line
title: A line
lambda = 2 from 0 to 5 step 1 "Slope"
x from 0 to 1 "x"
curve: {formula} "y"
says: The slope is \\val{{lambda}}.
```
"""


@pytest.fixture
def folder(write_course):
    return write_course({"lines.md": LINE.format(formula="lambda * x")})


@pytest.fixture
def client(make_client, folder):
    return make_client(folder)


@pytest.mark.parametrize("name", ["binomial", "beta-posterior", "diagnostic"])
def test_every_reference_value_holds(client, name):
    for case in CASES[name]:
        reply = client.get(f"/api/{name}", params=case["query"]).json()
        for field in case.keys() - {"query"}:
            expected = case[field]
            if isinstance(expected, dict):
                assert len(reply[field]) == case["query"]["n"] + 1
                assert [reply[field][int(m)] for m in expected] == [*map(close, expected.values())]
            elif isinstance(expected, list):
                assert reply[field] == [*map(close, expected)], case
            else:
                assert reply[field] == close(expected), case


@pytest.mark.parametrize(
    ("query", "name"),
    [
        ("binomial?n=10001", "n"),
        ("binomial?mu=NaN", "mu"),
        ("binomial?mu", "mu"),
        ("binomial?mu=%ff%00", "mu"),
        ("beta-posterior?n=4&m=5", "m"),
        ("beta-posterior?a=0.0009", "a"),
        ("beta-posterior?level=0", "level"),
        ("diagnostic?false_positive_rate=-0.1", "false_positive_rate"),
        ("line?lambda=inf", "lambda"),
    ],
)
def test_a_bad_value_is_a_422_that_names_it(client, query, name):
    response = client.get(f"/api/{query}")
    (fault,) = response.json()["detail"]
    assert (response.status_code, fault["loc"]) == (422, ["query", name])
    assert fault["msg"].startswith(f"{name} must be")


def test_typed_text_is_applied_to_a_state_and_what_is_refused_is_explained(client):
    typed = {"_typed.mu": "1 in 4", "_typed.low": "10", "_typed.n": "1,000"}
    reply = client.get("/api/binomial", params={"n": 6, "low": 2, **typed}).json()
    assert reply["values"] == {"n": 6, "mu": 0.25, "low": 2, "high": 3}
    assert reply["errors"]["low"]["question"] == "Range from must be at most Trials N, which is 6."
    assert reply["errors"]["n"]["suggestions"] == ["1000", "1.000"]
    reply = client.get("/api/binomial", params=typed | {"_typed.n": "20"}).json()
    assert reply == {"values": {"n": 20, "mu": 0.25, "low": 10, "high": 10}, "errors": {}}


def test_an_unknown_explorer_is_a_404(client):
    assert client.get("/api/binomal").status_code == 404


def test_replies_are_impersonal_and_cached_only_under_their_revision(client):
    first = client.get("/api/binomial")
    assert "set-cookie" not in first.headers
    assert first.headers["cache-control"] == "no-cache"
    assert client.get("/api/binomial?_rev=old").headers["cache-control"] == "no-cache"
    pinned = client.get("/api/binomial", params={"_rev": first.json()["revision"]})
    assert "immutable" in pinned.headers["cache-control"]


def test_editing_a_chart_changes_its_revision(client, folder):
    before = client.get("/api/line?lambda=3").json()
    assert before["view"]["sentence"] == "The slope is 3."
    (folder / "lines.md").write_text(LINE.format(formula="lambda * x^2"))
    client.app.state.site.refresh()
    after = client.get("/api/line", params={"lambda": 3, "_rev": before["revision"]})
    assert after.json()["revision"] != before["revision"]
    assert after.json()["view"] != before["view"]
    assert after.headers["cache-control"] == "no-cache"


def test_the_table_comes_only_when_asked_for(client):
    assert "table" not in client.get("/api/binomial").json()
    assert client.get("/api/binomial?n=1&_table=true").json()["table"]["rows"] == [
        ["0", "0.7"],
        ["1", "0.3"],
    ]


def test_a_heavy_request_does_not_hold_up_a_light_one(client, monkeypatch):
    started, finish, pmf = threading.Event(), threading.Event(), binomial.pmf

    def stalled(n, mu):
        started.set()
        assert finish.wait(20)
        return pmf(n, mu)

    monkeypatch.setattr(binomial, "pmf", stalled)
    with ThreadPoolExecutor() as pool:
        heavy = pool.submit(client.get, "/api/binomial?n=10000")
        assert started.wait(20)
        assert client.get("/api/beta-posterior").status_code == 200
        finish.set()
        assert heavy.result().status_code == 200


def test_the_schema_gives_every_parameter_and_field(client):
    schema = client.get("/openapi.json").json()
    for name, explorer in BUILT_IN.items():
        operation = schema["paths"][f"/api/{name}"]["get"]
        assert {each["name"] for each in operation["parameters"]} > explorer.form.by_name.keys()
        reference = operation["responses"]["200"]["content"]["application/json"]["schema"]["$ref"]
        model = schema["components"]["schemas"][reference.rpartition("/")[2]]
        assert set(model["required"]) == client.get(f"/api/{name}").json().keys()
    level = schema["paths"]["/api/beta-posterior"]["get"]["parameters"][4]["schema"]
    assert (level["exclusiveMinimum"], level["exclusiveMaximum"]) == (0, 1)


def batch(client, name, query):
    reply = client.get(f"/api/{name}?_batch=true&{query}")
    assert reply.status_code == 200
    return [json.loads(line) for line in reply.text.splitlines()]


def test_a_batch_holds_the_same_replies_as_single_requests(client):
    singles = [f"/api/beta-posterior?a=2&n={n}&m={m}" for n, m in [(9, 8), (8, 8), (7, 7)]]
    lines = batch(client, "beta-posterior", "a=2&n=9%2C8%2C7&m=8,8,7")
    assert lines == [client.get(url).json() for url in singles]


@pytest.mark.parametrize(
    ("name", "query", "lines"),
    [
        ("binomial", "n=" + ",".join(["5"] * 500), 12),
        ("binomial", "n=5,6,10000,7", 2),
        ("beta-posterior", "n=5&m=4,5,6,3", 2),
        ("beta-posterior", "n=5&m=,", 0),
        ("beta-posterior", "n=5", 0),
        ("line", "lambda=1,2", 0),
    ],
)
def test_a_batch_stops_at_its_limit_and_before_a_slow_or_refused_state(client, name, query, lines):
    assert len(batch(client, name, query)) == lines


def test_a_drag_that_many_make_is_computed_once(client, monkeypatch):
    computed, pmf = [], binomial.pmf
    monkeypatch.setattr(binomial, "pmf", lambda *given: computed.append(given) or pmf(*given))
    drag = "/api/binomial?_batch=true&mu=0.271828&n="
    eleven, twelve = client.get(f"{drag}11,12").text.splitlines()
    cost = len(computed)
    assert client.get(f"{drag}12,11").text.splitlines() == [twelve, eleven]
    assert len(computed) == cost > 0
    assert eleven == client.get("/api/binomial?mu=0.271828&n=11").text != twelve
