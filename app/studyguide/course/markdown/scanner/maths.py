"""Finds formulas by their delimiters, before Markdown can misread what is inside."""

import re
from functools import lru_cache

from studyguide.course import limits
from studyguide.course.markdown.placeholders import Kind
from studyguide.course.markdown.scanner.comments import without_html_comments
from studyguide.course.markdown.scanner.core import Rule, Scanner
from studyguide.course.markdown.scanner.outputs import inline_value
from studyguide.course.maths.definitions import DEFINER, define
from studyguide.course.maths.numbering import needs_display
from studyguide.course.maths.tex import MathsError, without_comments
from studyguide.course.vocabulary import CJK

_ENVIRONMENTS = (
    r"(?:equation|displaymath|align|flalign|alignat|aligned|eqnarray|gather|gathered|multline"
    r"|split|cases|array|[pbBvV]?matrix|CD)\*?"
)
_DOLLARED = re.compile(
    r"((?:\\(?:text[a-z]*|mbox)\{[^{}\n]*\}|\\.|`(?:r|\{\w+\}) [^`\n]{1,300}`"
    r"|[^$\\`<]++|<(?!!--)){1,1000}+)\$",
    re.DOTALL,
)
_DOUBLE_DOLLAR = re.compile(r"(?<![^\\]\\)\$\$")
_SQUARE_OPENER = re.compile(r"(?<!\\)\\\[")
# Within a formula, a line may open with TeX's spaces, "~~~".
_SECTION_END = re.compile(
    r"\n[ \t>]*(?:#{1,6} |```|:::|\n[ \t>]*~~~|~{3,}+[{a-z]\S*$)", re.MULTILINE
)
_LOOKS_LIKE_TEX = re.compile(r"\\[a-zA-Z]|[\^_=]|^\s*[a-zA-Z](?:\(.*\))?\s*$")
_STARTS_LIKE_TEX = re.compile(r"\\[a-zA-Z]|[a-zA-Z](?![a-zA-Z])")
_LOOKS_LIKE_SUM = re.compile(r"[-+*/<>] ?[a-zA-Z(]|[a-zA-Z)] ?[+*/<>]")
_COMPARISON = re.compile(r" ?[a-zA-Z] ?[<>] ?(?:[\d.]+|[a-zA-Z]) ?")
_BRACKETED = re.compile(r"\\\(((?:(?!\\[()]).)*+)")
_DOUBLED_AMID_TEXT = re.compile(r"\$\$[^$\n]++\$\$")
_SURELY_TEX = re.compile(r"\\[a-zA-Z]{2}|(?<![^\W\d])[a-zA-Z][\^_][\d{]")
_MARKDOWN = re.compile(r"\$\$|[a-z]{3}\]\([\w./-]{5}|\A_\S.*_\Z")
_SURELY_PROSE = re.compile(r"[a-z]{3,20} [a-z]{3}|\]\(")
_WORD = re.compile(r"[a-zA-Z]{3}(?![a-zA-Z]*\()")
_INLINE_CODE = re.compile(r"`(?:r|\{(?:r|python|julia)\}) [^`\n]{1,300}`")
_LEAD_IN = re.compile(r"(?:[-*+:]|\d+[.)]|\w+:)?[ \t]*")
_PRICE_THEN_WORDS = re.compile(r"\d[\d,.]*[a-zA-Z]{0,2}[,.;:)]?\s[^\\^_=]*\Z")
_WORDS = re.compile(r"\b[a-z]{2,}\s+[a-z]{2,}\b|\s[A-Z]{2,3}\Z")
_PRICE_THEN_CJK = re.compile(rf"\d[\d,.]*\W?[{CJK}][^\\^_=]*\Z")
# "$ 1 - p $": symbols but no words, and no number outside for either sign to belong to.
_PADDED_SUM = re.compile(
    r"(?<!\w)(?<!\d )\$ (?=[\w(\[-])"
    r"(?:(?![a-z]{2}|[A-Z]{3})[\w .,+*/<>=^|!'()\[\]-]){1,80}(?<=[\w)\]!']) \$(?! ?\d|\w)",
    re.ASCII,
)
_DOUBLED = re.compile(r"\A\\\\[a-zA-Z]{2}|\\\\\{.*\\\\\}")
_RULE_BELOW = re.compile(r"[ \t]*\n(?:---+|===+)[ \t]*$", re.MULTILINE)
_ENTITIES = {"&lt;": "<", "&gt;": ">", "&amp;": "&"}
# Quarto's {#eq-name}, MyST's (name) and d2l's :eqlabel:`name`.
_LABEL = re.compile(
    r"[ \t]*\n?[ \t]*\{[ \t]*#([\w:.-]+)[^{}\n]*\}"
    r"|[ \t]*\((?=[^()\n]*[a-zA-Z])([\w:.-]+)\)(?=[ \t]*$)"
    r"|\s{0,9}:eqlabel:`([^`\n]+)`",
    re.MULTILINE,
)


