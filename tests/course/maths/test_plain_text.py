import pytest

from studyguide.course.maths.plain_text import plain_maths


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        (r"\frac{a + m}{N}", "(a + m)/N"),
        (r"\frac{1}{\frac{a}{b}}", "1/(a/b)"),
        (r"\mu^{N-m} \times 10^{-4}", "μ^(N-m) × 10^(-4)"),
        (r"\binom{N}{m}\log \mu", "C(N, m) log μ"),
        (r"\posterior{p(\mu \mid x)}", "p(μ | x)"),
        (r"\frac{1}{2a}", "1/(2a)"),
        (r"1{,}054", "1,054"),
    ],
)
def test_maths_keeps_its_meaning_as_text(tex, text):
    assert plain_maths(rf"\({tex}\)") == text
