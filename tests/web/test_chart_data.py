"""Charts that read a CSV file."""

import re

import pytest

from studyguide.course.loading.library import load
from tests.explorers.declared.charts import RAIN
from tests.instructor import log_in
from tests.web.test_editor_preview import preview

LECTURE = f"# Rain\n\n## Days\n\n```chart\n{RAIN}```\n"
CSV = 'day,"mm, from #1"\n1,4\n2,6.5\n'


@pytest.fixture
def folder(write_course):
    return write_course({"week/rain.md": LECTURE, "week/rain.csv": CSV})


def heights(client, address="/api/rain"):
    return client.get(address).json()["series"][0]["y"]


def test_saving_the_file_changes_the_chart_its_revision_and_its_page(make_client, folder):
    client = make_client(folder)

    def revisions():
        page = client.get("/lectures/week-rain").raise_for_status()
        return {
            client.get("/api/rain").json()["revision"],
            re.search(r'data-revision="(.*?)"', page.text)[1],
        }

    before = revisions()
    assert heights(client) == [4, 6.5]
    (folder / "week/rain.csv").write_text(CSV + "3,1\n")
    client.app.state.site.refresh()
    assert heights(client) == [4, 6.5, 1]
    assert not revisions() & before
    assert client.get("/files/week/rain.csv").status_code == 404
    assert heights(make_client(folder)) == [4, 6.5, 1]


def test_a_preview_reads_the_file_as_it_is_now_on_any_server(make_client, folder):
    client, other = log_in(make_client(folder)), log_in(make_client(folder))

    def address():
        html = preview(client, LECTURE.replace("s * mm", "2 * s * mm"), "week/rain.md")["html"]
        return re.search(r'"api":"([^"]+)"', html)[1]

    assert heights(other, address()) == [8, 13]
    (folder / "week/rain.csv").write_text(CSV + "3,1\n")
    assert heights(other, address()) == [8, 13, 2]


def test_a_bad_cell_is_reported_at_the_chart_line_and_the_file_line(folder):
    (folder / "week/rain.csv").write_text(CSV + "3,wet\n")
    (fault,) = load(folder).diagnostics
    assert LECTURE.split("\n")[fault.line - 1].startswith("mm = ")
    assert "rain.csv:4" in fault.message


def test_another_lecture_can_embed_it_with_values(write_course, folder):
    write_course({"more.md": "# More\n\n## Again\n\n::: {.explorer name=rain s=2}\n:::\n"})
    assert load(folder).diagnostics == ()
