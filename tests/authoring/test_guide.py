"""The authors' pages of the manual say what the code does, and leave nothing out."""

import re
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from studyguide.authoring import images, login
from studyguide.course import limits, vocabulary
from studyguide.course.folder import config
from studyguide.course.loading.library import load
from studyguide.course.problems import labels
from studyguide.course.problems.parsing import MAX_CHARACTERS
from studyguide.explorers.catalogue import BUILT_IN
from studyguide.explorers.declared import evaluation, reading
from studyguide.expressions import ExpressionError, expand, show, syntax
from studyguide.expressions.callables import CALLABLE
from studyguide.expressions.distributions import DISTRIBUTIONS, FAMILIES, SAMPLERS
from studyguide.expressions.values import MAX_VALUES
from studyguide.store import versions

DOCS = Path(__file__).parents[2] / "docs"
NOT_FOR_AUTHORS = ("api", "architecture", "deploying", "many-servers", "performance", "spacing")
PAGES = {
    page.stem: page.read_text("utf-8")
    for page in sorted(DOCS.glob("*.md"))
    if page.stem not in NOT_FOR_AUTHORS
}
GUIDE = "\n".join(PAGES.values())
FUNCTIONS = list(filter(str.isidentifier, CALLABLE.keys() - DISTRIBUTIONS.keys() - SAMPLERS.keys()))
FENCES = [token for token in MarkdownIt().parse(GUIDE) if token.type == "fence"]
FORMATS = re.findall(r"^\|[^|]+\| `\\val\{(.+)\}` \| (.+) \|$", GUIDE, re.MULTILINE)


def test_every_example_renders_without_a_diagnostic(write_course):
    names = {"toml": "course.toml", "tex": "macros.tex"}
    examples = {
        names.get(fence.info, f"line {fence.map[0] + 1}.md"): fence.content
        for fence in FENCES
        if fence.info in ("markdown", *names)
    }
    referred_to = {"02-counting.md": "## Orders\n\nText.", "images/events.png": b""}
    course = load(write_course(examples | referred_to))
    assert [str(diagnostic) for diagnostic in course.diagnostics] == []
    awaiting_release = [text for text in examples.values() if "\nrelease:" in text]
    assert len(course.lectures) == len(examples) - len(names) - len(awaiting_release) + 1
    assert all(lecture.cards for lecture in course.lectures)


@pytest.mark.parametrize(
    ("names", "written"),
    [
        ((*vocabulary.OWN_BLOCKS, *vocabulary.OWN_FENCES, *BUILT_IN), "`{}`"),
        (vocabulary.BADGES, "`.{}`"),
        (vocabulary.PARTS, "`\\{}{{}}`"),
        ((*FUNCTIONS, *FAMILIES), "`{}("),
        (labels.NAMES, "`{}:`"),
        (reading.KEYS, "`{}"),
    ],
    ids=["blocks", "badges", "colours", "functions", "fields", "chart lines"],
)
def test_every_name_is_documented(names, written):
    assert [name for name in names if written.format(name) not in GUIDE] == []


def test_every_setting_is_documented():
    settings = "\n".join(fence.content for fence in FENCES if fence.info == "toml")
    assert set(re.findall(r"^\[*(\w+)", settings, re.MULTILINE)) >= set(config.KEYS)


def test_each_format_shows_what_the_guide_says():
    assert [(body, expand(body, {}, tex=False)) for body, _ in FORMATS] == FORMATS


def test_every_format_sign_is_documented():
    def is_format(text):
        try:
            show(0.5, text)
        except ExpressionError:
            return False
        return True

    signs = [chr(code) for code in range(33, 127) if not chr(code).isdigit()]
    candidates = [form.format(sign) for sign in signs for form in ("{}", "2{}", "{}2")]
    documented = {body.partition(":")[2].strip() for body, _ in FORMATS}
    accepted = set(filter(is_format, [*candidates, "frac"]))
    assert {text.strip("2") for text in accepted} <= {text.strip("2") for text in documented}


def test_the_stated_limits_are_the_real_ones():
    table = PAGES["authoring"].partition("## Limits")[2]
    stated = [int(number.replace(",", "")) for number in re.findall(r"\d+(?:,\d{3})*", table)]
    assert stated == [
        *(limits.FILE_BYTES, limits.FRONT_MATTER_CHARACTERS, limits.NESTING, limits.INCLUDES),
        *(limits.FORMULAS, limits.FORMULA_CHARACTERS, limits.MACROS, limits.MACRO_EXPANSIONS),
        *(MAX_VALUES, syntax.MAX_LENGTH, MAX_CHARACTERS),
        *(images.MOST_BYTES, versions.RECENT, versions.EARLIER_DAYS, versions.MOST_BYTES),
    ]
    charts = (reading.MAX_LENGTH, reading.MAX_SLIDERS, reading.MAX_SERIES, evaluation.MAX_BARS)
    assert all(f"{limit:,}" in PAGES["charts"].partition("## Limits")[2] for limit in charts)
    assert f"within {login.LINK_LIFETIME.seconds // 60} minutes" in GUIDE
    assert f"lasts {login.LOGIN_LIFETIME.days} days" in GUIDE
