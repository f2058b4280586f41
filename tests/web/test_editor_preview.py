import json
import re

import pytest

from studyguide.authoring import images
from studyguide.course.vocabulary import OWN_BLOCKS, OWN_FENCES
from studyguide.web.routes.instructor.editor_source import SNIPPETS
from tests.instructor import contents, log_in, post

PNG = b"\x89PNG\r\n\x1a\nfirst"
SVG = b'<?xml version="1.0"?>\n<!-- x --><svg xmlns="http://www.w3.org/2000/svg"><script/></svg>'
CHART = """```chart
name: line
slope = 2 from 0 to 9 step 1
x from 0 to 1
curve: slope * x
says: Cubed, the slope is \\val{slope^3}.
```"""


@pytest.fixture
def folder(write_course):
    return write_course({"a.md": "## One\n\nSaved.\n", "week 2/b.md": "Text."})


@pytest.fixture
def client(make_client, folder):
    return log_in(make_client(folder))


def preview(client, text, path="a.md"):
    return post(client, f"/instructor/preview/{path}", text=text).json()


def upload(client, name, content, lecture="a.md"):
    headers = {"Accept": "application/json"}
    address = f"/instructor/images/{lecture}"
    return client.post(address, params={"name": name}, content=content, headers=headers)


def test_a_preview_is_typeset_and_checked_but_changes_nothing(client, folder):
    before = contents(folder)
    shown = preview(client, "## One\n\nUnsaved $x^2$.\n\n## Two\n\n$\\nonsense$ <script>\n")
    assert "<math" in shown["html"]
    assert "<script" not in shown["html"]
    assert shown["card_lines"] == [1, 5]
    assert {"line": 7, "severity": "error"} in shown["marks"]
    assert contents(folder) == before
    assert "Unsaved" not in client.get("/lectures/a").text


@pytest.mark.parametrize(
    ("path", "text"), [("course.toml", 'title = "T"\nexam = 5'), ("macros.tex", "\n\\newcommand")]
)
def test_the_settings_and_macros_are_checked_as_they_are_typed(client, path, text):
    assert preview(client, text, path)["marks"] == [{"line": 2, "severity": "error"}]


def test_an_unsaved_chart_answers_on_any_server_and_only_to_the_instructor(
    client, make_client, folder
):
    (address,) = re.findall(r'"api":"([^"]+)"', preview(client, CHART)["html"])
    other = make_client(folder)
    assert other.get(address).status_code == 401
    assert other.get("/api/line").status_code == other.get("/explore/line").status_code == 404
    answer = log_in(other).get(address, params={"slope": 7})
    assert "the slope is 343" in answer.text
    assert answer.headers["cache-control"].startswith("private")
    assert other.get("/instructor/chart/nonsense").status_code == 404


def test_a_problem_is_previewed_with_its_answers(client):
    problem = "::: problem\nQ: Six sevens?\nA: 6 * 7\nMistake: 6 + 7 -> You added.\n:::"
    html = preview(client, problem)["html"]
    assert all(shown in html for shown in ("The answer is 42", "6 + 7", "You added."))
    assert "<form" not in html


def test_an_image_is_the_instructors_alone_until_a_published_lecture_shows_it(client):
    link = upload(client, "My plot.PNG", PNG).json()["link"]
    (address,) = re.findall(r'<img src="([^"]+)"', preview(client, f"![A plot]({link})")["html"])
    assert client.get(address).content == PNG
    client.cookies.clear()
    assert client.get(address).status_code == 401
    assert client.get(f"/files/{link}").status_code == 404


def test_uploads_never_overwrite_or_repeat_and_are_named_by_what_they_are(client, folder):
    uploads = [("p.png", PNG), ("p.png", PNG + b"2"), ("../../p.html", PNG), ("", SVG)]
    links = [upload(client, *each, "week 2/b.md").json()["link"] for each in uploads]
    assert links == ["images/p.png", "images/p-2.png", "images/p.png", "images/image.svg"]
    assert (folder / "week 2/images/p.png").read_bytes() == PNG


def test_what_is_no_image_or_too_large_is_refused(client, folder):
    before = contents(folder)
    assert "not a PNG" in upload(client, "a.svg", b"<html><svg>").json()["detail"]
    assert "10 MB" in upload(client, "a.png", PNG + bytes(images.MOST_BYTES)).json()["detail"]
    assert contents(folder) == before


def test_there_is_a_working_snippet_for_every_block(client):
    blocks = [block for group in SNIPPETS.values() for block in group.values()]
    assert all(block.count("«") == block.count("»") == 1 for block in blocks)
    text = "\n\n".join(block.replace("¤", str(number)) for number, block in enumerate(blocks))
    assert preview(client, re.sub("[«»]", "", text))["marks"] == []
    assert [name for name in (*OWN_BLOCKS, *OWN_FENCES) if name not in text] == []


def test_no_term_is_linked_inside_a_problem_or_its_charts_data(client, folder):
    (folder / "terms.md").write_text("::: glossary\nState\n: How things stand.\n:::\n")
    problem = "Q: What state is this?\n\n::: {.explorer name=binomial}\n:::\nA: 1"
    html = preview(client, f"## One\n\n:::: problem\n{problem}\n::::\n\nA state.\n")["html"]
    assert json.loads(re.search("data-setup>(.*?)</script>", html)[1])["state"]
    assert re.findall(r'(\w+) <a class="term"', html) == ["A"]


def test_a_part_with_nothing_more_to_tell_has_no_empty_key(client):
    html = preview(client, "::: problem\nQ: 1 + 1?\nA: 2\n\nQ: Why?\nSolution: So.\n:::")["html"]
    assert html.count("Hidden until a student answers") == 1
    assert '<div class="problem-key">' in html


def test_every_withheld_file_opens_from_the_list(client, folder):
    (folder / "exam.md").write_text("---\ndraft: true\n---\n[Key](key%201.csv)")
    (folder / "key 1.csv").write_text("42")
    (folder / "lab.ipynb").write_text("{")
    lists = re.findall(r'(?s)class="withheld-files".*?</ul>', client.get("/instructor").text)
    links = re.findall('href="(.*?)"', "".join(lists))
    assert [client.get(link).status_code for link in links] == [200] * 3
