import pytest


@pytest.mark.parametrize(
    "attack",
    [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        '<a href="javascript:alert(1)">a</a>',
        '<a href=" jav&#x09;ascript:alert(1)">a</a>',
        "[a](JavaScript:alert(1))",
        "<javascript:alert(1)>",
        "![a](data:image/svg+xml;base64,alert)",
        '<div onclick="alert(1)" hx-get="/alert" data-keep="alert">a</div>',
        '<p style="position:fixed;background:url(alert)">a</p>',
        '<form action="/alert"><button formaction="/alert">a</button></form>',
        "<svg><a xlink:href='javascript:alert(1)'>a</a></svg>",
    ],
)
def test_nothing_active_survives(read, attack):
    tags = "".join(part.partition(">")[0] for part in read(attack).typeset.split("<")[1:])
    assert "alert" not in tags
    assert "script" not in tags


def test_a_formula_in_an_attribute_stays_text(read):
    assert read('<b title="$x$">a</b>').typeset == '<p><b title="$x$">a</b></p>'


def test_our_classes_and_ids_cannot_be_borrowed(read):
    page = read('<div class="explorer predict" id="main"><span class="katex">a</span></div>')
    assert page.html == '<div id="card-main"><span class="">a</span></div>'


def test_stray_tags_cannot_close_the_card_or_a_callout(read):
    page = read("::: callout-note\n</div></section>inside<div><li>item\n:::\nafter")
    assert page.html.count("<div") == page.html.count("</div>")
    assert page.html.endswith("</div></div></div><p>after</p>")
    assert "<li>" not in page.html


def test_markdown_and_maths_work_inside_html(read):
    page = read(
        "<details><summary>Why $a$?</summary>\n  **Because** $b$\n- one\n</details>\n## Next"
    )
    assert page.inline == ["a", "b"]
    assert "<strong>Because</strong>" in page.html
    assert "<li>one</li>" in page.html
    assert page.cards[-1].title == "Next"


def test_angle_brackets_that_are_not_html_are_shown(read):
    assert read("Type <your name> if a < b.").text == "Type <your name> if a < b."


def test_markup_in_titles_stays_harmless(read):
    page = read("---\ntitle: <b>A</b> & B\n---\n## <img src=x onerror=a>C <i>D</i>")
    assert page.lecture.title == "<b>A</b> & B"
    assert "onerror" not in page.cards[0].title_html


def test_tables_scroll_and_tasks_are_labelled(read):
    page = read("| | b |\n|-|-:|\n| 1 | 2 |\n\n<table><tr><td>3</table>\n\n- [x] a\n- [ ] b")
    assert page.html.count('<div class="table-scroll" tabindex="0"><table>') == 2
    assert page.html.count("<th ") + page.html.count("<th>") == 1
    assert 'checked aria-label="Done"' in page.html
    assert 'aria-label="To do"' in page.html


def test_code_is_highlighted_and_escaped(read):
    page = read("```{r}\n#| label: a\nif (x < 1) y\n```\n\n```nonsense\n<b>\n```")
    assert '<span class="kr">if</span>' in page.html
    assert page.text == "if (x < 1) y<b>"


def test_an_authors_colour_is_suited_to_either_theme(read):
    assert "color-mix(in oklab, red, var(--ink))" in read('<font color="red">a</font>').html
