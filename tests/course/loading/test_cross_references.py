import pytest

from studyguide.course.loading.library import Library

OTHER = "# Odds & ends\n\n## Sums {#sec-sums}\n\n$$a$$ {#eq-a}\n\n$$b$$ {#eq-b}\n\n## Last\n"


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("@eq-b", "Equation 2 in “Odds & ends”"),
        (r"\eqref{eq-b}", "(2) in “Odds & ends”"),
        ("@sec-sums", "Sums"),
        ("{ref}`those <sec-sums>`", "those"),
        ("{doc}`b`", "Odds & ends"),
        ("[](b.md#last)", "Last"),
    ],
)
def test_a_reference_takes_its_words_from_the_other_lecture(read, written, shown):
    page = read(written, {"b.md": OTHER})
    assert (page.text, page.course.diagnostics) == (shown, ())


def test_the_words_follow_a_change_there(write_course):
    folder = write_course({"a.md": "@eq-b", "b.md": OTHER})
    library = Library(folder)
    before = library.load().by_slug["a"]
    (folder / "b.md").write_text(OTHER.replace("Odds", "Bits"))
    after = library.load().by_slug["a"]
    assert "Bits" in after.cards[0].body[0]
    assert after.revision != before.revision
    assert library.preview("a.md", "@eq-b")[0].cards == after.cards