def formula(scanner: Scanner, start: int, end: int, kind: Kind, tex: str, label: str = "") -> None:
    written = tex
    if tex.rfind("<!--") > tex.rfind("-->"):
        scanner.error(start, "This formula is closed only within a comment.")
        scanner.position = scanner.text.index("<!--", start)
        return
    if depth := scanner.margin(start)[0].count(">"):
        tex = re.sub(rf"\n(?:[ \t]*>){{1,{depth}}}", "\n", tex)
    tex = without_comments(without_html_comments(tex))
    rewritten = tex != written

    def stored(code: re.Match[str]) -> str:
        value = inline_value(scanner, start, end, code[0].strip("`"))
        return code[0] if value is None else re.sub(r"\\([.-])", r"\1", value)

    tex, computed = _INLINE_CODE.subn(r"\\boxed{?}", _INLINE_CODE.sub(stored, tex))
    if computed:
        scanner.warn(start, r"Inline code in a formula shows as “?”. \val{…} computes.")
    for entity, character in _ENTITIES.items():
        tex = tex.replace(entity, character)
    tex = scanner.define(tex, start).strip()
    if not tex:
        scanner.hide(start, end)
        return
    if tex.endswith("\\") and not tex.endswith("\\\\"):
        tex += " "  # it was a control space
    if needs_display(tex):
        kind = "display"
    if kind != "maths" and (found := _LABEL.match(scanner.text, end)):
        label, end = found[found.lastindex or 0], found.end()
    source = scanner.text[start:end]
    if rewritten:
        source = f"${tex}$" if kind == "maths" else f"$${tex}$$"
        source += "\n" * (written.count("\n") - tex.count("\n"))
    placeholder = scanner.placeholder(start, kind, source, tex, label)
    # A rule straight below a display would otherwise make a heading of it.
    apart = kind == "display" and _RULE_BELOW.match(scanner.text, end)
    scanner.replace(start, end, f"{placeholder}\n" if apart else placeholder)


def _dollar(scanner: Scanner, opener: re.Match[str]) -> None:
    start, text = opener.start(), scanner.text
    found = _DOLLARED.match(text, opener.end(), scanner.paragraph_end(start))
    if found and (
        _PADDED_SUM.match(text, start)
        or not _is_money(text[start - 1 : start], found[1], text[found.end() : found.end() + 1])
    ):
        tex = _unescaped(found[1]) if _DOUBLED.search(found[1]) else found[1]
        formula(scanner, start, found.end(), "maths", tex)
    elif _STARTS_LIKE_TEX.match(text, opener.end()) and start >= scanner.stray_maths_until:
        scanner.warn(start, r"This $ opens no formula. Close it, or write \$ for a dollar sign.")
        scanner.stray_maths_until = scanner.paragraph_end(start)


def _unclosed(scanner: Scanner, start: int, closing: str) -> None:
    scanner.error(start, f"This formula has no closing {closing}.")
    scanner.stray_maths_until = scanner.paragraph_end(start)


def _is_money(before: str, inside: str, after: str) -> bool:
    """Whether two dollar signs, with these characters around them, are only dollar signs."""
    opens_next = after.isalnum() or after == "\\"
    if (after.isdigit() and not inside.startswith("\\")) or inside.startswith(")"):
        return True  # "$5-$10", "cost ($) and prize ($)"
    if _PRICE_THEN_WORDS.match(inside) and (
        opens_next or before.isupper() or _WORDS.search(inside)
    ):
        return True  # "$5, with chance ($p$)", "US$5, or 5$"
    if opens_next and _PRICE_THEN_CJK.match(inside):
        return True
    if inside[0].isspace() or (inside[-1].isspace() and not inside.endswith("\\ ")):
        # Pandoc never allows padding. MathJax does, so allow it where no price could be meant.
        priced = before.isdigit() or (inside.strip()[:1].isdigit() and "\\" not in inside)
        looks_right = _LOOKS_LIKE_TEX.search(inside) or _COMPARISON.fullmatch(inside)
        return priced or opens_next or not looks_right
    return False


def _double_dollar(scanner: Scanner, opener: re.Match[str]) -> None:
    start = opener.start()
    closer = scanner.find(_DOUBLE_DOLLAR, opener.end())
    if not closer or closer.start() > _reach(scanner, opener):
        if _opens_line(scanner, start):
            _unclosed(scanner, start, "$$")
        return
    tex = scanner.text[opener.end() : closer.start()]
    label = _LABEL.match(scanner.text, closer.end())
    apart = (
        "\n" in tex or label or (_opens_line(scanner, start) and scanner.ends_line(closer.end()))
    )
    formula(scanner, start, closer.end(), "display" if apart else "doubled", tex)


