"""A notebook is a lecture, with its stored outputs."""

import json
import re

import pytest

from studyguide.cli.folders import CourseFolder
from studyguide.course import limits
from studyguide.course.loading.library import Library, load
from tests.course.reading import Reading, html_of
from tests.instructor import log_in
from tests.notebooks import code, display, encoded, markdown, notebook, plot, png, printed, raw

TABLE = (
    "<style>td {color: red}</style><table id=t><tr><th>cost</th><td>$1 *or* $2</td></tr></table>"
)


@pytest.fixture
def read(write_course):
    return lambda *cells, **metadata: Reading(
        load(write_course({"a.ipynb": notebook(*cells, **metadata)}))
    )


def test_cells_become_cards_with_our_blocks(read):
    page = read(
        markdown("# Means\n\n## The mean\n\nIt is $\\mu$."),
        code("x <- '```'", printed("one\n"), printed("two\n")),
        markdown("::: flashcards\nQ: Why?\nA: So.\n:::\n\n::: problem\nQ: 1 + 1?\nA: 2\n:::"),
        language_info={"name": "R"},
    )
    assert (page.lecture.title, [card.title for card in page.cards]) == ("Means", ["The mean"])
    assert (page.inline, page.errors, page.warnings) == (["\\mu"], [], [])
    assert 'data-language="r"' in page.html
    assert "<samp>one\ntwo</samp>" in page.html
    assert (len(page.course.flashcards), len(page.course.problems)) == (1, 1)


def test_each_output_shows_in_its_best_form(read):
    error = {"output_type": "error", "ename": "KeyError", "evalue": "'x'", "traceback": ["TRACE"]}
    page = read(
        code("df", display({"text/html": TABLE, "text/plain": "PLAIN"})),
        code(
            "f", display({"text/latex": "$$x^2$$", "image/png": encoded(), "text/plain": "PLAIN"})
        ),
        code("m", display({"text/markdown": "**bold**", "text/plain": "PLAIN"})),
        code("p", printed("\x1b[31m10%\r100%\x1b[0m <b>\n"), printed("careful", "stderr"), error),
    )
    assert "<th>cost</th><td>$1 *or* $2</td>" in page.html
    assert (page.display, "<strong>bold</strong>" in page.html) == (["x^2"], True)
    assert "<samp>100% &lt;b&gt;</samp>" in page.html
    assert re.search("<details.*careful", page.html)
    assert "KeyError: 'x'" in page.text
    assert not re.search("PLAIN|TRACE|color|<img", page.html)


def test_tildes_in_a_formula_are_spaces(read):
    page = read(markdown("$$\na\n~~~~~~\nb\n~~~ = c\n$$"))
    assert (len(page.display), page.errors) == (1, [])


def test_stored_html_is_sanitised(read):
    html = (
        '<table><tr><td onclick="go()"><a href="javascript:go()">a</a><a href="course:x">b</a>'
        '<script>go()</script><span style="display:none">SECRET</span><form>c</form></table>'
    )
    page = read(code("df", display({"text/html": html})))
    assert "abc" in page.text
    assert not re.search(r"go\(|href|<form|SECRET", page.html)


@pytest.mark.parametrize(
    "data",
    [
        {"application/vnd.plotly.v1+json": {}},
        {"text/html": "<div id=c></div><script>draw()</script>", "text/plain": "alt.Chart(...)"},
    ],
)
def test_an_output_that_needs_scripts_is_reported(read, data):
    page = read(markdown("Text."), code("chart", display(data)))
    assert "interactive" in page.text
    assert [line for line, _ in page.warnings] == [2]


def test_huge_outputs_are_cut_short(read):
    deep = display({"text/html": "<div>" * 50_000})
    page = read(code("p", printed("start" + "x" * 2 * limits.FILE_BYTES + "end"), deep))
    assert re.search("startx+ … [\\d,]+ characters are left out … x+end.*too large", page.text)
    assert len(page.html) < 2 * limits.OUTPUT_CHARACTERS


def test_a_figure_is_numbered_and_referred_to(read):
    options = "#| label: fig-a\n#| fig-cap: |\n#|   The $x$,\n#|   twice\n#| fig-alt: A bell\n"
    myst = {"figure": {"caption": "Second", "name": "two"}}
    page = read(
        markdown("See @fig-a and {numref}`two`."),
        code(options + "#| echo: false\nSECRET", plot()),
        code("draw()", plot(), mystnb=myst),
    )
    assert page.text.startswith("See Figure 1 and Figure 2.")
    assert re.search(r"Figure 1: The .*x.*, twice.*Figure 2: Second", page.text)
    assert 'alt="A bell" width="40" height="30"' in page.html
    assert (page.errors, page.warnings, "SECRET" in page.html) == ([], [], False)


def test_a_removed_cells_output_shows_where_it_is_embedded(read):
    prefix = "application/papermill.record/"
    glued = display(
        {f"{prefix}text/plain": "0.126"}, scrapbook={"name": "p", "mime_prefix": prefix}
    )
    page = read(
        code("#| label: one\nSECRET", printed("OUT"), tags=["remove-cell"]),
        code("#| label: two\nSECRET", plot(), glued, tags=["remove-cell"]),
        markdown("```{dropdown} More\n![](#one)\n```\n\nIt is {glue:text}`p:.2f`, in {numref}`f`."),
        markdown(":::{figure} #two\n:name: f\nA *plot*.\n:::"),
    )
    assert re.search("(?s)<details.*OUT.*</details>.*It is 0.13, in .*<img.*1: A <em>", page.html)
    assert (page.errors, page.warnings, "SECRET" in page.html) == ([], [], False)


