"""Nothing that a notebook marks as private reaches students: no text, output, image or file."""

import json
import re

import pytest

from studyguide.course.loading.library import load
from studyguide.course.outputs import embedded_path
from tests.course.reading import Reading
from tests.crawling import student_text
from tests.notebooks import (
    code,
    display,
    encoded,
    markdown,
    notebook,
    plot,
    png,
    printed,
    raw,
    words,
)

OUTPUTS = (printed("SECRET"), printed("SECRET", "stderr"), plot("SECRET"))
REMOVALS = ("remove-cell", "remove_cell", "Remove-Cell", "remove-cel", "hidden", "private")
PRIVATE = [
    *([code("SECRET", *OUTPUTS, tags=[tag])] for tag in REMOVALS),
    [code("SECRET", *OUTPUTS, tags="remove-cell")],
    [markdown("SECRET", tags=["remove-input"])],
    [markdown("![](attachment:a)", {"a": {"image/png": encoded("SECRET")}}, tags=["remove-cell"])],
    [code("#| echo: true\nSECRET", printed("SECRET", "stderr"), tags=["remove-input"])],
    [code("SECRET", hide_input=True)],
    [code("SECRET", mystnb={"remove_code_source": True})],
    [code("x", *OUTPUTS, mystnb={"remove_code_outputs": True})],
    [
        code("x = 1 # SOLUTION"),
        code("glue('x', x)", display({"text/plain": "SECRET"}, scrapbook={"name": "x"})),
        markdown("It is {glue}`x`."),
    ],
    [code("x", *OUTPUTS, tags=["remove-output"])],
    *([code(f"{line}\nSECRET", *OUTPUTS)] for line in ("#| include: false", "#| hide", "# HIDDEN")),
    [code("#| echo: false\nSECRET")],
    *([code(f"#| {key}: false\nx", *OUTPUTS)] for key in ("output", "outptu")),
    *([markdown("SECRET", slideshow={"slide_type": kind})] for kind in ("notes", "skip")),
    [code("SECRET", *OUTPUTS, slideshow={"slide_type": "skip"})],
    [
        code("def f():\n    ### BEGIN SOLUTION\n    SECRET\n    ### END SOLUTION"),
        code("f()", *OUTPUTS),
    ],
    [code("assert x\n### BEGIN HIDDEN TESTS\nSECRET\n### END HIDDEN TESTS", *OUTPUTS)],
    [code("### BEGIN SOLUTION\nSECRET"), markdown("SECRET")],
    [code("### BEGIN SOLUTON\nSECRET\n### END SOLUTION")],
    [code("x = SECRET # SOLUTION", *OUTPUTS)],
    [code("SECRET", *OUTPUTS, nbgrader={"solution": True})],
    [markdown("SECRET", nbgrader={"solution": True})],
    [markdown("Why?\n=== BEGIN MARK SCHEME ===\nSECRET\n=== END MARK SCHEME ===")],
    [raw("# BEGIN SOLUTION"), code("SECRET", *OUTPUTS), markdown("SECRET"), raw("# END SOLUTION")],
    [markdown("::: hidden"), code("SECRET", *OUTPUTS), markdown(":::")],
    [markdown("<!--"), code("SECRET", *OUTPUTS), markdown("-->")],
    [markdown("<!-- SECRET -->")],
    [raw("SECRET")],
    [code("# SOLUTION\nSECRET", *OUTPUTS)],
]


def test_no_route_gives_away_a_private_cell(write_course, make_client):
    files = {f"n{n}.ipynb": notebook(markdown("Open."), *cells) for n, cells in enumerate(PRIVATE)}
    links = "\n\n".join(f"[it]({name})\n\n```{{literalinclude}} {name}\n```" for name in files)
    folder = write_course(files | {"a.md": links})
    client = make_client(folder)
    course = client.app.state.site.course
    assert len(course.lectures) == len(PRIVATE) + 1
    assert [one.path for one in course.lectures if "SECRET" in repr(one.cards)] == []
    assert course.files == set()
    assert "SECRET" not in student_text(client, folder=folder)
    assert (
        client.get(f"/files/{embedded_path('n0.ipynb', png('SECRET'), 'png')}").status_code == 404
    )


@pytest.fixture
def read(write_course):
    return lambda *cells: Reading(load(write_course({"a.ipynb": notebook(*cells)})))


def test_the_rest_of_a_cell_stays(read):
    page = read(
        code("one", printed("first"), tags=["remove-input"]),
        code("two", printed("second"), tags=["remove-output"]),
        code("#| echo: false\nthree", printed("third")),
    )
    assert words(page).split() == ["first", "two", "third"]
    assert [one.line for one in page.course.withheld] == [1, 2, 3]


def test_a_solution_leaves_a_stub(read):
    page = read(code("def f():\n    ### BEGIN SOLUTION\n    return 1\n    ### END SOLUTION\nf()"))
    assert words(page) == "def f(): # YOUR CODE HERE f()"


@pytest.mark.parametrize(
    ("metadata", "folded"),
    [
        ({"tags": ["hide-input"]}, ["CODE"]),
        ({"jupyter": {"source_hidden": True}}, ["CODE"]),
        ({"tags": ["hide-output"]}, ["OUT"]),
        ({"tags": ["hide-cell"]}, ["CODE", "OUT"]),
        ({"tags": ["solution"]}, ["CODE", "OUT"]),
    ],
)
def test_what_jupyter_book_folds_is_folded(read, metadata, folded):
    page = read(code("CODE", printed("OUT"), **metadata))
    assert re.findall("CODE|OUT", page.html) == ["CODE", "OUT"]
    assert re.findall("CODE|OUT", re.search("(?s)<details.*</details>", page.html)[0]) == folded
    assert not re.search("<details[^>]* open", page.html)


