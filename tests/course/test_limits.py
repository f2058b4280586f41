import re
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from studyguide.course import limits
from studyguide.course.folder.index import Index
from studyguide.course.folder.source import Source
from studyguide.course.markdown.rendering import render_lecture
from studyguide.course.scope import Defaults
from tests.course.counting import calls
from tests.course.reading import html_of


def render(text):
    source = Source("a.md", text)
    return render_lecture(
        source, {}, Index(["a.md"], {"a.md": source}, {"a.md": "a"}, str), Defaults()
    )


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("::: callout-note\n" * 40 + ":::\n" * 40, "nested up to"),
        ("<div>" * 500, "HTML may be nested"),
        (">" * 500 + " a", "nested too deeply"),
        (r"$\def\a{\a}\a$", "in terms of itself"),
        (r"$\def\a#1{#1#1#1#1#1#1#1#1}" + r"\a{" * 3 + "x" * 99 + "}}}$", "characters long"),
        ("$$" + "x" * (limits.FORMULA_CHARACTERS + 1) + "$$", "characters long"),
        ("$$" + "{" * 2400 + "}" * 2400 + "$$", "too deeply nested"),
        ("$x$ " * (limits.FORMULAS + 1), "formulas"),
        ("---\na: " + "[" * 4000 + "]" * 4000 + "\n---\n", "front matter"),
        ("```values\n" + "".join(f"v{n} = 1\n" for n in range(2001)) + "```", "2,000 values"),
        ("x" * (limits.FILE_BYTES + 1), "bytes"),
    ],
    ids=lambda text: text[:20],
)
def test_past_a_limit_comes_a_clear_refusal(read, text, phrase):
    page = read("$y$", {"b.md": text})
    assert any(phrase in message for _, message in page.errors)
    assert page.inline == ["y"]


def test_includes_cannot_multiply(read):
    parts = {f"_{n}.md": f"{{{{< include _{n + 1}.md >}}}}\n" * 9 for n in range(12)}
    page = read("{{< include _0.md >}}", parts | {"_12.md": "{{< include _0.md >}}"})
    assert any("may include up to" in message for _, message in page.warnings)
    assert any("includes itself" in message for _, message in page.warnings)


def test_diagnostics_are_bounded(read):
    assert len(read(":::\n" * 5000).errors) == limits.DIAGNOSTICS + 1


def steps(text):
    return calls(lambda: render(text))


@pytest.mark.parametrize(
    "opener",
    [
        "$",
        "$a ",
        "$$ a\n\n# b\n",
        ":::\n",
        "::: a\n",
        "\\(",
        "\\[\n",
        "[",
        "[^",
        "<!--",
        "a <-- b\n\n",
        "```a\n",
        "\\def\\a{",
    ],
)
def test_unmatched_openers_cost_linear_work(opener):
    render(opener * 3)
    assert steps(opener * 1200) < 5 * steps(opener * 300)


@pytest.mark.parametrize(
    "unit",
    [
        "```values\nrate# = 1\n```\n\\val{rtae#} $\\val{ratte#}$\n\n",
        "```values\nrate# = 1\nother# = rtae#\n```\n\n",
        "$$a \\label{eq-rate#}$$\n\n\\eqref{eq-rtae#}\n\n",
        "::: flashcards\nQ: Is # odd?\nA: [It](a.md) depends.\n:::\n\n",
        "::: glossary\nrate #\n: Like rate 1.\n:::\n\n",
    ],
)
def test_many_names_and_uses_cost_linear_work(unit):
    def text(count):
        return "".join(unit.replace("#", str(n)) for n in range(count))

    render(text(3))
    assert steps(text(240)) < 5 * steps(text(60))


@pytest.mark.parametrize("opener", ["[", "![", "^[", "[["])
def test_an_unclosed_bracket_costs_no_more_than_other_punctuation(opener):
    render(opener)
    assert steps(opener * 1000 + "]") < steps("{" * len(opener) * 1000)


@pytest.mark.parametrize("opener", ["$a ", ":::\n", "\\(", "[", "<!--"])
def test_ten_thousand_unmatched_openers_still_give_a_lecture(opener):
    assert render("## First\n\n" + opener * 10_000).lecture.cards[0].title == "First"


SCRAPS = st.sampled_from(
    [
        *[
            "$",
            "$$",
            "\\(",
            "\\)",
            "\\[",
            "\\]",
            "\\\\",
            "`",
            "```",
            ":::",
            "{",
            "}",
            "[",
            "]",
            "(",
            ")",
            "|",
            "*",
            "_",
            "#",
            "-",
            ">",
            ":",
            "=",
            "!",
            "^",
            "%",
            '"',
            "x",
            "1",
            "é",
            "&",
        ],
        *["\n", "\n", "\n\n", " ", "    ", "\n## ", "\n> ", "\n- ", "\n: ", "\n---\n", "\n|-|-|\n"],
        *[
            "\n:::\n",
            "\n::: flashcards\n",
            "\n::: glossary\n",
            "\n::: labelled\n",
            "\n::: predict\n",
        ],
        *[
            "\n::: panel-tabset\n",
            "\n```{note}\n",
            "\n```values\n",
            "\n```\n",
            "\n!!! tip ",
            "> [!tip]",
        ],
        *["\nQ: ", "\nA: ", "\nChoice: ", "\nCorrect: ", "\n::: problem\n", "[^1]", "\n[^1]: "],
        *[
            "<div>",
            "</div>",
            "<li>",
            "<table>",
            "<td>",
            "<b title='",
            "'>",
            "<a href=",
            "</p>",
            "<dl>",
        ],
        *["\\val{1}", "$x$", "$$y$$", "\\begin{align}", "\\end{align}", "\\label{a}", "\\eqref{a}"],
        *["{#a}", "{.prior}", "![", "](", "[[", "]]", "{% a ", "%}", "\\def\\a{", "\\a", "@eq-a"],
    ]
)
TEXTS = st.lists(SCRAPS, max_size=40).map("".join)


class Balance(HTMLParser):
    def __init__(self):
        super().__init__()
        self.open = []

    def handle_starttag(self, tag, attributes):
        if tag not in ("br", "hr", "img", "input", "col", "wbr"):
            self.open.append(tag)

    def handle_endtag(self, tag):
        assert self.open.pop() == tag


@settings(max_examples=400)
@given(TEXTS)
def test_any_text_gives_balanced_html_and_true_lines(text):
    rendered = render(text)
    assert not any("could not be rendered" in one.message for one in rendered.diagnostics)
    assert all(1 <= one.line <= text.count("\n") + 1 for one in rendered.diagnostics)
    assert "⸄" not in repr(rendered)
    balance = Balance()
    balance.feed(html_of(rendered.lecture))
    assert not balance.open


@settings(max_examples=200)
@given(TEXTS, TEXTS, TEXTS)
def test_a_comment_outside_code_never_shows(before, inside, after):
    before = re.sub(r"`", "", before)
    lecture = render(f"{before}\n<!-- {inside.replace('>', '')} SECRET -->\n{after}").lecture
    assert "SECRET" not in repr(lecture)
