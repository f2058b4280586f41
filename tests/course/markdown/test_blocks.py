import pytest

from studyguide.course.markdown.rendering import render_fragment
from studyguide.course.markdown.tex_html import with_tex
from studyguide.course.model import ExplorerSlot, ProblemSlot
from studyguide.course.references import Place

CHART = (
    "```chart\nname: counts\ntitle: Counts\nrate = 3 from 1 to 9 step 1\nk from 0 to 20\n"
    "bars: dpois(k, rate)\n```\n"
)


def slots(page):
    return [run for card in page.cards for run in card.body if not isinstance(run, str)]


def test_values_work_everywhere_and_last_to_the_end(read):
    page = read(
        "## \\val{n} flips\n\n```values\nn = 8\np = 1 / n\n```\n\n\\val{p : %}\n\n## Later\n\n"
        "|a|\n|-|\n|\\val{2^n}|\n\n$x^\\val{n + 4} = \\val{p : .1%}$\n\n"
        "```values\nn = 9\n```\n\\val{n} `\\val{n}`"
    )
    assert page.text == r"12.5%a 256 \(x^{12} = {12.5\%}\) 9 \val{n}"
    assert (page.cards[0].title, page.cards[0].place.card) == ("8 flips", "flips")


def test_a_title_shows_the_value_in_force_where_it_stands(read):
    page = read("## A\n```values\nn = 1\n```\n## Had \\val{n}\n\\val{n}\n```values\nm = 2\n```")
    assert page.cards[1].title == "Had 1"


def test_bad_values_are_reported_by_line_and_show_no_number(read):
    page = read("```values\n\nrate = 2\nx = 9^9^9\n```\n\\val{rat}\n$$\n\\val{1/0}\n$$\n\\val{1")
    assert [line for line, _ in page.errors] == [4, 6, 8, 10]
    assert page.has_error(6, "“rate”")
    assert not page.display


def test_flashcards(read):
    page = read(
        "## Card\n\n::: flashcards\nQ: Why $x$?\nA: Because\n\n- one\nId: why\n\n"
        "Id: how\nQ: How?\nA: So.\n\nQ: Unanswered?\n:::\n"
    )
    first, second = page.lecture.flashcards
    assert (first.question, first.answer) == ("Why $x$?", "Because\n\n- one")
    assert with_tex(first.question_html) == r"<p>Why \(x\)?</p>"
    assert first.place == Place("a.md", 4, "a", "card")
    assert (first.explicit_id, second.explicit_id) == ("why", "how")
    assert page.has_error(14, "no answer")


def test_terms_are_flashcards_too(read):
    page = read(
        "::: glossary\nMean (EV)\n: The average\nof $x$.\n$\\mu$\n\n:   A rate.\n\nOdd\n:::"
    )
    mean, mu = page.lecture.terms
    assert (mean.name, mean.aliases, mean.anchor) == ("Mean (EV)", ("Mean", "EV"), "mean-ev")
    assert (mean.definition_text, mu.name) == (r"The average of \(x\).", "μ")
    assert [card.from_term for card in page.lecture.flashcards] == [True, True]
    assert page.has_error(9, "no definition")


def test_key_formulas(read):
    page = read(
        '::: {.formula title="Mean of $x$"}\n$$m$$\nA caption.\n:::\n\n'
        "::: labelled\n$$\\prior{p}$$\n\nPrior\n: Before.\n\nOther\n: Else.\n:::\n\n"
        "::: formula\nx\n:::"
    )
    plain, labelled = page.lecture.formulas
    assert (plain.title, plain.caption_html) == ("Mean of x", "<p>A caption.</p>")
    assert '<div class="part prior"><dt>Prior</dt>' in labelled.caption_html
    assert page.has_error(16, "formula")


def test_a_prediction_holds_its_explorer_back(read):
    page = read(
        ":::: predict\nQ: Likely?\nChoice: Yes\nCorrect: No\nWhy: Rare.\n\n"
        "::: {.explorer name=diagnostic}\n:::\n::::"
    )
    assert 'data-correct="false">Yes</button>' in page.html
    assert 'data-correct="true">No</button>' in page.html
    assert page.html.endswith("<p>Rare.</p></div><slot></slot></details></div>")


