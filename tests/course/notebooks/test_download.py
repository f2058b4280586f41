"""A notebook's download works in Jupyter, and holds no metadata that could say anything."""

import nbformat
import pytest

from tests.notebooks import code, display, markdown, notebook, plot, printed, raw

KERNEL = {"name": "python3", "display_name": "SECRET", "language": "python"}
GRADING = {"grade": True, "grade_id": "mean-1", "points": 2.5, "locked": True, "schema_version": 3}
WORDS = markdown("Text.")


@pytest.fixture
def download(write_course, make_client):
    def get(text):
        client = make_client(write_course({"a.md": "[Lab](b.ipynb)", "b.ipynb": text}))
        return client.get("/files/b.ipynb").raise_for_status().text

    return get


@pytest.mark.parametrize(
    "text",
    [
        notebook(WORDS, kernelspec=KERNEL, author="SECRET", colab={"name": "SECRET"}),
        notebook(WORDS, papermill={"parameters": {"SECRET": 4}}, rise={"footer": "SECRET"}),
        notebook(WORDS, kernelspec={"name": "It is SECRET"}, language_info={"SECRET": True}),
        notebook(raw("---\ntitle: Lab\nanswer: SECRET\n---"), WORDS, title="SECRET"),
        notebook(markdown("---\nanswer: SECRET\n---\nText.")),
        notebook(
            markdown("Text.", name="SECRET", tags=["is-SECRET-4"], attributes={"a": "SECRET"})
        ),
        notebook(markdown("Text.", user_expressions=[{"result": "SECRET"}])),
        notebook(code("x", executionInfo={"user": "SECRET"}, nbgrader={"comment": "SECRET"})),
        notebook(code("x", display({"text/plain": "1"}, answer="SECRET"))),
        notebook(code("x", display({"application/papermill.record/text/plain": "SECRET"}))),
        notebook(WORDS | {"note": "SECRET"})[:-1] + ', "note": "SECRET"}',
    ],
    ids=lambda _: "",
)
def test_metadata_stays_behind(download, text):
    assert "SECRET" not in download(text)


def test_the_cells_and_what_jupyter_and_nbgrader_need_are_kept(download):
    cells = (
        markdown("# Lab θ", slideshow={"slide_type": "slide"}),
        code("f()", printed("1"), plot(), tags=["hide-input"], nbgrader=GRADING, editable=False),
    )
    original = notebook(raw("---\ntitle: Lab\n---"), *cells, kernelspec=KERNEL)
    copy = nbformat.reads(download(original), 4)
    nbformat.validate(copy)
    assert copy.cells == nbformat.reads(original, 4).cells[1:]
    assert copy.metadata == {"kernelspec": KERNEL | {"display_name": "python3"}}
