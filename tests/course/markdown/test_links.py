import unicodedata

import pytest

OTHERS = {
    "week 1/02-Bayes rule.qmd": "(rule:odds)=\n## The odds, again\n\n## Base rates {#Base}\n",
    "topic/index.md": "Hello",
    "img/a b.png": b"",
    unicodedata.normalize("NFD", "img/é.png"): b"",
    "data.csv": "1",
}
BAYES = "/lectures/week-1-bayes-rule"


@pytest.mark.parametrize(
    ("link", "url"),
    [
        ("[x](week%201/02-Bayes%20rule.qmd)", BAYES),
        ("[x](<./week 1/02-Bayes rule.html#Base>)", f"{BAYES}#Base"),
        ("[[02-bayes rule#The odds, again|x]]", f"{BAYES}#the-odds-again"),
        ("{ref}`x <rule:odds>`", f"{BAYES}#rule-odds"),
        (f"[x]({BAYES})", BAYES),
        ("[x](topic/)", "/lectures/topic-index"),
        ("{doc}`x <topic/index>`", "/lectures/topic-index"),
        ("[x]({{ site.baseurl }}{% link topic/index.md %})", "/lectures/topic-index"),
        ('<a href="topic/index.md">x</a>', "/lectures/topic-index"),
        ("[x](#here)", "/lectures/a#here"),
        ("[x][1]\n\n[1]: data.csv", "/files/data.csv"),
        ("[x](/explore/binomial?mu=0.5)", "/explore/binomial?mu=0.5"),
        ("[x](https://example.org/$a$?b=@eq-c)", "https://example.org/$a$?b=@eq-c"),
    ],
)
def test_links(read, link, url):
    page = read(f"## Here\n\n{link}", OTHERS)
    assert (page.html, page.errors) == (f'<p><a href="{url}">x</a></p>', [])


def test_a_bare_address_is_a_link(read):
    assert '<a href="https://example.org/a_b_c">' in read("See https://example.org/a_b_c.").html


@pytest.mark.parametrize(
    "image",
    [
        "![Tree](img/a%20b.png){width=50%}",
        '<img src="img/a b.png" alt="Tree">',
        "![[a b.png|Tree]]",
        "```{figure} img/a b.png\n:alt: Tree\n```",
        "{% include figure.html url='/img/a b.png' caption='Tree' %}",
    ],
)
def test_images(read, image):
    page = read(image, OTHERS)
    assert '<img src="/files/img/a%20b.png" alt="Tree"' in page.html
    assert (page.course.files, page.course.diagnostics) == ({"img/a b.png"}, ())


def test_accents_match_however_the_name_is_encoded(read):
    assert read("![x](img/é.png)", OTHERS).course.files == {
        unicodedata.normalize("NFD", "img/é.png")
    }


def test_dead_links_are_reported_with_suggestions(read):
    page = read(
        "## Here\n\n[a](#hear) $a\n+b$\n[b](dat.csv)\n![c](a/é.png)\n[d](topic/#no)", OTHERS
    )
    assert page.has_error(3, "“here”?")
    assert page.has_error(5, "“data.csv”?")
    assert page.has_error(6, "a/é.png")
    assert page.has_error(7, "topic/index.md", "“no”")


def test_nothing_outside_the_folder_is_reached(read, tmp_path):
    (tmp_path / "out.md").write_text("SECRET")
    (tmp_path / "course").mkdir()
    (tmp_path / "course" / "in.md").symlink_to(tmp_path / "out.md")
    (tmp_path / "course" / "up").symlink_to(tmp_path)
    (tmp_path / "course" / "a.txt").symlink_to("a.md")
    page = read(
        "[a](../out.md) [b](up/out.md) [c](.env) [d](a.txt)\n\n{{< include ../out.md >}}\n\n"
        "{{< include in.md >}}",
        {".env": "SECRET"},
    )
    assert "SECRET" not in repr(page.course)
    assert (len(page.course.lectures), page.course.files) == (1, frozenset())


def test_a_remote_image_becomes_a_link_but_never_a_link_in_a_link(read):
    page = read(
        "![a](https://example.org/a.png) [![b](https://example.org/b.png)](data.csv)", OTHERS
    )
    assert (
        page.html
        == '<p><a href="https://example.org/a.png">a</a> <a href="/files/data.csv">b</a></p>'
    )


def test_footnotes_are_set_below_the_card_that_cites_them(read):
    page = read("## A\n\nOne[^n]: two^[Inline].\n\n## B\n\nThree\n\n[^n]: First $x$\n\n    More\n")
    assert page.cards[0].text == r"One1: two2. First \(x\) More Inline"
    assert page.cards[1].text == "Three"


def test_figures_tables_theorems_and_sections_are_numbered_and_named(read):
    page = read(
        "## Start {#sec-a}\n\n@Fig-t, @tbl-t, @thm-t, @sec-a.\n\n![Tree](img/é.png){#fig-t}\n\n"
        "|a|\n|-|\n|1|\n: Counts {#tbl-t}\n\n::: {#thm-t}\n## Bayes\nTrue.\n:::\n",
        OTHERS,
    )
    assert page.text.startswith("Figure 1, Table 1, Theorem 1, Start.")
    assert all(it in page.text for it in ("Figure 1: Tree", "Table 1: Counts", "Theorem 1 (Bayes)"))
