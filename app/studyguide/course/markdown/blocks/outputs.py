"""Writes one stored output of a code chunk: printed text, a plot or a table."""

import re
from html import escape

import nh3

from studyguide.course import limits, references
from studyguide.course.markdown.page import Page
from studyguide.course.markdown.placeholders import Placeholder
from studyguide.course.markdown.sanitiser import TAGS, sanitise
from studyguide.course.outputs import Output

_CELL = {"colspan", "rowspan", "scope", "align"}
# Stricter than for an author's own HTML: a program's ids and links mean nothing on our page.
_CLEANER = nh3.Cleaner(
    tags=(TAGS | {"pre"}) - {"h1", "h2"},
    clean_content_tags={"script", "style", "svg", "button", "title", "textarea", "noscript"},
    attributes={"a": {"href"}, "td": _CELL, "th": _CELL},
    url_schemes={"http", "https"},
    url_relative="deny",
    link_rel=None,
)
_PREFORMATTED = re.compile(r"<pre>(.*?)</pre>", re.DOTALL)
_ABSENT = {
    "missing": "This result is not available.",
    "interactive": "This output is interactive, and cannot be shown here.",
}


def output(page: Page, placeholder: Placeholder) -> str:
    stored = page.scanned.outputs[int(placeholder.body)]
    return page.stash.keep(_html(page, stored, placeholder.line))


def _html(page: Page, stored: Output, line: int) -> str:
    match stored.kind:
        case "image":
            return _image(page, stored, line)
        case "html":
            html = _PREFORMATTED.sub(r"<samp>\1</samp>", _CLEANER.clean(stored.body))
            return f'<div class="output rich">{sanitise(html)}</div>'
        case "missing" | "interactive":
            return _absent(stored.description or _ABSENT[stored.kind])
        case "messages":
            summary = '<summary class="control">Messages</summary>'
            return f'<details class="output messages">{summary}{_printed(stored.body)}</details>'
        case _:
            return f'<div class="output {stored.kind}">{_printed(stored.body)}</div>'


def _image(page: Page, stored: Output, line: int) -> str:
    answer = page.scope.lookups.ask("link", f"/{stored.body}")
    if answer.file != stored.body:
        page.report.warn(line, f"The stored figure {stored.body} cannot be shown. {answer.fault}")
        return _absent("This figure is not available.")
    url, alt = escape(references.to_file(answer.file)), escape(stored.description or "Plot")
    sizes = {"width": stored.width, "height": stored.height}
    size = "".join(f' {name}="{pixels}"' for name, pixels in sizes.items() if pixels)
    return f'<div class="output plot"><img src="{url}" alt="{alt}"{size} loading="lazy"></div>'


def _absent(words: str) -> str:
    return f'<div class="output placeholder">{escape(words)}</div>'


def _printed(text: str) -> str:
    if len(text) > limits.OUTPUT_CHARACTERS:
        half = limits.OUTPUT_CHARACTERS // 2
        left_out = len(text) - 2 * half
        text = f"{text[:half]}\n… {left_out:,} characters are left out …\n{text[-half:]}"
    return f'<pre tabindex="0"><samp>{escape(text)}</samp></pre>'
