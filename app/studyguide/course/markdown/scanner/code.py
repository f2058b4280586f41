"""Protects code, drops private chunks, and opens up the fences that hold prose."""

import re
from html import unescape

from studyguide.course.markdown.chunks import Chunk, holds_prose, read_chunk
from studyguide.course.markdown.privacy.cuts import NumberedText
from studyguide.course.markdown.privacy.elements import html_cuts, html_reason
from studyguide.course.markdown.privacy.fences import ANSWER, means_problem
from studyguide.course.markdown.privacy.policy import REMOVED, UNDECIDED
from studyguide.course.markdown.scanner import outputs
from studyguide.course.markdown.scanner.comments import without_html_comments
from studyguide.course.markdown.scanner.core import Rule, Scanner
from studyguide.course.markdown.scanner.includes import include
from studyguide.course.markdown.scanner.maths import formula
from studyguide.course.vocabulary import CALLOUTS

_LEAD = r"^([ \t>]*+(?:(?:[-*+:]|\d{1,9}[.)])[ \t]+)?)"
_INFO = r"(?:(?!.*`)|(?=\{\w.*\}[ \t]*$))"  # only knitr's options may hold a backtick
_VERBATIM = r"\{(?:math|code|code-block|code-cell|include|literalinclude|raw|mermaid|toctree)\}"
_NAVIGATION = ("toctree", "tableofcontents", "contents", "toc", "index")
# The engines of knitr and bookdown that hold prose. Unlike MyST's directives, they obey `echo`.
_PROSE_ENGINES = {"asis", "block", "block2", "solution"} | {
    name for name, look in CALLOUTS.items() if look == "theorem"
}
_KNIT_EXIT = re.compile(r"^[^#\n]*\bknit_exit\(", re.MULTILINE)
# Inline code whose source would show the text of every branch, as in `r if (answers) "42"`.
_INLINE_CODE = re.compile(r"r[ #]|\{(?:r|python|julia)\} ")
_CHOICE = re.compile(r"\b(?:if|ifelse|if_else|switch|case_when) *\(|\bif\b.{0,500}\belse\b| \? ")
_QUOTED = re.compile(r""""[^"]*+"|'[^']*+'""")
_UNCLOSED_END = re.compile(r"\n[ \t>]*(?:\n|:::|<!--)")


def _fence(scanner: Scanner, opener: re.Match[str]) -> None:
    lead, marker, info = opener.groups()
    start, text = opener.start(2), scanner.text
    if opener.start() in scanner.closers:
        if not info.strip():
            scanner.replace(start, opener.end(), ":::")
            return
        scanner.replace(start, start, ":::\n")  # this chunk's header ends the last chunk
    depth, column = lead.count(">"), len(lead.rpartition(">")[2].expandtabs(4))
    quotes = rf"(?:[ \t]*>){{{depth}}}"
    closing = rf"^{quotes}[ \t]{{0,{column + 3}}}{marker[0]}{{{len(marker)},}}[ \t]*$"
    closer = scanner.find(re.compile(closing, re.MULTILINE), opener.end())
    # An unclosed fence stops early, so as not to print what follows as code.
    stop = closer.start() if closer else scanner.next(_UNCLOSED_END, start)
    margin = re.compile(rf"^{quotes} {{0,{column}}}\t{{0,{column // 4}}}", re.MULTILINE)
    header = _next_header(scanner, opener, stop)
    if header and not info.strip() and header.start() > opener.end() + 1:
        scanner.warn(start, f"This {marker} closes nothing: a chunk within a chunk has ended it.")
        scanner.hide(start, opener.end())
        return
    header = header if read_chunk(info, "").runs else None
    extent = header.start() if header else stop
    # Prose is scanned in its turn, so only its options are read now.
    extent = min(extent, opener.end() + 2000) if holds_prose(info) else extent
    chunk = read_chunk(info, margin.sub("", text[opener.end() + 1 : extent]))
    policy, line = scanner.context.policy, scanner.line(start)
    is_problem = means_problem(chunk.language) and bool(ANSWER.search(chunk.code))
    if holds_prose(info) or is_problem:
        is_engine = chunk.language in _PROSE_ENGINES and chunk.runs
        if not (reason := is_engine and (policy.chunk(chunk, line) or policy.code(chunk, line))):
            end = (is_engine and header) or closer
            scanner.closers.add(end.start() if end else -1)
            scanner.replace(start, opener.end(2), ":::")
        else:
            scanner.withhold(start, closer.end() if closer else len(text), reason)
        return
    if header:
        _code(scanner, start, header.start() - 1, chunk, is_closed=True)
        return
    if not closer:
        scanner.error(start, f"This code block has no closing {marker}.")
    elif closer.start() not in scanner.closers or closer[0].strip(" \t>") == marker:
        _code(scanner, start, closer.end(), chunk, is_closed=True)
        return
    else:
        stop -= 1  # the end of a directive also ends the code within it
    if ANSWER.search(chunk.code):
        scanner.withhold(start, stop, "It is unclosed code that holds a problem's answer.")
    else:
        _code(scanner, start, stop, chunk, is_closed=bool(closer))


