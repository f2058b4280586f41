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
_DERIVATIVE = re.compile(rf"\\(p?)dv\*?(?:\[([^\[\]]*)\])?({_GROUP})({_GROUP})?({_GROUP})?")
_SIZED = re.compile(r"\\qty\s*(?=[(\[|])")
_MULTLINED = re.compile(r"(\\(?:begin|end))\{multlined\}")
_CHANNEL = r" *(\d{0,3}\.?\d{1,9}) *"
_COLOUR = re.compile(rf"(\\(?:text)?color)\[(rgb|RGB)\]\{{{_CHANNEL},{_CHANNEL},{_CHANNEL}\}}")


def relax(tex: str) -> str:
    tex = _TEXT.sub(lambda text: _SPECIAL_IN_TEXT.sub(_escaped, text[0]), tex)
    tex = _BARE_SCRIPT.sub(r"\1{\2}", tex)
    tex = _COLUMNS.sub(lambda found: found[1] + _plain_columns(found[2]), tex)
    tex = _CODE_POINT.sub(r'{\\char"\1}', tex)
    tex = _DERIVATIVE.sub(_derivative, _SIZED.sub("", tex))
    tex = _COLOUR.sub(_hexadecimal, _MULTLINED.sub(r"\1{gathered}", tex))
    return _WRAPPER.sub("", _ALIGNMENT.sub(r"\1", tex))


def _derivative(found: re.Match[str]) -> str:
    r"""The physics package's `\dv{x}`, `\dv[2]{f}{x}` and `\pdv{f}{x}{y}`."""
    sign = r"\partial" if found[1] else r"\mathrm{d}"
    groups = [group for group in found.groups()[2:] if group]
    function, *variables = groups if len(groups) > 1 else ["", *groups]
    power = f"^{{{found[2]}}}" if found[2] else ""
    below = r"\,".join(sign + variable + power for variable in variables)
    return rf"\frac{{{sign}{'^2' if len(variables) > 1 else power}{function}}}{{{below}}}"


def _hexadecimal(found: re.Match[str]) -> str:
    scale = 255 if found[2] == "rgb" else 1
    channels = (round(min(255, float(part) * scale)) for part in found.groups()[2:])
    return f"{found[1]}{{#{bytes(channels).hex()}}}"


def _plain_columns(columns: str) -> str:
    columns = _COLUMN_SPACING.sub("", columns)
    return _REPEATED_COLUMNS.sub(lambda found: found[2] * int(found[1]), columns, count=9)


def _escaped(found: re.Match[str]) -> str:
    if found[2]:
        return r"\textasciicircum{}"
    return f"\\{found[1]}" if found[1] else found[0]
