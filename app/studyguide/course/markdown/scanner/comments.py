"""Removes comments of every dialect, so that no later stage can show them."""

import re

from studyguide.course.markdown.privacy import bare_comments
from studyguide.course.markdown.privacy.policy import EXCLUDED, NOTES, UNDECIDED
from studyguide.course.markdown.scanner.core import Rule, Scanner, dropping, replacing
from studyguide.course.maths.scripts import macros_in_script

_HTML_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_TABLE_ROW = re.compile(r"% ?\w[\w ]{0,30} \| ")
_OBSIDIAN = re.compile("%%")
_TEX_IF = r"(?<!\\newif)\\if(?!true\b|thenelse\b)[a-zA-Z]{3,}\b"
_TEX_CONDITIONAL = re.compile(r"\\if(?!f\b|thenelse\b)[a-zA-Z]+|\\fi\b")
_TEX_FI = re.compile(r"\\fi\b")
_BRACE = re.compile(r"\\.|[{}]")
# How bookdown's template writes the heading of the references.
_FOR_THE_WEB = (
    r"""`r if \(knitr:::?is_html_output\(\)\) *"""
    r"""["'](\s{0,9}# [\w ]{1,50}(?:\{-\})?\s{0,9})["']`"""
)
_COMMENT_EDGE = re.compile("-->|<!--")
_BLOCK = re.compile(r"\n[ \t>]*+(?::::|!!!|\?\?\?|#.*\{|<\w)")  # which may be private
_COMPUTED_CLOSER = re.compile(r"(?:-->|end\{comment\})(?:[^`\n]{0,99}`)?")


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


def _bare_comment(scanner: Scanner, opener: re.Match[str]) -> None:
    """A comment that has lost its `!`, where that is plain. Any other is cut after scanning."""
    start = opener.start()
    closer = scanner.find(_COMMENT_EDGE, opener.end())
    if not closer or closer[0] != "-->" or bare_comments.FORK.match(scanner.text, start):
        return
    is_plain = scanner.ends_line(closer.end()) and scanner.next(_BLOCK, start) > closer.start()
    if is_plain or closer.start() < scanner.paragraph_end(start):
        scanner.warn(start, bare_comments.WARNING)
        scanner.hide(start, closer.end())


def _program(scanner: Scanner, opener: re.Match[str]) -> None:
    closing = f"</{opener[1].lower()}>"
    closer = scanner.find(re.compile(closing, re.IGNORECASE), opener.end())
    inside = scanner.text[opener.end() : closer.start()] if closer else ""
    if macros := macros_in_script(inside):
        scanner.macros_from(opener.start()).update(macros)
    elif "mathjax" not in opener[0].lower():  # whose work we do ourselves
        scanner.warn(opener.start(), f"<{opener[1]}> is not supported, and is left out.")
    if closer:
        if opener[1].lower() == "style":
            scanner.context.policy.note_style_sheet(inside)
        _hide_to(scanner, opener, closing, closing)
    else:
        scanner.hide(opener.start(), scanner.paragraph_end(opener.start()))


def _conditional(scanner: Scanner, opener: re.Match[str]) -> None:
    r"""TeX's `\iffalse`, or a switch of the author's such as `\ifsolutions`, to its own `\fi`."""
    is_switch, depth = opener[0] != r"\iffalse", 0
    if is_switch and not scanner.find(_TEX_FI, opener.end()):
        return  # some other command, or a path
    for found in _TEX_CONDITIONAL.finditer(scanner.text, opener.start()):
        depth += -1 if found[0] == r"\fi" else 1
        if depth == 0:
            if is_switch:  # which often guards macros
                scanner.define(scanner.text[opener.end() : found.start()], opener.start())
            scanner.withhold(opener.start(), found.end(), UNDECIDED if is_switch else EXCLUDED)
            return
    scanner.error(opener.start(), r"This has no closing \fi, so the rest of the file is hidden.")
    scanner.withhold(opener.start(), len(scanner.text), UNDECIDED)


def _beamer_note(scanner: Scanner, opener: re.Match[str]) -> None:
    depth, end = 1, len(scanner.text)
    for brace in _BRACE.finditer(scanner.text, opener.end()):
        depth += {"{": 1, "}": -1}.get(brace[0], 0)
        if depth == 0:
            end = brace.end()
            break
    else:
        scanner.error(opener.start(), "This has no closing }, so the rest of the file is hidden.")
    scanner.withhold(opener.start(), end, NOTES)


def _computed_comment(scanner: Scanner, opener: re.Match[str]) -> None:
    """Inline R that may open a comment, as in `r if (!answers) "<!--"`."""
    closer = scanner.find(_COMPUTED_CLOSER, opener.end())
    scanner.withhold(opener.start(), closer.end() if closer else len(scanner.text), UNDECIDED)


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
    _comment(r"<!(?:-(?!-)|\N{EM DASH}|\N{EN DASH})", r">", "-->"),  # a slip, or smart punctuation
    _comment(r"<(?: ! ?|! )--", r"-- ?>", "-->"),  # a stray space
    (bare_comments.OPENER, _bare_comment),
    _comment(r"\{\{[<%]\s*comment\s*[>%]\}\}", r"/comment\s*[>%]\}\}", "{{< /comment >}}"),
    _comment(r"\{\{?/\*(?![,./}])", r"\*/ ?\}\}?", "*/}"),  # MDX, but not a shell's {/*,a}
    _comment(r"\{>>", r"<<\}", "<<}"),  # CriticMarkup
    _comment(r"\{::comment\}", r"\{:/(?:comment)?\}", "{:/comment}"),
    _comment(r"\\begin\{comment\}", r"\\end\{comment\}", r"\end{comment}"),
    (_TEX_IF, _conditional),
    (r"\\note(?:<[^<>\n]*>)?(?:\[\w*\])?\{", _beamer_note),
    (r"`r if\b[^`\n]{0,200}?(?:<!--|begin\{comment\})[^`\n]{0,99}`", _computed_comment),
    (
        _FOR_THE_WEB,
        replacing(r"\1"),
    ),
    # Inline R that may write a fence is taken to do so.
    (r"""^`r if\b[^`\n]{0,200}?["'](:::[^`\n]{0,200}?)["'][ )}]*`[ \t]*$""", replacing(r"\1")),
    (r"<((?i:script|style|template|svg))\b[^<>]*>", _program),
    (r"%%", _obsidian),
    (r"^%(?!%).*", _percent_line),
    (r"^\[(?://|comment)\]:[ \t]*(?:#|<>).*", dropping),
    (r"\{#\s[^{}]*#\}", dropping),
    (
        r"(?<=\s)\^(?:[a-zA-Z][a-zA-Z0-9-]+|[a-zA-Z0-9-]{5,})[ \t]*$",
        dropping,
    ),  # Obsidian's name for a paragraph
    (r"^#{6} tags:.*|^\*\[[^\[\]\n]+\]:.*", dropping),  # HackMD's tags, MkDocs' abbreviations
    (r"^# \((?:PART|APPENDIX)\\?\*?\) .*", dropping),  # bookdown's, for its own contents page
    # Tables of contents, page breaks and cell breaks, which cards make needless.
    (r"^(?:[-*]|1\.) .*\n\{:toc\}|^\[(?:TOC|\[_?TOC_?\])\]$|^\+\+\+(?: \{.*)?$", dropping),
    (r"^\\(?:newpage|pagebreak|clearpage|tableofcontents|maketitle)[ \t]*$|^\. \. \.$", dropping),
]
