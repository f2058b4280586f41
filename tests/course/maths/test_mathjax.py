import pytest

from studyguide.course.maths.mathjax import MATHJAX_MACROS


@pytest.mark.parametrize(
    ("written", "typeset"),
    [
        (r"\lambda_\max + E_\hat p", r"\lambda_{\max} + E_{\hat p}"),
        (r"x_\operatorname{ML}", r"x_{\operatorname{ML}}"),
        (r"\text{n_1 # & \_}", r"\text{n\_1 \# \& \_}"),
        (r"\text{if \(n_1\)}", r"\text{if \(n_1\)}"),
        (r"\begin{array}{@{}l} a \end{array}", r"\begin{array}{l} a \end{array}"),
        (r"\begin{array}{*{2}{c}} a \end{array}", r"\begin{array}{cc} a \end{array}"),
        (r"\abs*{x}", r"\left\lvert x \right\rvert"),
        (r"\dv{x} f", r"\frac{\mathrm{d}}{\mathrm{d}{x}} f"),
        (r"\dv[2]{f}{x}", r"\frac{\mathrm{d}^{2}{f}}{\mathrm{d}{x}^{2}}"),
        (r"\pdv{f}{x}{y}", r"\frac{\partial^2{f}}{\partial{x}\,\partial{y}}"),
        (r"\qty(x)", "(x)"),
        (r"\color[rgb]{1, 0.2, 0} x", r"\color{#ff3300} x"),
        (r"\textcolor[RGB]{0,16,255}{x}", r"\textcolor{#0010ff}{x}"),
        (r"\begin{multlined} a \end{multlined}", r"\begin{gathered} a \end{gathered}"),
        (r"\unicode{x2AEB}", r'{\char"2AEB}'),
        (r"\eqalign{a &= b}", r"\begin{aligned}a &= b\end{aligned}"),
        (r"x \begin{align} a \end{align}", r"x \begin{aligned} a \end{aligned}"),
    ],
)
def test_what_mathjax_accepts(read, written, typeset):
    page = read(f"$${written}$$")
    assert (page.display, page.errors) == ([typeset], [])


def test_every_stand_in_can_be_typeset(read):
    page = read("\n\n".join(f"$${name}{{a}}{{b}}{{c}}$$" for name in MATHJAX_MACROS))
    assert (len(page.display), page.errors) == (len(MATHJAX_MACROS), [])


def test_an_authors_macro_comes_before_a_stand_in(read):
    assert read(r"$\def\abs{a}\def\dv{b}\abs \dv{x}$").inline == ["a b{x}"]