def _bracket(scanner: Scanner, opener: re.Match[str]) -> None:
    start, slashes, display = opener.start(), opener[1], opener[2] == "["
    if opener[0] == r"\(" and _is_escaped_bracket(scanner.text, start):
        return
    closing = slashes + ("]" if display else ")")
    closer = scanner.find(re.compile(rf"(?<!\\){re.escape(closing)}"), opener.end())
    reach = _reach(scanner, opener) if display else scanner.paragraph_end(start)
    if not closer or closer.start() > reach:
        if not display or scanner.ends_line(opener.end()):
            _unclosed(scanner, start, closing)
        return
    if display and scanner.next(_SQUARE_OPENER, opener.end()) < closer.start():
        return
    tex = scanner.text[opener.end() : closer.start()]
    apart = _opens_line(scanner, start) and scanner.ends_line(closer.end())
    unsure = display and not apart and len(slashes) == 1
    is_tex = _LOOKS_LIKE_TEX.search(tex) or _LOOKS_LIKE_SUM.search(tex)
    if unsure and (not is_tex or _MARKDOWN.search(tex) or _holds_maths(tex)):
        return  # Markdown's escaped brackets, as in \[1\]
    if len(slashes) == 2:
        tex = _unescaped(tex)
    formula(scanner, start, closer.end(), "display" if display else "maths", tex)


def _holds_maths(text: str) -> bool:
    r"""Whether it has a dollar sign outside any `\text{…}`, which no formula has."""
    return text.startswith("$") or _DOLLARED.match(text) is not None


def _is_escaped_bracket(text: str, start: int) -> bool:
    r"""Whether this `\(` opens only a pair of brackets, as GitBook writes them."""
    found = _BRACKETED.match(text, start)
    inside = _DOUBLED_AMID_TEXT.sub(" and then ", found[1] if found else "")
    is_markdown = _MARKDOWN.search(found[1] if found else "")
    return not _SURELY_TEX.search(inside) and bool(is_markdown or _escapes_brackets(text))


@lru_cache(maxsize=limits.NESTING)
def _escapes_brackets(text: str) -> bool:
    r"""Whether most of a text's `\(…\)` hold prose."""
    insides = [_DOUBLED_AMID_TEXT.sub(" and then ", one) for one in _BRACKETED.findall(text)]
    # Where `$$` is the way to write inline maths, a single word is enough.
    is_prose = _WORD if re.search(r"[a-z] ?\$\$[^$\n]++\$\$", text) else _SURELY_PROSE
    prose = [one for one in insides if is_prose.search(one) and not _SURELY_TEX.search(one)]
    return 2 * len(prose) > len(insides)


def _unescaped(tex: str) -> str:
    """TeX that was written to survive Markdown's own backslash escapes."""
    if re.search(r"(?<!\\)\\[a-zA-Z]", tex):
        return re.sub(r"\\(\\(?=[{}])|[_*])", r"\1", tex.replace("\\" * 4, "\\" * 2))
    return re.sub(r"\\(\\|[_*])", r"\1", re.sub(r"(?<!\\)(\\\\)(?=\s)", r"\1\1", tex))


def _environment(scanner: Scanner, opener: re.Match[str]) -> None:
    start, closing = opener.start(), rf"\end{{{opener[1]}}}"
    closer = scanner.find(re.compile(re.escape(closing)), opener.end())
    if closer and closer.start() < scanner.next(_SECTION_END, start):
        formula(scanner, start, closer.end(), "display", scanner.text[start : closer.end()])
    else:
        _unclosed(scanner, start, closing)


def _definition(scanner: Scanner, found: re.Match[str]) -> None:
    if scanner.context.broken_definitions >= limits.BROKEN_DEFINITIONS:
        return
    try:
        end = define(scanner.text, found.start(), scanner.macros_from(found.start()))
    except MathsError as error:
        scanner.context.broken_definitions += 1
        scanner.error(found.start(), str(error))
    else:
        scanner.hide(found.start(), end)


def _opens_line(scanner: Scanner, position: int) -> bool:
    start = scanner.margin(position).end()
    return position - start < 20 and bool(_LEAD_IN.fullmatch(scanner.text, start, position))


def _reach(scanner: Scanner, opener: re.Match[str]) -> int:
    """How far a display may run: over blank lines only if its opener stands at a line's edge."""
    if _opens_line(scanner, opener.start()) or scanner.ends_line(opener.end()):
        return scanner.next(_SECTION_END, opener.start())
    return scanner.paragraph_end(opener.start())


RULES: list[Rule] = [
    (r"\$`([^`\n]+)`\$", lambda scanner, found: formula(scanner, *found.span(), "maths", found[1])),
    (r"\$\$", _double_dollar),
    (r"\$", _dollar),
    (r"(\\\\?)([(\[])", _bracket),
    (rf"\\begin\{{({_ENVIRONMENTS})\}}", _environment),
    (rf"{DEFINER}(?=\*?\s*\{{?\\)", _definition),
]