def test_a_problem_can_hold_a_cells_outputs(write_course, make_client):
    cells = (
        markdown("::: {.problem #p}\nQ: What is the peak?"),
        code("draw()", plot(), printed("A: mean $3\n\nsd"), tags=["remove-input"]),
        markdown("A: 2\n:::"),
    )
    client = make_client(write_course({"a.ipynb": notebook(*cells)}))
    page = client.get("/lectures/a").text
    assert client.get(re.search(r'<img src="(/files[^"]*)"', page)[1]).content == png()
    assert ("A: mean $3\n\nsd" in page, client.app.state.site.course.diagnostics) == (True, ())


def test_images_are_cacheable_files(write_course, make_client):
    attached = markdown("![A](attachment:my%20a.png)", {"my a.png": {"image/png": encoded("A")}})
    written_out = markdown(f"![B](data:image/png;base64,{encoded('B')})")
    cells = (attached, written_out, code("draw()", plot("C")))
    client = make_client(write_course({"week 1/a.ipynb": notebook(*cells)}))
    addresses = re.findall(r'<img src="(/files[^"]*)"', client.get("/lectures/week-1-a").text)
    responses = [client.get(address) for address in addresses]
    assert [one.content for one in responses] == [png("A"), png("B"), png("C")]
    assert {one.headers["content-type"] for one in responses} == {"image/png"}
    assert "immutable" in responses[0].headers["cache-control"]
    assert "sandbox" in responses[0].headers["content-security-policy"]


def test_new_outputs_replace_those_in_the_cache(write_course, tmp_path):
    for answer in ("41", "42"):
        folder = write_course({"a.ipynb": notebook(code("x", printed(answer)))})
        assert answer in html_of(Library(folder, tmp_path / "cache").load().lectures[0])


def test_diagnostics_name_the_cell(read):
    page = read(
        raw("---\ntitle: T\n---"),
        markdown("## A {#a}\n\n```\nunclosed"),
        code("x", tags=["remove-cell"]),
        markdown("Two\n\nlines [x](gone.md)\n\n## B {#a}"),
    )
    dead, repeated = sorted(map(str, page.course.diagnostics), key=lambda one: "used" in one)
    assert dead.startswith("a.ipynb:4: cell 4: The link")
    assert "in cell 2" in repeated
    assert str(page.course.withheld[0]).startswith("a.ipynb:3: withheld: cell 3: ")


def test_a_notebook_that_was_never_run_is_reported(read):
    page = read(code("plt.plot(x)"), code("plt.hist(x)"))
    assert ["Run the notebook" in message for _, message in page.warnings] == [True]


def test_the_third_format_is_read(write_course):
    output = {"output_type": "pyout", "text": ["42"], "metadata": {}, "prompt_number": 1}
    cells = [
        {"cell_type": "heading", "level": 1, "source": ["Old"], "metadata": {}},
        {"cell_type": "code", "input": ["x"], "outputs": [output], "metadata": {}, "language": ""},
    ]
    old = {"nbformat": 3, "nbformat_minor": 0, "metadata": {}, "worksheets": [{"cells": cells}]}
    page = Reading(load(write_course({"a.ipynb": json.dumps(old)})))
    assert (page.lecture.title, page.text) == ("Old", "x42")


def test_a_project_lists_notebooks(write_course):
    files = {name: notebook(markdown(f"# {name}")) for name in ("a.ipynb", "b.ipynb", "c.ipynb")}
    course = load(write_course(files | {"_toc.yml": "root: b\nchapters:\n- file: a.ipynb"}))
    assert list(course.by_slug) == ["b", "a"]


def test_a_moved_course_of_notebooks_is_recognised(write_course):
    files = {"a.ipynb": notebook(markdown("# Means"))}
    owner = CourseFolder(write_course(files)).as_owner("store", "key")
    assert CourseFolder(write_course(files, "moved")).share_of(owner) == 1


def test_the_editor_says_where_to_edit_it(write_course, make_client):
    text = notebook(markdown("# A"), markdown("[x](gone.md)"))
    folder = write_course({"a.ipynb": text})
    client = log_in(make_client(folder))
    page = client.get("/instructor/edit/a.ipynb").text
    assert "Jupyter" in page
    assert "a.ipynb, cell 2" in page
    assert "Rename A" not in client.get("/instructor").text
    assert client.get("/instructor/edit/b.ipynb").status_code == 404
    assert client.post("/instructor/edit/a.ipynb", data={"text": "x", "base": ""}).is_client_error
    assert (folder / "a.ipynb").read_text() == text


@pytest.mark.parametrize(
    ("last", "title", "cards"),
    [("### Use", "Bayes' rule", ["Introduction", "Use"]), ("## Use", "A", ["Bayes' rule", "Use"])],
)
def test_a_heading_above_all_others_is_the_title(write_course, last, title, cards):
    cells = markdown("## Bayes' rule ##\n\nText."), markdown(f"{last}\n\nText.")
    [lecture] = load(write_course({"a.ipynb": notebook(*cells)})).lectures
    assert (lecture.title, [card.title for card in lecture.cards]) == (title, cards)
