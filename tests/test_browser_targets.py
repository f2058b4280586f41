"""`make lint` refuses what the oldest supported browsers lack, and the build lowers the rest."""

import json
import re
import subprocess

import pytest

from studyguide.web.assets import STATIC
from tests.building import NODE, ROOT

NEWER_JS = [
    "Object.groupBy(cards, kind);",
    "Promise.withResolvers();",
    "AbortSignal.any(signals);",
    "seen.union(missed);",
    "URL.canParse(text);",
    "URL.parse(text);",
    "target.checkVisibility();",
    "const { startViewTransition } = document;",
    "requestIdleCallback(save);",
    "cards.values().map(show);",
    'addEventListener("scrollend", save);',
    "new Highlight(range);",
    "/[a--b]/v.test(text);",
]
OLDER_JS = [
    "cards.toSorted().findLast(isDue).at(-1);",
    "AbortSignal.timeout(1);",
    "JSON.parse(label.side);",
    "Object.values(cards).map(show);",
]
NEWER_CSS = [
    "a { field-sizing: content }",
    "a { anchor-name: --term }",
    "a { color: light-dark(red, blue) }",
    "a:popover-open { color: red }",
    "a:user-invalid { color: red }",
    "@starting-style { a { opacity: 0 } }",
    "@scope (.card) { a { color: red } }",
    "a { width: round(1.5px, 1px) }",
    "a { grid-template-rows: 1fr; &:hover { color: red } }",
]
OLDER_CSS = [
    "a:has(b) { height: 100dvh }",
    "@supports (field-sizing: content) { a { field-sizing: content } }",
]


@pytest.mark.parametrize(
    ("name", "newer", "older"),
    [("static/js/new.js", NEWER_JS, OLDER_JS), ("static/built/new.css", NEWER_CSS, OLDER_CSS)],
)
def test_only_what_is_too_new_is_refused(name, newer, older):
    lines = [*newer, *older]
    eslint = [NODE, "node_modules/eslint/bin/eslint.js", "--format", "json"]
    linted = subprocess.run(
        [*eslint, "--stdin", "--stdin-filename", name],
        input="\n".join(lines),
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    assert linted.returncode == 1, linted.stderr
    [report] = json.loads(linted.stdout)
    assert {lines[message["line"] - 1] for message in report["messages"]} == set(newer)


def test_the_built_stylesheet_has_no_nesting_and_no_light_dark():
    built = (STATIC / "site.css").read_text()
    assert "--paper:" in built
    assert "&" not in built
    assert "light-dark(" not in built


def test_no_text_decoration_shorthand_holds_a_variable():
    # Safari takes only the line in it. The build cannot split the rest off from a variable.
    for sheet in STATIC.glob("*.css"):
        assert re.findall(r"text-decoration:[^;}]*var\([^;}]*", sheet.read_text()) == []
