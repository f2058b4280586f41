import pytest

from studyguide.authoring.relinking import Move

FILES = ["a.md", "b.md", "data.md", "sub/a.md", "sub/c.md", "img/p.png"]
MOVE = Move({"a.md": "new/n 1.md"}, FILES, {"a.md": "a", "b.md": "b"})


@pytest.mark.parametrize(
    ("path", "before", "after"),
    [
        ("b.md", '[x](./a.md#top "Title")', '[x](new/n%201.md#top "Title")'),
        ("b.md", "[x](<a.md>) [y](a.html)", "[x](<new/n%201.md>) [y](new/n%201.md)"),
        ("b.md", "[`a.md`](A.md)", "[`a.md`](new/n%201.md)"),
        ("b.md", "[x]: a.md#top", "[x]: new/n%201.md#top"),
        ("b.md", "<a href='a.md'>x</a>", "<a href='new/n%201.md'>x</a>"),
        ("b.md", "[[a#Top|x]] {doc}`x <a>`", "[[new/n 1#Top|x]] {doc}`x <new/n 1>`"),
        ("b.md", "```{note}\n[x](a.md)\n```\n[x](a.md)", None),
        ("b.md", "```r\n1\n```\n\n[x](a.md)", "```r\n1\n```\n\n[x](new/n%201.md)"),
        ("sub/c.md", "[x](../a.md) [y](a.md)", "[x](../new/n%201.md) [y](a.md)"),
        ("a.md", "[me](a.md#top)", "[me](n%201.md#top)"),
    ],
)
def test_links_follow_the_lecture(path, before, after):
    assert MOVE.relink(path, before) == (after or before.replace("a.md", "new/n%201.md"))


@pytest.mark.parametrize(
    "text",
    [
        "a.md and [x](data.md), [y](https://example.org/a.md), [z](#a), [dead](gone.md)",
        "`[x](a.md)`",
        "```markdown\n[x](a.md)\n```",
        "```{r}\nx[[a]]\n```",
    ],
)
def test_everything_else_is_left_alone(text):
    assert MOVE.relink("b.md", text) == text


def test_a_lecture_that_changes_folder_keeps_its_own_images_and_includes():
    move = Move({"sub/c.md": "c.md"}, ["sub/c.md", "sub/img/p.png", "sub/x/_part.md"], {})
    text = "![Plot](img/p.png)\n\n{{< include x/_part.md >}}\n\n```{figure} img/p.png\n```"
    expected = text.replace("img/", "sub/img/").replace("x/_part", "sub/x/_part")
    assert move.relink("sub/c.md", text) == expected
