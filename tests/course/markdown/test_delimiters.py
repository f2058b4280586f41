import pytest


def test_bars_in_a_table_formula_stay_in_their_cell(read):
    page = read(
        "| Name | Formula |\n|---|---|\n| posterior | $p(\\theta|D)$ |\n| length | $\\|w\\|$ |\n"
    )
    assert page.inline == [r"p(\theta|D)", r"\|w\|"]
    assert page.html.count("<td>") == 4


def test_prices_stay_prices_beside_a_formula(read):
    page = read("A ticket costs $5 and the prize is $10, won with chance $p$.")
    assert page.text == r"A ticket costs $5 and the prize is $10, won with chance \(p\)."


@pytest.mark.parametrize(
    "text",
    [
        "From $5-$10, or $5/$6.",
        "It costs 5$ or 6$.",
        "Both US$ 5 and US$ 6.",
        "From $5k to $10k in US$ terms.",
        "Cost ($) and prize ($).",
        "It was $5.\n\nNow it is 6$.",
        "Pay $ 5 or $ 6.",
        "Pay $ 5 - $ 6, or $ 7 $ 8.",
        "De 5 $ a 6 $ hoy.",
    ],
)
def test_dollar_signs_that_are_not_maths(read, text):
    page = read(text)
    assert page.text == " ".join(text.split())
    assert not page.errors + page.warnings


def test_a_price_does_not_pair_with_a_bracketed_formula(read):
    assert read("It pays $5, rarely ($p$).").inline == ["p"]


def test_a_lone_equals_sign_makes_no_heading(read):
    page = read("The mean is\n$$\n\\mu\n=\nnp\n$$\n")
    assert page.display == [r"\mu = np"]
    assert [card.title for card in page.cards] == ["A"]


def test_a_rule_below_a_display_makes_no_heading(read):
    page = read("$$\nx\n$$\n---\nMore.")
    assert (len(page.cards), page.display) == (1, ["x"])


def test_subscripts_are_not_emphasis(read):
    page = read(r"Compare $\hat{a}_{i} + \hat{b}_{j}$ with $c^* d^*$.")
    assert page.inline == [r"\hat{a}_{i} + \hat{b}_{j}", "c^* d^*"]
    assert "<em>" not in page.html


def test_backslash_delimiters(read):
    page = read("For a rate \\(\\lambda\\) the mean wait is\n\\[\n1/\\lambda\n\\]\n")
    assert (page.inline, page.display) == ([r"\lambda"], [r"1/\lambda"])
    assert page.text == r"For a rate \(\lambda\) the mean wait is \[1/\lambda\]"


@pytest.mark.parametrize(
    ("text", "tex"),
    [
        (r"\\(\alpha_1\\)", r"\alpha_1"),
        (r"\\(\\alpha\_1 \\{x\\}\\)", r"\alpha_1 \{x\}"),
        ("$`a|b`$", "a|b"),
        ("{math}`x^2`", "x^2"),
        ("a $ x_1 $ b", "x_1"),
        ("so $a +\nb$ wraps", "a + b"),
        (r"$\text{if $x$ is}$", r"\text{if $x$ is}"),
        (r"$\$5$", r"\$5"),
        ("$95%$", r"95\%"),
        ("$a &lt; b$", "a < b"),
        ("Kramdown writes $$x$$ in a sentence.", "x"),
        ("**Note:**$x$", "x"),
    ],
)
def test_inline_forms(read, text, tex):
    page = read(text)
    assert (page.inline, page.display, page.errors) == ([tex], [], [])


@pytest.mark.parametrize(
    "block",
    [
        "$$a+b$$",
        "$$\na+b\n$$",
        "$$\n\na+b\n\n$$",
        "\\[a+b\\]",
        "\\\\[\na+b\n\\\\]",
        "```math\na+b\n```",
        "```{math}\na+b\n```",
        ":::{math}\na+b\n:::",
        "\\begin{equation*}\na+b\n\\end{equation*}",
    ],
)
@pytest.mark.parametrize(
    ("before", "margin", "after"),
    [
        ("Text", "", "More"),
        ("- item", "  ", "- next"),
        ("1. item\n", "    ", "\n2. next"),
        ("> quote", "> ", "> more"),
        ("> [!note]", "> ", ""),
        ("!!! note", "    ", ""),
        ("::: callout-tip", "", ":::"),
        ("<div>", "", "</div>"),
    ],
)
def test_every_display_form_in_every_setting(read, block, before, margin, after):
    page = read("\n".join([before, *(margin + line for line in block.split("\n")), after]))
    assert (page.display, page.inline, page.errors) == (["a+b"], [], [])
    assert 'class="maths-scroll"' in page.html


def test_double_dollars_amid_text_are_display_beside_single_ones(read):
    page = read("So $$a = b$$ where $a$ is new.")
    assert (page.display, page.inline) == (["a = b"], ["a"])


def test_escaped_brackets_and_code_are_not_maths(read):
    page = read("See \\[1\\], \\$a\\$ and `$b$`.\n\n```\n$c$\n```\n\nText\n\n    $d$\n")
    assert page.text == "See [1], $a$ and $b$. $c$Text $d$"


@pytest.mark.parametrize("opener", ["$$", "\\[", "\\(", "\\begin{align}"])
def test_an_unclosed_formula_is_reported_and_spares_the_next_card(read, opener):
    page = read(f"## One\n\n{opener}\nx\n\n## Two\n\n$$y$$\n")
    assert page.has_error(3, "no closing")
    assert page.display == ["y"]


def test_an_unclosed_dollar_is_pointed_out(read):
    assert [line for line, _ in read("Fine.\n\nA rate $\\lambda here.").warnings] == [3]


def test_punctuation_is_held_to_a_short_formula(read):
    page = read(f"($x$), $y$ and ${'a + ' * 20}b$.")
    assert page.typeset.count('<span class="unbroken">') == 1
    assert page.html.startswith(r"<p>(\(x\)), \(y\) and")


@pytest.mark.parametrize(
    ("text", "formulas"),
    [("价格是$5和$10、概率$p$很小。设$x$为$2$个", ["p", "x", "2"]), ("US$5, or 5$.", [])],
)
def test_prices_in_other_styles(read, text, formulas):
    assert read(text).inline == formulas


@pytest.mark.parametrize("tex", ["x + y", "2x", "0.5", "1 - p", "[0, 1]", "AB"])
def test_padded_symbols_are_maths(read, tex):
    assert read(f"Take $ {tex} $ here.").inline == [tex]


def test_backslashes_doubled_for_markdowns_sake(read):
    assert read(r"$\\alpha\_1$ and $\\{a\\}$").inline == [r"\alpha_1", r"\{a\}"]


def test_maths_indented_within_html(read):
    assert read("<div>\n\n    So $x$.\n\n</div>\n\n    So $y$.").inline == ["x"]
