"""Blocks, spans and sections whose attributes keep them from students."""

import re

from studyguide.course.markdown.attributes import SPAN, Attributes, read_attributes
from studyguide.course.markdown.claims import Scanned
from studyguide.course.markdown.containers import ANY_FENCE, opened_by, pair_fences
from studyguide.course.report import Report

_HIDDEN = frozenset({"hidden", "d-none", "comment", "remove-cell", "draft"})


def is_hidden(attributes: Attributes) -> bool:
    classes, options = attributes.classes, attributes.options
    if "content-hidden" in classes:
        return _conditions_hold(options)
    if "content-visible" in classes:
        return not _conditions_hold(options)
    return (
        not _HIDDEN.isdisjoint(classes)
        or options.get("visibility") == "hidden"
        or "display:none" in options.get("style", "").replace(" ", "")
    )


def remove_hidden(scanned: Scanned, report: Report) -> None:
    """Done before any block reads its body, which it may split into fields or keep as source."""
    rows = scanned.text.split("\n")
    closers = pair_fences(rows)
    kept = []
    row = 0
    while row < len(rows):
        if not _opens_hidden_block(rows[row]):
            kept.append((SPAN.sub(_unless_hidden, rows[row]), scanned.lines[row]))
        elif row in closers:
            row = closers[row]
        else:
            message = "This has no closing :::, so the rest of the file is hidden."
            report.error(scanned.lines[row], message)
            break
        row += 1
    scanned.text = "\n".join(text for text, _ in kept)
    scanned.lines = [line for _, line in kept] or scanned.lines[:1]


def _opens_hidden_block(text: str) -> bool:
    if not (fence := ANY_FENCE.fullmatch(text)):
        return False
    block = opened_by(fence[2].rstrip(": \t"), 0)
    only_in_print = block.attributes.classes[:1] == ["only"] and "html" not in block.title
    return only_in_print or is_hidden(block.attributes)


def _unless_hidden(span: re.Match[str]) -> str:
    return "" if is_hidden(read_attributes(span[2])) else span[0]


def _conditions_hold(options: dict[str, str]) -> bool:
    """Quarto's conditions, for a web page with no profile or metadata set."""
    return all(
        (key.endswith("-format") and value.startswith("html")) == key.startswith("when-")
        for key, value in options.items()
        if key.startswith(("when-", "unless-"))
    )