def test_front_matter_hides_all_code(read):
    page = read(raw("---\nexecute:\n  echo: false\n---"), code("SECRET", printed("shown")))
    assert words(page) == "shown"


@pytest.mark.parametrize(
    "text",
    [
        notebook(raw("---\ndraft: true\n---"), markdown("x")),
        notebook(markdown("---\ndarft: true\n---\n# T")),
        notebook(markdown("x"), raw("---\nrelease: 2999-01-01\n---", tags=["remove-cell"])),
        notebook(markdown("---\ntitle: T\n---"), raw("draft: true")),
        notebook(markdown("x"), draft=True),
        notebook(raw("---\ntitle: T\n---"), markdown("x"), release="2999-01-01"),
        *("", "[]", "{}", notebook(markdown("x"))[:-9], "[" * 100_000),
        "<<<<<<< HEAD\n" + notebook(markdown("x")),
        notebook(markdown("x") | {"metadata": ["remove-cell"]}),
        notebook(markdown("x") | {"source": 3}),
        json.dumps({"nbformat": 9, "cells": [], "metadata": {}}),
    ],
    ids=lambda text: text[:20],
)
def test_a_draft_or_an_unreadable_notebook_is_withheld(write_course, text):
    course = load(write_course({"a.md": "[it](b.ipynb)", "b.ipynb": text}))
    assert (list(course.by_slug), course.files) == (["a"], set())
    assert [(one.path, one.line) for one in course.withheld] == [("b.ipynb", 0)]


def test_only_a_wholly_public_notebook_is_a_download(write_course, make_client):
    public = notebook(
        markdown("# Lab\n\nIt is $x$."), code("x", plot(), tags=["hide-input"], id="a")
    )
    problem = notebook(markdown("::: problem\nQ: 1 + 1?\nA: 2\n:::"))
    files = {"b.ipynb": public, "_c.ipynb": public, "d.ipynb": problem, "_e.ipynb": problem}
    links = " ".join(f"[it]({name})" for name in files)
    client = make_client(write_course(files | {"a.md": links, "f.ipynb": public}))
    served = [name for name in (*files, "f.ipynb") if client.get(f"/files/{name}").is_success]
    assert served == ["b.ipynb", "_c.ipynb"]
    assert 'href="/files/b.ipynb"' in client.get("/lectures/b").text
    assert ["_e.ipynb" in one.message for one in client.app.state.site.course.diagnostics] == [True]


@pytest.mark.parametrize(
    "cell",
    [
        code("f()", printed("x", "stderr"), tags=["remove-stderr"]),
        code("#| eval: false\nf()  # eval false", printed("x")),
        code("f()", display({"text/html": "<p>a</p><p hidden>b</p>"})),
        code("f()", display({"text/html": "<p>a</p><!-- b -->"})),
        markdown("No image.", {"a.png": {"image/png": encoded()}}),
        markdown("Is it a or b?", grading={"answer": "b"}),
        markdown("Is it a or b? <!-- b -->"),
        raw("---\ntitle: Lab\n# The answer is 4.\n---"),
    ],
)
def test_a_download_holds_no_unshown_output_or_comment(write_course, cell):
    files = {"a.md": "[Lab](b.ipynb)", "b.ipynb": notebook(cell, markdown("Text."))}
    assert "b.ipynb" not in load(write_course(files)).files


@pytest.mark.parametrize(
    ("metadata", "config"),
    [
        ({"hide_input": True}, ""),
        ({"mystnb": {"remove_code_source": True}}, ""),
        ({}, "sphinx: {config: {nb_remove_code_source: true}}"),
    ],
)
def test_code_can_be_removed_from_a_whole_notebook_or_book(write_course, metadata, config):
    lecture = notebook(code("SECRET", printed("42")), **metadata)
    files = {"a.ipynb": lecture, "_toc.yml": "root: a", "_config.yml": f"title: A\n{config}"}
    assert words(Reading(load(write_course(files)))) == "42"


def test_a_paired_text_does_not_show_the_solutions(write_course):
    cell = "### BEGIN SOLUTION\nSECRET\n### END SOLUTION"
    text = f"---\njupytext: {{}}\n---\n```{{code-cell}}\n{cell}\n```"
    course = load(write_course({"a.md": text, "a.ipynb": notebook(code(cell))}))
    assert "SECRET" not in repr(course.lectures)


def test_submissions_are_not_lectures(write_course):
    files = dict.fromkeys(("a.ipynb", "submitted/s1/ps1/a.ipynb"), notebook(markdown("x")))
    assert list(load(write_course(files)).by_slug) == ["a"]


@pytest.mark.parametrize(
    ("metadata", "is_served"),
    [
        ({"kernelspec": {"name": "python3"}, "title": "Lab"}, True),
        ({"answers": {"one": 4}}, False),
        ({"widgets": {"state": {"outputs": ["4"]}}}, False),
    ],
)
def test_a_download_holds_no_metadata_of_the_authors_own(write_course, metadata, is_served):
    files = {"a.md": "[Lab](b.ipynb)", "b.ipynb": notebook(markdown("Text."), **metadata)}
    assert ("b.ipynb" in load(write_course(files)).files) == is_served
