"""Cloze flashcards: what each side shows, and whose history each has."""

import pytest

from studyguide.course.loading.library import load
from studyguide.course.markdown.tex_html import with_tex
from tests.study.driver import words


def deck(text):
    return f"# A\n\n## Card\n\n::: flashcards\n{text}\n:::\n"


def sides(page):
    cards = page.lecture.flashcards
    return [(words(with_tex(c.question_html)), words(with_tex(c.answer_html))) for c in cards]


def test_each_blank_is_a_flashcard(read):
    page = read(deck(r"Q: The \blank{**prior**} times the \blank{likelihood}(s)."))
    assert page.course.diagnostics == ()
    assert sides(page) == [
        ("The […] times the likelihood(s).", "The prior times the likelihood(s)."),
        ("The prior times the […] (s).", "The prior times the likelihood (s)."),
    ]
    assert "Check yourself: 2 flashcards" in page.text
    assert "The […] times the […](s).Show answer" in page.text


def test_ankis_numbers_hints_and_extra(read):
    page = read(deck("Q: {{c2::Mean::a moment}} {{c1::is {{c3::not}}}} {{c2::mode}}\nA: Skew."))
    assert [front for front, _ in sides(page)] == [
        "[a moment] is not […]",
        "Mean […] mode",
        "Mean is […] mode",
    ]
    assert {back for _, back in sides(page)} == {"Mean is not mode Skew."}


@pytest.mark.parametrize(
    "question",
    [
        r"The mean is {{c1::$\frac{777}{a+b}$}} on $[0,1]$.",
        r"$\frac{\blank{777}}{a+b}$",
        r"$x^{{c1::\frac{777}{2}}} + y$",
        r"$x^\blank{777}$",
        r"$x = {{c1::777::a number}}$",
        r"$\text{the \blank{777 mean}}$",
        r"It is \blank{\mu + 777}.",
        r"It is \blank{\val{700 + 77}}.",
        "Rows\n$$\n\\begin{aligned} a &= \\blank{777} \\\\ b &= 2 \\end{aligned}\n$$ {#eq-rows}",
    ],
)
def test_the_front_never_holds_the_answer(read, question):
    page = read(deck(f"Q: {question}"))
    (card,) = page.lecture.flashcards
    assert page.course.diagnostics == ()
    assert "777" not in card.question_html + card.question
    assert "777" in card.answer_html
    assert not any(mark in card.question_html + card.answer_html for mark in ("c1::", "blank"))


@pytest.mark.parametrize(
    ("question", "phrase"),
    [
        (r"It is \blank{open.", "never closed"),
        ("It is {{c1::open}.", "never closed"),
        (r"It is \blank{ }.", "empty"),
        (r"\blank{a} " * 21, "up to 20"),
        (r"It is `\blank{code}`.", "no answer"),
    ],
)
def test_a_faulty_cloze_is_reported_and_left_out(read, question, phrase):
    page = read(deck(f"Q: {question}"))
    assert page.has_error(6, phrase)
    assert page.lecture.flashcards == ()


BEFORE = r"For a Beta prior the mean is \blank{$m$} and the mode is \blank{$d$}, given $n$."


@pytest.mark.parametrize(
    ("after", "sources"),
    [
        (BEFORE.replace("prior", "piror"), [0, 1]),
        (BEFORE.replace("$m$", r"$\frac{a}{a+b}$"), [0, 1]),
        (BEFORE.replace("$m$", "$m_1$").replace("$d$", "$d_1$"), [0, 1]),
        (BEFORE.replace("Beta", r"\blank{Beta}"), [None, 0, 1]),
        (BEFORE.replace(r"\blank{$m$}", "$m$"), [1]),
        (BEFORE.replace(r"\blank{$m$}", "$m$").replace("$n$", r"\blank{$n$}"), [1, None]),
        (BEFORE.replace(r"\blank{$m$}", "{{c1::$m$}}"), [0, 1]),
        (
            r"For a Beta prior the mode is \blank{$d$} and the mean is \blank{$m$}, given $n$.",
            [1, 0],
        ),
        (r"Counts from a Poisson have variance \blank{$m$} and skew \blank{$d$}.", [None, None]),
    ],
)
def test_history_follows_its_own_blank(write_course, make_client, after, sources):
    site = make_client(write_course({"a.md": deck(f"Q: {BEFORE}")})).app.state.site
    earlier = list(site.deck.by_id)
    write_course({"a.md": deck(f"Q: {after}")})
    site.refresh()
    assert [earlier.index(id_) if id_ in earlier else None for id_ in site.deck.by_id] == sources


def test_blanks_with_one_answer_keep_apart(write_course, make_client):
    site = make_client(
        write_course({"a.md": deck(r"Q: Mean \blank{n}, variance n.")})
    ).app.state.site
    earlier = set(site.deck.by_id)
    write_course({"a.md": deck(r"Q: Mean n, variance \blank{n}.")})
    site.refresh()
    assert earlier.isdisjoint(site.deck.by_id)


def test_an_id_names_each_numbered_blank(write_course):
    course = load(write_course({"a.md": deck("Q: {{c2::a}} {{c1::b}}\nId: pair")}))
    assert [card.explicit_id for card in course.flashcards] == ["pair-c2", "pair-c1"]


def test_a_blank_in_prose_is_reported_but_not_one_in_code(write_course):
    text = "# A\n\nWrite `\\blank{np}`.\n\nThe mean is \\blank{np}.\n"
    [found] = load(write_course({"a.md": text})).diagnostics
    assert found.line == 5
    assert "works only in" in found.message
