import pytest


@pytest.mark.parametrize(
    ("text", "title", "cards"),
    [
        ("Just text.", "A", ["A"]),
        ("# Odds\n\nJust text.", "Odds", ["Odds"]),
        (
            "# Odds\n\nFirst.\n\n## One\n\n### Inner\n\n## Two",
            "Odds",
            ["Introduction", "One", "Two"],
        ),
        ("Odds\n====\n\nOne\n---\nText", "Odds", ["One"]),
        ("---\ntitle: Odds\n---\n# Odds\n## One", "Odds", ["One"]),
        ("---\ntitle: Odds\n---\n# One\na\n# Two\nb\n## Three", "Odds", ["One", "Two", "Three"]),
        ("# Odds\n### One\n#### Inner\n### Two", "Odds", ["One", "Two"]),
        ("% Odds\n% An author\n\n##One\ntext", "Odds", ["One"]),
        ("---\n\nText between rules.\n\n---\n", "A", ["A"]),
        ("---\ntitle: 1.10\n---\n## The $\\mu$ *we* want", "1.10", ["The μ we want"]),
        ('<h1 align="center">Odds</h1>\n<h2 id="x">On $p$</h2>\ntext', "Odds", ["On p"]),
        ("## One\n<details>\n\n## Answer\n</details>\n\n## Two", "A", ["One", "Two"]),
        ("## One\n<details>\n\n## Two", "A", ["One", "Two"]),
        ("", "A", []),
    ],
)
def test_any_use_of_headings_gives_sensible_cards(read, text, title, cards):
    page = read(text)
    assert (page.lecture.title, [card.title for card in page.cards]) == (title, cards)
    assert not page.course.diagnostics


def test_anchors_are_distinct_and_in_any_script(read):
    titles = ["Bayes' rule", "Example", "Example", "贝叶斯", "संभावना", "Own", "B {#own}", "Main"]
    page = read("".join(f"## {title}\n" for title in titles))
    anchors = [
        "bayes-rule",
        "example",
        "example-2",
        "贝叶斯",
        "संभावना",
        "own-2",
        "own",
        "card-main",
    ]
    assert [card.place.card for card in page.cards] == anchors


def test_a_problem_or_explorer_does_not_take_a_cards_anchor(read):
    page = read(
        '## Binomial\n::: {.explorer name="binomial"}\n:::\n'
        "::: {.problem #binomial}\nQ: a\nA: 1\n:::"
    )
    assert page.cards[0].place.card == "binomial"


def test_badges(read):
    page = read("## One {.example #first}\n## Sets {1, 2}\n## Three {.exmaple}\n## Four {-}")
    assert [(card.title, card.badge) for card in page.cards] == [
        ("One", "example"),
        ("Sets {1, 2}", None),
        ("Three", None),
        ("Four", None),
    ]
    assert page.warnings == [(3, "Unknown badge “exmaple”. Did you mean “example”?")]


def test_headings_in_a_card_skip_no_level(read):
    page = read("## Card\n##### A\n###### B\n### C\n")
    assert page.html == '<h3 id="a">A</h3><h4 id="b">B</h4><h3 id="c">C</h3>'


def test_broken_front_matter_is_reported_and_read_as_far_as_possible(read):
    page = read("---\nsummary: Short\ntitle: Bayes: a start\n---\nText")
    assert (page.lecture.title, page.lecture.summary, page.text) == (
        "Bayes: a start",
        "Short",
        "Text",
    )
    assert page.has_error(3, "quotes")


def test_neither_the_title_nor_the_opening_takes_a_cards_anchor(read):
    page = read("# Odds\n\nFirst.\n\n## Introduction\n\n## Odds")
    assert [card.place.card for card in page.cards] == ["preface", "introduction", "odds"]


def test_labels_beside_headings_can_be_referred_to(read):
    page = read(
        "(a)=\n## One\n\n(b)=\n### Two\n\n## Three\n:label:`c`\n\n{ref}`a` {ref}`b` {ref}`c`"
    )
    assert (page.cards[-1].text, page.errors) == ("One Two Three", [])
