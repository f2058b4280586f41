import pytest


def test_a_named_equation_keeps_its_one_tag(read):
    page = read("$$\nq = 1 - p \\tag{C}\n$$ {#eq-comp}\n\nNow use @eq-comp.\n")
    assert page.display == [r"q = 1 - p \tag{C}"]
    assert page.text == r"\[q = 1 - p \tag{C}\] Now use Equation C."


def test_label_and_eqref(read):
    page = read(
        "\\begin{equation}\ns = a + b \\label{eq:total}\n\\end{equation}\n\nSee \\eqref{eq:total}."
    )
    assert page.display == [r"s = a + b \tag{1}"]
    assert page.text.endswith("See (1).")
    assert "eq:total" not in page.typeset


@pytest.mark.parametrize(
    ("equation", "reference"),
    [
        ("$$x$$ (sum)", "{eq}`sum`"),
        ("```{math}\n:label: sum\nx\n```", "{eq}`sum`"),
        ("$$x$$\n:eqlabel:`sum`", ":eqref:`sum`"),
        (r"\begin{equation} x (\#eq:sum) \end{equation}", r"\@ref(eq:sum)"),
        (r"$$x \label{sum}$$", r"(\ref{sum})"),
    ],
)
def test_references_may_come_first_and_lead_to_their_equation(read, equation, reference):
    page = read(
        f"See {reference}.\n\n\\begin{{equation}}w\\end{{equation}}\n\n## B\n\n{equation}\n"
    )
    assert page.text.startswith("See (2).")
    assert (page.display[1], page.errors) == (r"x \tag{2}", [])
    anchor = page.html.split('href="/lectures/a#')[1].split('"')[0]
    assert f'id="{anchor}"' in page.html


def test_rows_are_numbered_as_latex_would(read):
    page = read(
        r"\begin{align} a &= 1 \\ b &= 2 \nonumber \\ c &= \begin{cases} 3 \\ 4 \end{cases}"
        r"\label{c} \\ \end{align} \begin{align*} d \end{align*} $\eqref{c}$"
    )
    assert [tex.count(r"\tag") for tex in page.display] == [2, 0]
    assert page.inline == [r"\text{(2)}"]


@pytest.mark.parametrize(
    ("tex", "tags"),
    [
        (r"\begin{eqnarray} a &=& b \\ c &=& d \end{eqnarray}", 2),
        (r"\begin{multline} a \\ b \end{multline}", 1),
        (r"\begin{alignat}{2} a &= b & c &= d \end{alignat}", 1),
        (r"$$\begin{align} a \\ b \end{align}$$ {#eq-whole}", 1),
        (r"$\begin{gather*} a \\ b \end{gather*}$", 0),
        (r"$$a &= b \\ c &= d$$", 0),
    ],
)
def test_environments(read, tex, tags):
    page = read(tex)
    assert ([one.count(r"\tag") for one in page.display], page.errors) == ([tags], [])


def test_unknown_and_repeated_labels_are_reported(read):
    page = read("$$a$$ {#eq-mean}\n\n@eq-maen\n\n$$b$$ {#eq-mean}\n")
    assert page.has_error(3, "“eq-mean”?")
    assert page.has_error(5, "already used on line 1")
