"""Protects the citations of Pandoc, MyST, Sphinx, LaTeX and others, all in Pandoc's form."""

import re

from studyguide.course.markdown.scanner.core import Rule, Scanner
from studyguide.course.vocabulary import CITATION_KEY, LABEL_PREFIXES

LABEL = rf"(?i:{'|'.join(LABEL_PREFIXES)})[-:][\w:-]*\w"
# By how a role's or a command's name goes on from "cite". Any other is in brackets.
_FORMS = {
    **dict.fromkeys(("t", "ts", "ct", "cts", "text"), "text"),
    **dict.fromkeys(("alp", "alps", "alt"), "bare"),
    **dict.fromkeys(("author", "authors", "cauthor"), "author"),
    "year": "year",
}
_SPHINX_ITEM = re.compile(r"\s*(?:\{([^{}]*)\})?([^\s,;{}]+)(?:\{([^{}]*)\})?")


def cite(scanner: Scanner, start: int, end: int, command: str, keys: str) -> None:
    """`keys` are listed as in Sphinx, where words may go round each: `{see}key{p. 3}, other`."""
    items = (
        f"{before} @{key.removeprefix('@')}{after and ', '}{after}".strip()
        for before, key, after in _SPHINX_ITEM.findall(keys)
    )
    form = _FORMS.get(command.removeprefix("foot").replace("cite", "").strip(":"), "")
    scanner.protect(start, end, "citation", "; ".join(items), form)


def _latex(scanner: Scanner, found: re.Match[str]) -> None:
    command, first, second, keys = found.groups("")
    before, after = (first, second) if found[3] is not None else ("", first)
    cite(
        scanner, *found.span(), command, f"{{{before}}}{keys.strip()}{{{after.replace('~', ' ')}}}"
    )


def _bracketed(scanner: Scanner, found: re.Match[str]) -> None:
    if label := re.fullmatch(rf"(-?)@({LABEL})", found[1]):
        scanner.protect(*found.span(), "reference", label[2], "%s" if label[1] else "")
    elif re.search(rf"@{LABEL}|<!--|%%|\{{[%#>]|[\\$`<]", found[1]):
        scanner.position = found.start() + 1  # other rules must see what it holds
    else:
        scanner.protect(*found.span(), "citation", " ".join(found[1].split()))


def _mention(scanner: Scanner, found: re.Match[str]) -> None:
    place = f", {found[2]}" if found[2] else ""
    scanner.protect(*found.span(), "citation", f"@{found[1]}{place}", "mention")


RULES: list[Rule] = [
    (
        r"\[((?:[^\[\]@\n]{0,200}[ ;])?-?@\{?\w(?:[^\[\]\n]|\n(?=[\w@-])){0,500}+)\](?![(\[{])",
        _bracketed,
    ),
    (
        rf"(?<![\w/.\\=@])@(?!{LABEL})({CITATION_KEY})(?: \[(\w[\w .,-]{{0,40}})\](?![(\[{{]))?",
        _mention,
    ),
    (
        r"\\((?:paren|text|auto|foot)?cite[a-z]*+)\*?(?:\[([^\[\]{}]*+)\])?(?:\[([^\[\]{}]*+)\])?"
        r"\{([^{}\n]+)\}",
        _latex,
    ),
    (r"\{\{#cite +([^{}\n]+)\}\}", lambda scanner, it: cite(scanner, *it.span(), "", it[1])),
]
