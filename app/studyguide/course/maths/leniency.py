"""Rewrites what MathJax lets pass, and so is common in notes, into what KaTeX demands."""

import re

_GROUP = r"\{(?:[^{}]|\{[^{}]*\})*\}"
_TEXT = re.compile(r"\\text(?:rm|bf|it|tt|sf|normal)?\{[^{}$]*\}")
_SPECIAL_IN_TEXT = re.compile(r"\\\(.*?\\\)|\\.|([_#&])|(\^)")
_BARE_SCRIPT = re.compile(
    r"(?<!\\)([_^]) *(\\(?:max|min|sup|inf|log|exp|lim|dots|ldots|cdots|neq|ne|notin)(?![a-zA-Z])"
    rf"|\\(?:operatorname|bar|hat|tilde|vec|dot|widehat|widetilde|overline|underline|sqrt"
    rf"|boldsymbol|bm|pmb) *(?:{_GROUP}|\\[a-zA-Z]+|\w))"
)
_COLUMNS = re.compile(rf"(\\begin\{{array\}})(?:\[[tbc]\])?({_GROUP})")
_COLUMN_SPACING = re.compile(r"@\{[^{}]*\}")
_REPEATED_COLUMNS = re.compile(r"\*\{(\d\d?)\}\{([lcr|]{1,4})\}")
_CODE_POINT = re.compile(r"\\unicode\{x([0-9a-fA-F]{2,5})\}")
_ALIGNMENT = re.compile(r"(\\begin\{(?:aligned|gathered)\})\[[tbc]\]")
_WRAPPER = re.compile(r"\\(?:begin|end)\{subequations\}")


def relax(tex: str) -> str:
    tex = _TEXT.sub(lambda text: _SPECIAL_IN_TEXT.sub(_escaped, text[0]), tex)
    tex = _BARE_SCRIPT.sub(r"\1{\2}", tex)
    tex = _COLUMNS.sub(lambda found: found[1] + _plain_columns(found[2]), tex)
    tex = _CODE_POINT.sub(r'{\\char"\1}', tex)
    return _WRAPPER.sub("", _ALIGNMENT.sub(r"\1", tex))


def _plain_columns(columns: str) -> str:
    columns = _COLUMN_SPACING.sub("", columns)
    return _REPEATED_COLUMNS.sub(lambda found: found[2] * int(found[1]), columns, count=9)


def _escaped(found: re.Match[str]) -> str:
    if found[2]:
        return r"\textasciicircum{}"
    return f"\\{found[1]}" if found[1] else found[0]
