"""LaTeX written straight into prose, as Pandoc allows."""

import re

from studyguide.course.markdown.scanner.core import Rule, Scanner, dropping, protecting, replacing
from studyguide.course.markdown.scanner.includes import include
from studyguide.course.vocabulary import CALLOUTS

_TEXT_COMMANDS = {
    "textbf": "**%s**",
    "emph": "*%s*",
    "textit": "*%s*",
    "texttt": "`%s`",
    "underline": "<u>%s</u>",
    "footnote": "^[%s]",
    "url": "<%s>",
    "section": "## %s",
    "subsection": "### %s",
    "includegraphics": "![](%s)",
    "vspace": "",
    "hspace": "",
    "index": "",
    "textsc": "%s",
    "textrm": "%s",
    "textsf": "%s",
    "subsubsection": "#### %s",
}
_ELEMENTS = {"itemize": "ul", "enumerate": "ol", "center": "center", "quote": "blockquote"}
_THEOREMS = "|".join(name for name, look in CALLOUTS.items() if look == "theorem")


def _text_command(scanner: Scanner, found: re.Match[str]) -> None:
    markdown = _TEXT_COMMANDS[found[1]].replace("%s", found[2].strip())
    scanner.splice(*found.span(), markdown)


def _theorem(scanner: Scanner, found: re.Match[str]) -> None:
    fence = f":::{{{found[2]}}} {found[3] or ''}" if found[1] == "begin" else ":::"
    before = "" if scanner.margin(found.start()).end() == found.start() else "\n"
    after = "" if scanner.ends_line(found.end()) else "\n"
    scanner.replace(*found.span(), before + scanner.scanned(found.start(), fence) + after)


def _element(scanner: Scanner, found: re.Match[str]) -> None:
    scanner.replace(*found.span(), f"<{'/' * (found[1] == 'end')}{_ELEMENTS[found[2]]}>")


def _input(scanner: Scanner, found: re.Match[str]) -> None:
    include(scanner, *found.span(), found[1] if "." in found[1][-5:] else f"{found[1]}.tex")


def _unsupported(scanner: Scanner, found: re.Match[str]) -> None:
    if found.start() >= scanner.stray_maths_until:
        command = found[0].rstrip("{")
        scanner.warn(found.start(), f"{command} is not supported here; it shows as written.")


RULES: list[Rule] = [
    (r"\\label\{([^{}\n]+)\}", protecting("anchor", "previous")),
    (r"\\eqref\{([^{}\n]+)\}", protecting("reference", "(%s)")),
    (r"\\ref\{([^{}\n]+)\}", protecting("reference", "%s")),
    (r"\\(?:auto|c|C)ref\{([^{}\n]+)\}", protecting("reference")),
    (
        rf"\\({'|'.join(_TEXT_COMMANDS)})\*?(?:\[[^\[\]]*\])?\{{((?:[^{{}}]++|\{{[^{{}}]*+\}})*+)\}}",
        _text_command,
    ),
    (rf"\\(begin|end)\{{({_THEOREMS})\*?\}}(?:\[([^\[\]\n]*)\])?", _theorem),
    (rf"\\(begin|end)\{{({'|'.join(_ELEMENTS)})\}}", _element),
    (r"\\input\{([^{}\n]+)\}", _input),
    (r"^[ \t]*\\item\b", replacing("<li>")),
    (r"\\(?:noindent|centering|(?:big|med|small)skip)\b", dropping),
    (r"^\\(?:newif\\if[a-zA-Z]+|[a-zA-Z]{2,40}(?:true|false))[ \t]*$", dropping),  # a switch
    (r"\\l?dots\b(?:\{\})?", replacing("…")),
    (r"\\begin\{[\w*]+\}|\\(?!end\{|blank\{)[a-zA-Z]{2,}+\{", _unsupported),
]
