import pytest

from studyguide.course.csv_columns import read_csv_column
from studyguide.course.folder.files import SourceError
from studyguide.course.loading.library import Library, load

LECTURE = (
    '## Rain\n\n```values\nrain = column("data/rain.csv", "mm #1")  # daily\n```\n\n'
    r"It rained \val{rain}, or $\val{sum(rain)}$ in all."
)


@pytest.mark.parametrize(
    "text",
    [
        "day,mm\n1,3.5\n2,-1200\n",
        "sep=;\nday;mm\n1;3,5\n2;-1.200,0\n",
        "Rain in March,,\n,,\nday, MM ,\n1, 3.50 ,\n,,\n2,−1.2E+03,\n,,\n",
        'note\tmm\n"wet,\nvery"\t350%\ndry\t-1,200.00',
        '"day","mm"\n"1","3,5" \n"2","-1 200"\n',
        "mm\n3,5\n-1200\n",
    ],
)
def test_a_column_is_the_same_however_it_was_saved(text):
    assert read_csv_column(text, "mm") == [3.5, -1200]


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("day,mm\n1,2\n2,n/a\n", 3, "“n/a” is not a number"),
        ("day,mm\n\n1,\n2,3\n", 3, "the cell is empty"),
        ("day,mm\n1,2\nTotal,2\n", 3, "would be counted as data"),
        ('day,mm\n1,"1,200"\n', 2, "could be 1200 or 1.2"),
        ("day;mm\n1;1.200\n", 2, "could be 1.2 or 1200"),
        ("day,mm\n1,3,5\n", 2, "more cells than the headings"),
        ('mm,note\n1,"wet\n2,dry\n', 2, "never closed"),
        ("mm,mm\n1,2\n", 1, "Two columns"),
        ("day,mms\n1,2\n", 1, "Did you mean “mms”?"),
        ("day,mm\n", 1, "no numbers"),
    ],
)
def test_doubt_is_refused_with_its_line(text, line, message):
    with pytest.raises(SourceError, match=message) as caught:
        read_csv_column(text, "mm")
    assert caught.value.line == line


def test_saving_the_file_updates_the_lecture_and_never_serves_it(write_course):
    folder = write_course({"rain.md": LECTURE, "data/rain.csv": "mm #1\n3\n5\n"})
    library = Library(folder)
    before = library.load()
    assert "It rained 3, 5," in repr(before.lectures[0].cards)
    assert "data/rain.csv" not in before.files

    (folder / "data/rain.csv").write_text("mm #1\n3\n5\n40\n")
    after = library.load()
    assert "It rained 3, 5, 40," in repr(after.lectures[0].cards)
    assert after.lectures[0].revision != before.lectures[0].revision


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"data/rain.csv": "mm #1\n3\nwet\n"}, "data/rain.csv:3: "),
        (
            {"data/rain.csv": "mm #1\n3\n", "mkdocs.yml": "docs_dir: .\nexclude_docs: data/"},
            "withheld",
        ),
        ({"rain.md": LECTURE.replace("data/", "../")}, "no such file"),
        ({"rain.md": LECTURE.replace("data/rain.csv", "course.toml")}, "not a CSV file"),
    ],
)
def test_a_file_that_cannot_be_used_is_reported_at_the_line_that_reads_it(
    write_course, files, message
):
    course = load(write_course({"rain.md": LECTURE} | files))
    assert any(one.line == 4 and message in one.message for one in course.diagnostics)
