import re

import pytest

GRID = """\
+------+-------+
| Name | $p|q$ |
+======+=======+
| a    | one   |
|      | two   |
+------+-------+
"""
SIMPLE = "  Name   $p|q$\n------   -------\n     a   one two\n"
FRAMED = "---------------\nName   $p|q$\n-----  --------\na      one two\n\n---------------\n"
LISTED = "```{list-table}\n:header-rows: 1\n* - Name\n  - $p|q$\n* - a\n  - one\n    two\n```"


@pytest.mark.parametrize("text", [GRID, SIMPLE, FRAMED, LISTED])
def test_every_form_gives_the_same_cells(read, text):
    page = read(f"{text}\n\nAfter")
    cells = [("th", "Name"), ("th", r"\(p|q\)"), ("td", "a"), ("td", "one two")]
    assert re.findall(r"<(t[hd])>(.*?)</", page.html) == cells
    assert page.html.endswith("<p>After</p>")
    assert not page.course.diagnostics


def test_a_caption_numbers_it(read):
    assert read(f"{SIMPLE}\n: Odds {{#tbl-odds}}\n\n@tbl-odds").text.endswith("OddsTable 1")


def test_cells_that_span_columns_stay_as_drawn(read):
    page = read(GRID.replace("|      | two   |", "| two          |"))
    assert "+======+=======+" in page.text
    assert [line for line, _ in page.warnings] == [1]


def test_a_spaced_rule_below_a_sentence_is_no_table(read):
    assert "<table" not in read("One.  Two.\n- - -\nThree.  Four.").html
