import pytest


def test_a_macro_is_remembered_by_later_cards(read):
    page = read("$\\newcommand{\\Ex}{\\mathbb{E}}$\n\n## Later card\n\nThe mean is $\\Ex[Y]$.\n")
    assert (page.inline, page.errors) == ([r"\mathbb{E}[Y]"], [])
    assert [card.title for card in page.cards] == ["Later card"]


@pytest.mark.parametrize(
    ("definition", "use", "tex"),
    [
        (r"\newcommand{\Re}{\mathbb{R}}", r"\Re", r"\mathbb{R}"),
        (r"\newcommand\f[2]{#2/#1}", r"\f a{b}", "b/a"),
        (r"\newcommand{\E}[2][p]{E_#1 #2}", r"\E{x} \E[q]y", "E_p x E_q y"),
        (r"\def\sq#1{#1^2}", r"\sq x", "x^2"),
        (r"\DeclareMathOperator{\Var}{Var}", r"\Var", r"\operatorname{Var}"),
        (r"\DeclareMathOperator*{\amax}{max}", r"\amax", r"\operatorname*{max}"),
        (r"\DeclarePairedDelimiter\abs{\lvert}{\rvert}", r"\abs*x", r"\left\lvert x \right\rvert"),
        (r"\let\old\phi \renewcommand{\phi}{\old'}", r"\phi", r"\phi'"),
        (r"\def\a{1} \providecommand{\a}{2}", r"\a", "1"),
        (r"\def\m#1{\mu#1}", r"\m x", r"\mu x"),
        (r"\newcommand{\1}{\mathbbm{1}}", r"\1 \mbox{if}", r"\mathbb{1} \text{if}"),
    ],
)
@pytest.mark.parametrize("home", ["macros.tex", "prose", "formula", "front matter"])
def test_definitions(read, definition, use, tex, home):
    before = {
        "prose": definition,
        "formula": f"$${definition}$$",
        "front matter": f"---\nheader-includes: |\n  {definition}\n---",
    }
    page = read(
        f"{before.get(home, '')}\n\n${use}$", {"macros.tex": definition * (home not in before)}
    )
    assert (page.inline, page.errors) == ([tex], [])
    assert page.text == rf"\({tex}\)"


def test_a_redefinition_holds_from_its_line_on(read):
    assert read(
        "$\\x$\n\n\\renewcommand{\\x}{b}\n\n$\\x$", {"macros.tex": r"\def\x{a}"}
    ).inline == ["a", "b"]


def test_macros_never_leak_between_lectures(read):
    page = read(r"$\mine$", {"0.md": r"$\gdef\mine{x} \global\let\yours\mu \mine$"})
    assert page.has_error(1, r"\mine")


def test_macros_are_taken_from_hidden_blocks_but_not_from_comments(read):
    page = read(
        '::: hidden\n$$\\def\\a{1}$$\n:::\n<div style="display:none">$\\def\\b{2}$</div>\n'
        "<!-- \\def\\a{3} -->\n\n$\\a\\b$",
        {"macros.tex": r"% \def\broken{"},
    )
    assert (page.inline, page.errors) == (["12"], [])


def test_a_bad_formula_is_reported_on_its_own_line_with_a_suggestion(read):
    page = read("<!-- two\nlines -->\n$$\na\n\\lamda\n$$\n\n$\\frac{1$ and $x$")
    assert page.has_error(5, r"\lamda", r"“\lambda”")
    assert page.has_error(8, r"\frac{1")
    assert page.inline == ["x"]
    assert page.html.count('class="maths-error"') == 2


def test_a_broken_macro_file_is_reported_and_the_rest_of_it_used(read):
    page = read(r"$\b$", {"macros.tex": "\n\\newcommand{\\a}{x\n\\def\\b{y}\n"})
    assert [(one.path, one.line) for one in page.course.diagnostics] == [("macros.tex", 2)]
    assert page.inline == ["y"]


def test_parts_take_the_theme_colours(read):
    page = read(r"$\prior{p}$ and [the prior]{.prior}")
    assert "color:var(--prior)" in page.typeset
    assert page.html == r'<p>\({p}\) and <span class="prior">the prior</span></p>'


def test_tex_cannot_make_links_or_markup(read):
    page = read(r"$\href{javascript:x}{a} \htmlClass{card}{b} \text{<script>}$")
    assert not any(sign in page.typeset for sign in ("<a ", "<script", 'class="card', 'card"'))