def test_steps_and_columns(read):
    page = read(":::: columns\n::: column\nA\n:::\n::: column\n::: steps\n1. B\n:::\n:::\n::::")
    assert page.html.replace("\n", "") == (
        '<div class="columns"><div class="column"><p>A</p></div><div class="column">'
        '<div class="steps"><ol><li>B</li></ol></div></div></div>'
    )


def test_an_explorer_takes_values_unrounded(read):
    page = read('::: {.explorer name=binomial n=12 mu="\\val{1 / 3}"}\n:::')
    assert slots(page) == [ExplorerSlot("binomial", (("n", "12"), ("mu", "0.333333333333333")))]


def test_a_chart_shows_where_declared_and_wherever_named(read):
    page = read("::: {.explorer name=counts rate=4}\n:::", {"b.md": CHART})
    assert (list(page.course.charts), page.errors) == (["counts"], [])
    assert page.course.by_slug["b"].cards[0].body == (ExplorerSlot("counts", ()),)


@pytest.mark.parametrize(
    ("text", "line", "phrase"),
    [
        ("::: {.explorer name=binomal}\n:::", 1, "“binomial”?"),
        ("::: {.explorer name=binomial muu=0.5}\n:::", 1, "mu"),
        ("::: explorer\n:::", 1, "which explorer"),
        (CHART + "::: {.explorer name=counts rat=1}\n:::", 8, "rate"),
        (CHART.replace("dpois", "dpoiss"), 6, "dpois"),
        (CHART * 2, 8, "duplicate"),
        ("::: flashcard\nQ: a\n:::", 1, "“flashcards”?"),
        ("::: predict\nQ: a\n:::", 1, "Correct:"),
        ("Text\n:::\n", 2, "closes no block"),
        ("::: steps\n1. a\n\n## Next", 1, "no closing"),
        ("```r\nx\n\n## Next", 1, "no closing"),
        ("::: glossary\nOdds\n: a\n\nodds\n: b\n:::", 5, "a.md:2"),
        ("::: flashcards\nQ: a\nA: b\nId: x\nQ: c\nA: d\nId: x\n:::", 5, "duplicate"),
        ("::: {.problem #p}\nQ: a\nA: 1\n:::\n" * 2, 5, "duplicate"),
        ("::: problem\nQ: a\nA: 1\nExplore: nowhere\n:::", 4, "Unknown explorer"),
        ("## A {#x}\n## B {#x}", 2, "already used"),
    ],
)
def test_mistakes(read, text, line, phrase):
    page = read(text)
    assert len(page.errors) == 1
    assert page.has_error(line, phrase)


def test_a_problem_keeps_its_answer_out_of_the_card_and_can_be_rendered_later(read):
    page = read(
        "\\def\\R{\\mathbb{R}}\n\n::: {.problem #p}\nQ: $\\R$? ![Tree](t.png)\nA: 4711\n:::",
        {"t.png": b""},
    )
    (slot,) = slots(page)
    assert slot == ProblemSlot(page.course.problems["p"])
    assert "4711" not in page.html + page.cards[0].text
    assert page.course.files == {"t.png"}
    again = render_fragment("$\\R^\\val{n}$ ![Tree](t.png)", {"n": 3}, slot.problem.scope)
    assert with_tex(again.html).startswith(r'<p>\(\mathbb{R}^{3}\) <img src="course:file/t.png"')
    assert not again.diagnostics


def test_a_bracket_within_a_term_offers_alternatives(read):
    (term,) = read("::: glossary\nProduct (chain) rule\n: A rule.\n:::").lecture.terms
    assert term.aliases == ("Product rule", "chain rule")


def test_a_problem_in_plain_prose_is_an_exercise(read):
    page = read("::: problem\nProve it.\n:::")
    assert (page.text, page.course.problems, page.errors) == ("ExerciseProve it.", {}, [])