def _short_fence(scanner: Scanner, opener: re.Match[str]) -> None:
    """A chunk that lacks a backtick still obeys its options."""
    scanner.error(opener.start(), "Open a chunk with three backticks.")
    _fence(scanner, opener)


def _next_header(scanner: Scanner, opener: re.Match[str], stop: int) -> re.Match[str] | None:
    """knitr lets the header of a chunk end the one before it."""
    header = re.compile(rf"^{opener[2]}\{{\w+(?:[ ,].*)?\}}[ \t]*$", re.MULTILINE)
    found = scanner.find(header, opener.end())
    return found if found and found.start() < stop and not opener[1] else None


def _code(scanner: Scanner, start: int, end: int, chunk: Chunk, is_closed: bool) -> None:
    policy, line = scanner.context.policy, scanner.line(start)
    # Without its input, a cell may still show its output.
    whole = chunk.without_tag("remove-input") if chunk.is_cell else chunk
    reason = "" if chunk.language in _NAVIGATION else policy.chunk(whole, line)
    code_reason = REMOVED if chunk.has_tag("remove-input") else ""
    if not (reason or code_reason or chunk.pictures or chunk.child):
        code_reason = policy.code(chunk, line)
    if chunk.runs and chunk.label:
        scanner.context.result.chunk_labels.add(chunk.label)
    if chunk.runs:
        policy.note_chunk_defaults(chunk.code)
        outputs.note_defaults(scanner, chunk.code)
    if chunk.runs and chunk.language == "css":
        policy.note_style_sheet(chunk.code)
    if chunk.runs and chunk.allows("eval") and _KNIT_EXIT.search(chunk.code):
        scanner.withhold(start, len(scanner.text), "It follows knit_exit().")
    elif reason:
        policy.report.withhold(line, reason)
        scanner.replace(start, end if is_closed else len(scanner.text), "")
    elif chunk.pictures:
        scanner.splice(start, end, _as_image(chunk))
    elif chunk.child:
        include(scanner, start, end, chunk.child)
    else:
        _with_outputs(scanner, start, end, chunk, code_reason, is_closed)


def _with_outputs(
    scanner: Scanner, start: int, end: int, chunk: Chunk, code_reason: str, is_closed: bool
) -> None:
    """The chunk's code, unless there is a reason to withhold it, and what is stored for it."""
    shown = outputs.shown_outputs(scanner, start, chunk, not code_reason) if is_closed else []
    is_folded = chunk.is_cell and chunk.options.get("code-fold", "").lower() == "true"
    if not (shown or code_reason or is_folded):
        _protect_chunk(scanner, start, end, chunk)
        return
    is_split = sum(one.kind == "code" for one in shown) > 1 and not is_folded
    blocks = []
    if code_reason:
        scanner.context.policy.report.withhold(scanner.line(start), code_reason)
    elif chunk.code:
        # A problem is rendered again from its source, which this keeps.
        written, code = scanner.text[start:end], "" if is_split else chunk.code
        block = scanner.placeholder(start, "fence", written, code, chunk.language)
        blocks.append(outputs.folded("Show the code", block) if is_folded else block)
    shown = [one for one in shown if is_split or one.kind != "code"]
    blocks.append(outputs.laid_out(scanner, start, chunk, shown))
    text = "\n\n".join(filter(None, blocks))
    text = (text and f"{text}\n").replace("\n", "\n" + outputs.margin_at(scanner, start))
    scanner.replace(start, end if is_closed or not code_reason else len(scanner.text), text)


