"""How the mistakes in a whole book are reported."""

import pytest

from studyguide.course.repeats import grouped


@pytest.mark.parametrize(
    ("text", "line", "phrase"),
    [
        (
            "::: {#exm-1}\nOpen.\n\n::: {#exm-2}\n## Data\n::: note\nx\n:::\n:::",
            1,
            "no closing :::",
        ),
        (":::: columns\n::: column\nOpen.\n::::", 2, "no closing :::"),
        (r"$5 \text{ N\cdot m}$", 1, r"\cdot cannot be used in text"),
        ("Let $\\hat x = \\frac{1}{2} + \\text{a}\nand \\mathbf{b}.", 1, "opens no formula"),
        ("$$\n\\frac{1}{2}\n\nText.", 1, "no closing $$"),
        ("\\newcommand{\\Ex}{\\mathbb{E}\n\n$\\Ex$ and $\\Ex x$", 1, "not finished"),
    ],
)
def test_one_mistake_gives_one_message(read, text, line, phrase):
    found = [one for one in read(text).course.diagnostics if r"\mathbb" not in one.message]
    assert [(one.line, phrase in one.message) for one in found] == [(line, True)]


def test_a_repeated_mistake_is_grouped(read):
    lecture = read("$\\oops$\n" * 3 + "![x](no.png)\n" * 2, {"b.md": "$\\oops$\n" * 4})
    first, second = map(str, grouped(lecture.course.diagnostics))
    assert first.startswith("a.md:1: Unknown")
    assert first.endswith("(also at a.md:2, a.md:3, b.md:1, b.md:2 and 2 more)")
    assert second.endswith("(also at line 5)")


def test_a_suggestion_is_like_the_name_not_only_its_folder(read):
    lecture = read("[x](long-folder-name/14_ssm.pdf)", {"long-folder-name/12_rnns.pdf": ""})
    assert "Did you mean" not in lecture.errors[0][1]
