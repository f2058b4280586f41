import pytest


@pytest.mark.parametrize(
    ("written", "typeset"),
    [
        (r"\lambda_\max + E_\hat p", r"\lambda_{\max} + E_{\hat p}"),
        (r"x_\operatorname{ML}", r"x_{\operatorname{ML}}"),
        (r"\text{n_1 # & \_}", r"\text{n\_1 \# \& \_}"),
        (r"\text{if \(n_1\)}", r"\text{if \(n_1\)}"),
        (r"\begin{array}{@{}l} a \end{array}", r"\begin{array}{l} a \end{array}"),
        (r"\begin{array}{*{2}{c}} a \end{array}", r"\begin{array}{cc} a \end{array}"),
        (r"\unicode{x2AEB}", r'{\char"2AEB}'),
        (r"\eqalign{a &= b}", r"\begin{aligned}a &= b\end{aligned}"),
        (r"x \begin{align} a \end{align}", r"x \begin{aligned} a \end{aligned}"),
    ],
)
def test_what_mathjax_accepts(read, written, typeset):
    page = read(f"$${written}$$")
    assert (page.display, page.errors) == ([typeset], [])
