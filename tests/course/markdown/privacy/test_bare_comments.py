"""A comment that has lost its `!` is withheld, wherever it starts and ends."""

import pytest

from tests.course.markdown.privacy.rendering import published


@pytest.mark.parametrize(
    "comment",
    [
        "x <-- SECRET\n\nSECRET --> y",
        "Text <-- a SECRET\n\n## SECRET\n\n- SECRET b --> more",
        "x <-- SECRET <!-- a --> SECRET\n\nSECRET --> y",
        "x <-- SECRET\n\nX <-- Z --> Y SECRET\n\nSECRET --> y",
        "x <-- a\n\n::: flashcards\nQ: SECRET?\nA: SECRET\n:::\n\nb --> y",
        "x <-- a\n\n::: problem\nQ: b --> SECRET?\nA: 2\nStep: SECRET\n:::",
        "X <-- Z\n\nText <-- SECRET\n\nSECRET --> y",
    ],
)
def test_it_may_run_across_paragraphs(comment):
    rendered, text = published(f"Before.\n\n{comment}\n\nAfter.")
    assert "SECRET" not in repr(rendered)
    assert text.startswith("Before.")
    assert text.endswith("After.")
    assert ["taken for a comment" in one.message for one in rendered.diagnostics] == [True]


@pytest.mark.parametrize(
    "private",
    [
        *(f"::: hidden\nb -->{gap}SECRET\n:::" for gap in " \n"),
        *(f"## A {{.hidden}}\n\nb -->{gap}SECRET\n\n## B" for gap in " \n"),
        "<div hidden>\nb -->\nSECRET\n</div>",
        "::: problem\nQ: b --> c?\nA: 2\nStep: SECRET",
    ],
)
def test_arrows_cannot_take_away_the_start_of_a_private_passage(private):
    assert "SECRET" not in repr(published(f"x <-- a\n\n{private}\n\nAfter."))


@pytest.mark.parametrize(
    "arrows",
    [
        "Here X <-- Z.\n\nSHOWN\n\nThere $Z$ --> $Y$.",
        "x <-- y\n\nSHOWN\n\n```\na --> b\n```",
        "a --> b\n\nSHOWN\n\nc <-- d",
    ],
)
def test_arrows_stay(arrows):
    assert "SHOWN" in published(arrows)[1]
