"""Removes comments of every dialect, so that no later stage can show them."""

import re

from studyguide.course.markdown.scanner import Rule, Scanner, dropping

_INVISIBLE = (
    r"<((?i:div|span|p|section|details|aside|h[1-6]))\b"
    r"""(?=(?:"[^"<]*"|'[^'<]*'|[^<>"'])*?"""
    r"""(?:\shidden[\s=>]|\sstyle=["'][^"'<]*(?:display:\s*none|visibility:\s*hidden)"""
    r"""|\sclass=["'](?:[^"'<]*\s)?(?:hidden|d-none)["'\s]))"""
)
_HTML_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_TABLE_ROW = re.compile(r"% ?\w[\w ]{0,30} \| ")
_OBSIDIAN = re.compile("%%")


def without_html_comments(text: str) -> str:
    return _HTML_COMMENT.sub("", text)


def _hide_to(scanner: Scanner, opener: re.Match[str], closing: str, wanted: str) -> None:
    # `<!-->` is a whole comment, so the search starts within the opener.
    closer = scanner.find(re.compile(closing, re.IGNORECASE), opener.start() + 2)
    if not closer:
        scanner.error(
            opener.start(), f"This has no closing {wanted}, so the rest of the file is hidden."
        )
    scanner.hide(opener.start(), closer.end() if closer else len(scanner.text))


def _comment(opening: str, closing: str, wanted: str) -> Rule:
    return opening, lambda scanner, opener: _hide_to(scanner, opener, closing, wanted)


def _program(scanner: Scanner, opener: re.Match[str]) -> None:
    closing = f"</{opener[1].lower()}>"
    scanner.warn(opener.start(), f"<{opener[1]}> is not supported, and is left out.")
    if scanner.find(re.compile(closing, re.IGNORECASE), opener.end()):
        _hide_to(scanner, opener, closing, closing)
    else:
        scanner.hide(opener.start(), scanner.paragraph_end(opener.start()))


def _invisible(scanner: Scanner, opener: re.Match[str]) -> None:
    """An element that no browser would show: the usual home of a page's macros."""
    end, depth = len(scanner.text), 0
    tags = re.compile(rf"<(/?){opener[1]}\b[^<>]*>", re.IGNORECASE)
    for tag in tags.finditer(scanner.text, opener.start()):
        depth += -1 if tag[1] else 1
        if depth == 0:
            end = tag.end()
            break
    else:
        message = f"This has no closing </{opener[1]}>, so the rest of the file is hidden."
        scanner.error(opener.start(), message)
    scanner.define(without_html_comments(scanner.text[opener.start() : end]), opener.start())
    scanner.hide(opener.start(), end)


def _obsidian(scanner: Scanner, opener: re.Match[str]) -> None:
    start, text = opener.start(), scanner.text
    opens_line = scanner.margin(start).end() == start
    closer = scanner.find(_OBSIDIAN, opener.end())
    if closer and (opens_line or closer.start() < scanner.paragraph_end(start)):
        scanner.hide(start, closer.end())
    elif opens_line and text[opener.end() : opener.end() + 1].isspace():
        _hide_to(scanner, opener, "%%", "%%")


def _percent_line(scanner: Scanner, found: re.Match[str]) -> None:
    """MyST's comment, unless it is a table's row, or a line was wrapped within "95 %"."""
    wrapped = scanner.text[max(0, found.start() - 3) : found.start()].rstrip(" \n")[-1:].isdigit()
    if wrapped or _TABLE_ROW.match(found[0]):
        scanner.position = found.start() + 1
    else:
        scanner.hide(*found.span())


RULES: list[Rule] = [
    _comment(r"<!--", r"--!?>", "-->"),
    _comment(r"\{%-?\s*comment\s*-?%\}", r"\{%-?\s*endcomment\s*-?%\}", "{% endcomment %}"),
    _comment(r"\{%-?\s*if\s+false\s*-?%\}", r"\{%-?\s*endif\s*-?%\}", "{% endif %}"),
    _comment(r"\{>>", r"<<\}", "<<}"),  # CriticMarkup
    _comment(r"\{::comment\}", r"\{:/(?:comment)?\}", "{:/comment}"),
    _comment(r"\\begin\{comment\}", r"\\end\{comment\}", r"\end{comment}"),
    _comment(r"\\iffalse\b", r"\\fi\b", r"\fi"),
    (r"<((?i:script|style|template|svg))\b[^<>]*>", _program),
    (_INVISIBLE, _invisible),
    (r"%%", _obsidian),
    (r"^%(?!%).*", _percent_line),
    (r"^\[(?://|comment)\]:[ \t]*(?:#|<>).*", dropping),
    (r"\{#\s[^{}]*#\}", dropping),
    (r"(?<=\s)\^[a-zA-Z0-9-]{5,}$", dropping),  # Obsidian's name for a paragraph
    (r"^#{6} tags:.*|^\*\[[^\[\]\n]+\]:.*", dropping),  # HackMD's tags, MkDocs' abbreviations
    (r"^# \((?:PART|APPENDIX)\\?\*?\) .*", dropping),  # bookdown's, for its own contents page
    # Tables of contents, page breaks and cell breaks, which cards make needless.
    (r"^(?:[-*]|1\.) .*\n\{:toc\}|^\[(?:TOC|\[_?TOC_?\])\]$|^\+\+\+(?: \{.*)?$", dropping),
    (r"^\\(?:newpage|pagebreak|clearpage|tableofcontents|maketitle)[ \t]*$|^\. \. \.$", dropping),
]
