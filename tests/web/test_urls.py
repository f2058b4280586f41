"""Every address comes from one builder, so the site works under any path."""

import re
from html import unescape
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from fastapi.routing import iter_route_contexts

from studyguide.cli.options import UsageError, settings_for
from studyguide.web import urls
from studyguide.web.assets import STATIC, TEMPLATES
from tests.instructor import link_token
from tests.problems import LESSON

ROOT = "/~me/course"
LINKS = """## Links

[Home](/), [a chart](/explore/binomial?n=3), [a card](bayes.md#estimates), [data](data.csv) and
<a href="bayes.md">in HTML</a>. A note[^1] on the odds.

[^1]: Here.

::: glossary
Odds
: See [the lecture](bayes.md) and ![a dot](dot.png).
:::

## More

The odds again. `href="/lectures/x"` stays as it is.
"""
ADDRESS = re.compile(r'\b(?:href|src|action|formaction|hx-get|hx-post|data-[\w-]+)="([^"]*)"')


@pytest.fixture
def client(make_client, write_course):
    files = {"bayes.md": LESSON, "links.md": LINKS, "dot.png": b"", "data.csv": "1"}
    return make_client(write_course(files), public_url=f"http://localhost{ROOT}")


def test_every_address_is_a_route(client):
    declared = (
        re.sub(r"\{.*?\}", "{}", each.path) for each in iter_route_contexts(client.app.routes)
    )
    built = {each.path for each in vars(urls).values() if isinstance(each, urls.Address)}
    assert built - set(declared) <= {urls.static.path, urls.live.path}


def test_no_template_or_script_spells_out_an_address():
    files = [*TEMPLATES.rglob("*.html"), *(STATIC.parent / "js").rglob("*.js")]
    literal = re.compile(r"""["'`]/[a-z]{3}|(?:href|action)="/""")
    assert [Path(file).name for file in files if literal.search(file.read_text())] == []


def test_every_link_on_every_page_stays_under_the_path_and_leads_somewhere(client):
    client.post(f"{ROOT}/instructor/login", data={"token": link_token(client)})
    round_ = client.post(f"{ROOT}/flashcards/rounds", data={"key": "a" * 8}).url.raw_path.decode()
    waiting, seen = [f"{ROOT}/", f"{ROOT}/instructor", f"{ROOT}/search?q=odds", round_], set()
    while waiting:
        response = client.get(waiting.pop())
        assert response.status_code == 200, response.url
        assert response.url.raw_path.decode().startswith(f"{ROOT}/")
        html = re.sub(r"<code>.*?</code>|(?s:<textarea.*?</textarea>)", "", response.text)
        if "html" not in response.headers["content-type"]:
            continue
        assert "course:" not in html
        assert all(each.startswith(f"{ROOT}/") for each in ADDRESS.findall(html) if each[:1] == "/")
        for link in map(unescape, re.findall(r'(?:href|src)="(/[^"#]*)', html)):
            if (path := urlsplit(link).path) not in seen and "/static/" not in path:
                seen.add(path)
                waiting.append(link)
    assert {f"{ROOT}/files/dot.png", f"{ROOT}/instructor/class", f"{ROOT}/practice/peak"} <= seen


def test_full_addresses_have_the_path(client):
    assert f'src=""http://localhost{ROOT}/files/dot.png' in client.get("/progress/anki.txt").text
    assert f"http://localhost{ROOT}/join/" in client.post(f"{ROOT}/progress/devices").text
    assert client.get(f"{ROOT}/openapi.json").json()["servers"] == [{"url": ROOT}]


@pytest.mark.parametrize("path", ["/healthz", f"{ROOT}/healthz", ROOT, f"{ROOT}/glossary/"])
def test_the_path_may_be_stripped_or_lack_its_slash(client, path):
    assert client.get(path).status_code == 200


def test_static_files_are_under_the_path(client):
    for address in re.findall(r'"([^"]*/static/[^"]*)"', client.get(f"{ROOT}/glossary").text):
        assert "immutable" in client.get(address).headers["cache-control"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("HTTPS://Example.edu:443/~Me/course/", "https://example.edu/~Me/course"),
        ("https://example.edu/%7Eme/a", "https://example.edu/~me/a"),
        ("http://[::1]:8000/", "http://[::1]:8000"),
    ],
)
def test_a_public_url_has_one_spelling(typed, meant, tmp_path):
    assert settings_for(tmp_path, tmp_path, None, typed).public_url == meant


@pytest.mark.parametrize(
    "typed", ["example.edu/a", "https://a/b?c", "https://a//b", "https://a/..", "https://a/é"]
)
def test_a_public_url_that_is_not_one_is_refused(typed, tmp_path):
    with pytest.raises(UsageError, match="--public-url"):
        settings_for(tmp_path, tmp_path, None, typed)