def _as_image(chunk: Chunk) -> str:
    label = f"{{#{chunk.label}}}" if chunk.label and chunk.caption else ""
    words = chunk.caption or chunk.description
    (kind, target), *others = chunk.pictures
    if kind == "graphics" and not others:
        return f"![{words}](<{target}>){label}"
    shown = "\n".join(
        f"![{words}](<{target}>)" if kind == "graphics" else f'<iframe src="{target}"></iframe>'
        for kind, target in chunk.pictures
    )
    named = f":label: {chunk.label}\n" if label else ""
    return f":::{{cell-figure}} {chunk.caption}\n{named}\n{shown}\n:::"


def _protect_chunk(scanner: Scanner, start: int, end: int, chunk: Chunk) -> None:
    if chunk.language == "math":
        tex = f"{chunk.argument}\n{chunk.code}"
        formula(scanner, start, end, "display", tex, chunk.options.get("label", ""))
    elif chunk.language == "include":
        include(scanner, start, end, chunk.argument, chunk.options)
    elif chunk.language == "=html" or (chunk.language, chunk.argument) == ("raw", "html"):
        scanner.splice(start, end, chunk.code)
    elif chunk.language.startswith("=") or chunk.language in ("raw", *_NAVIGATION):
        scanner.define(chunk.code, start)  # meant for another output format
        scanner.replace(start, end, "")
    else:
        # Diagnostics count lines from the fence, so these keep their leading blank lines.
        written = scanner.text[start:end].split("\n")[1:-1]
        blank = next((n for n, line in enumerate(written) if line.strip(" \t>")), 0)
        code = "\n" * blank + chunk.code if chunk.language in ("values", "chart") else chunk.code
        scanner.protect(start, end, "fence", code or chunk.argument, chunk.language)


def _span(scanner: Scanner, opener: re.Match[str]) -> None:
    closing = re.compile(rf"(?<!`){opener[0]}(?!`)")
    closer = scanner.find(closing, opener.end())
    if closer and closer.start() < scanner.paragraph_end(opener.start()):
        code = re.sub(r"\n[ \t>]*", " ", scanner.text[opener.end() : closer.start()])
        if code.strip() and code[0] == code[-1] == " ":
            code = code[1:-1]
        if (value := outputs.inline_value(scanner, *opener.span(), code)) is not None:
            scanner.splice(opener.start(), closer.end(), value)
        elif _INLINE_CODE.match(code) and _CHOICE.search(_QUOTED.sub("", code)):
            scanner.warn(opener.start(), "This condition cannot be evaluated, so it is withheld.")
            scanner.withhold(opener.start(), closer.end(), UNDECIDED)
        else:
            scanner.protect(opener.start(), closer.end(), "code", code)


def _html_code(scanner: Scanner, opener: re.Match[str]) -> None:
    tag, policy = opener[1].lower(), scanner.context.policy
    if html_reason(tag, opener[2], scanner.line(opener.start()), policy):
        return  # left as HTML, to be removed with other private elements
    closer = scanner.find(re.compile(f"</{tag}>", re.IGNORECASE), opener.end())
    if closer and (tag == "pre" or closer.start() < scanner.paragraph_end(opener.start())):
        inside = without_html_comments(scanner.text[opener.end() : closer.start()])
        inner = NumberedText(inside, [scanner.line(opener.start())] * (inside.count("\n") + 1))
        inside = inner.without(html_cuts(inner, policy), policy.report).string
        code = unescape(re.sub(r"</?[a-zA-Z][^<>]*>", "", inside)).strip("\n")
        placeholder = scanner.placeholder(
            opener.start(), "fence" if tag == "pre" else "code", f"<{tag}>{inside}</{tag}>", code
        )
        scanner.replace(opener.start(), closer.end(), placeholder)


def _liquid_code(scanner: Scanner, opener: re.Match[str]) -> None:
    if closer := scanner.find(re.compile(r"\{%-?\s*endhighlight\s*-?%\}"), opener.end()):
        code = scanner.text[opener.end() : closer.start()].strip("\n")
        scanner.protect(opener.start(), closer.end(), "fence", code, opener[1])


RULES: list[Rule] = [
    (rf"{_LEAD}(`{{3,}}+{_INFO}|~{{3,}}+|:{{3,}}+(?= ?{_VERBATIM}))(.*)", _fence),
    (rf"{_LEAD}(``)( ?\{{\w[^`\n]*\}})[ \t]*$", _short_fence),
    (r"`+", _span),
    (r"<((?i:pre|code))(\s[^<>]*|)>", _html_code),
    (r"\{%-?\s*highlight\s+(\w+)[^{}%]*%\}", _liquid_code),
]
