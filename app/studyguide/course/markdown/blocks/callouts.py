"""The callouts, theorems and tabs of every dialect, all in one form."""

import re
from itertools import pairwise

from studyguide.course.markdown.attributes import split_attributes
from studyguide.course.markdown.containers import Container
from studyguide.course.markdown.formulas import anchor_html
from studyguide.course.markdown.inline import phrase
from studyguide.course.markdown.page import Page
from studyguide.course.markdown.placeholders import Excerpt
from studyguide.course.markdown.prose import render
from studyguide.course.vocabulary import CALLOUTS, LABEL_PREFIXES, THEOREM_PREFIXES

_HEADING = re.compile(r"\s*#{1,6} +(.*)")
_TITLE = re.compile(r"\s*(?:#{1,6}|title:) +(.*)")
_GENERAL = ("admonition", "callout")
_FOLDED = frozenset(
    {"dropdown", "toggle", "details", "solution", "answer", "spoiler", "tab", "tab-item"}
)
_UNNAMED = frozenset({*_GENERAL, "aside", "margin", "sidebar", "topic", "card"})
_NAMES = {"seealso": "See also", "faq": "FAQ", "tldr": "In short", "todo": "To do"}


def kind_of(block: Container) -> str | None:
    """The most particular name that this block has for a callout."""
    names = [
        name.lower().removeprefix("callout-").removeprefix("prf:").removeprefix("ad-")
        for name in block.attributes.classes
    ]
    prefix, dash, _ = block.attributes.id.partition("-")
    known = [
        name for name in (*names, LABEL_PREFIXES.get(prefix, "") * len(dash)) if name in CALLOUTS
    ]
    if names[:1] == ["admonition"] and names[1:] and not block.title:
        known.append(names[1])  # a kind of the author's own, which is then its title
    particular = (name for name in known if name not in (*_GENERAL, "dropdown", "toggle"))
    return next(particular, known[0] if known else None)


def callout(page: Page, block: Container, kind: str) -> str:
    title, body = _title_and_body(block)
    look = CALLOUTS.get(kind, "note")
    name = _NAMES.get(kind) or page.word("Note" if kind in _UNNAMED else kind.capitalize())
    heading, anchor = phrase(page, title, block.row), ""
    if kind == "solution" and title in page.labels:
        heading = ""  # MyST names the exercise that it solves
    if label := block.attributes.id or block.attributes.options.get("label"):
        number = str(page.count(name)) if look == "theorem" else ""
        line = page.line(block.row)
        anchor = "".join(
            anchor_html(page.label(one, line, number, name)) for one in _labels(page, label, kind)
        )
        name = f"{name} {number}".strip()
    if look == "theorem" and heading and "admonition" not in block.attributes.classes:
        heading = f"{name} ({heading})"
    return anchor + framed(look, heading or name, render(page, body), _folding(block, kind))


def _labels(page: Page, label: str, kind: str) -> list[str]:
    """bookdown's `thm:name` is a label apart, so a heading or another kind may be `name` too."""
    prefixed = f"{THEOREM_PREFIXES.get(kind)}:{label}"
    if prefixed not in page.labels:
        return [label]
    is_taken = label in page.heading_ids or label in page.scope.targets
    return [prefixed] if is_taken else [label, prefixed]


def framed(look: str, title: str, content: str, is_open: bool | None) -> str:
    """`is_open` is None for a callout that does not fold."""
    classes = f'class="callout callout-{look}"'
    if is_open is None:
        return f'<div {classes}><p class="callout-title">{title}</p>{content}</div>'
    summary = f'<summary class="callout-title">{title}</summary>'
    return f"<details {classes}{' open' * is_open}>{summary}{content}</details>"


def tabset(page: Page, block: Container) -> str:
    """Quarto's tabs, one to a heading."""
    lines = block.body.text.split("\n")
    level = next((line.split()[0] for line in lines if _HEADING.match(line)), "#")
    starts = [index for index, line in enumerate(lines) if line.startswith(f"{level} ")]
    html = render(page, Excerpt("\n".join(lines[: starts[0]] if starts else lines), block.body.row))
    for start, stop in pairwise([*starts, len(lines)]):
        row = block.body.row + start
        title = phrase(page, split_attributes(lines[start].lstrip("#"))[0], row)
        content = render(page, Excerpt("\n".join(lines[start + 1 : stop]), row + 1))
        html += framed("tab", title, content, is_open=start == starts[0])
    return html


def _title_and_body(block: Container) -> tuple[str, Excerpt]:
    text, row = block.body
    if block.title and not text.strip():
        return "", Excerpt(block.title, block.row)  # all on one line
    if title := block.title or block.attributes.options.get("name", "") * (not block.is_directive):
        return title, block.body
    if heading := _TITLE.match(text):
        rest = Excerpt(text[heading.end() :], row + heading[0].count("\n"))
        return split_attributes(heading[1])[0], rest
    return "", block.body


def _folding(block: Container, kind: str) -> bool | None:
    options = block.attributes.options
    if "collapse" in options:
        return options["collapse"].lower() == "false"
    if kind in _FOLDED or {"dropdown", "toggle"} & set(block.attributes.classes):
        return "open" in options or CALLOUTS.get(kind) == "tab"
    return None
