"""MathJax compatibility: lets KaTeX typeset the commands and the loose TeX that MathJax accepts."""

import re

from studyguide.course.maths.definitions import Macro

_LATEX = {
    r"\mbox": Macro(r"\text{#1}", 1),
    r"\textsc": Macro(r"\text{#1}", 1),
    r"\textsl": Macro(r"\textit{#1}", 1),
    r"\ensuremath": Macro("{#1}", 1),
    r"\mathbbm": Macro(r"\mathbb{#1}", 1),
    r"\mathds": Macro(r"\mathbb{#1}", 1),
    r"\nicefrac": Macro("{}^{#1}/_{#2}", 2),
    r"\sfrac": Macro("{}^{#1}/_{#2}", 2),
    r"\intertext": Macro(r"\text{#1}\\", 1),
    r"\class": Macro("{#2}", 2),
    r"\cssId": Macro("{#2}", 2),
    r"\bbox": Macro(r"\boxed{#2}", 2, default=""),
    r"\eqalign": Macro(r"\begin{aligned}#1\end{aligned}", 1),
    r"\displaylines": Macro(r"\begin{gathered}#1\end{gathered}", 1),
    r"\cases": Macro(r"\begin{cases}#1\end{cases}", 1),
    r"\matrix": Macro(r"\begin{matrix}#1\end{matrix}", 1),
    r"\pmatrix": Macro(r"\begin{pmatrix}#1\end{pmatrix}", 1),
    r"\cancelto": Macro(r"\cancel{#2}^{#1}", 2),
    r"\style": Macro("{#2}", 2),
    r"\shoveleft": Macro("{#1}", 1),
    r"\shoveright": Macro("{#1}", 1),
    r"\strut": Macro(r"\mathstrut"),
    r"\array": Macro(r"\begin{matrix}#1\end{matrix}", 1),
    r"\overbar": Macro(r"\overline"),
    r"\mit": Macro(r"\it"),
    r"\Perp": Macro(r"\perp\!\!\!\perp"),
    r"\qed": Macro(r"\square"),
    r"\euro": Macro(r"\text{€}"),
    r"\/": Macro(""),
    r"\hdots": Macro(r"\dots"),
    r"\*": Macro("*"),
    r"\require": Macro("", 1),
    r"\vspace": Macro("", 1),
    r"\xspace": Macro(""),
    r"\qedhere": Macro(""),
    r"\hfill": Macro(""),
    r"\displaybreak": Macro(""),
    r"\allowdisplaybreaks": Macro(""),
    r"\protect": Macro(""),
    r"\mathlarger": Macro("{#1}", 1),
    r"\mathtip": Macro("{#1}", 2),
    r"\texttip": Macro("{#1}", 2),
    r"\framebox": Macro(r"\fbox"),
    r"\scr": Macro(r"\mathscr"),
    r"\symbf": Macro(r"\boldsymbol"),
    r"\symbfit": Macro(r"\boldsymbol"),
    r"\mathbfit": Macro(r"\boldsymbol"),
    r"\widebar": Macro(r"\overline"),
    r"\overparen": Macro(r"\overgroup"),
    r"\prescript": Macro("{}^{#1}_{#2}{#3}", 3),
    r"\bigtimes": Macro(r"\mathop{\Large\times}\limits"),
    r"\idotsint": Macro(r"\int\cdots\int"),
    r"\iiiint": Macro(r"\iint\!\!\!\iint"),
}

# The physics package. Its derivatives take a varying number of arguments: see `_derivative`.
_PHYSICS = {
    r"\abs": Macro(r"\left\lvert #1 \right\rvert", 1, starred=True),
    r"\norm": Macro(r"\left\lVert #1 \right\rVert", 1, starred=True),
    r"\expval": Macro(r"\left\langle #1 \right\rangle", 1, starred=True),
    r"\eval": Macro(r"\left. #1 \right\rvert", 1),
    r"\order": Macro(r"\mathcal{O}\left( #1 \right)", 1),
    r"\pqty": Macro(r"\left( #1 \right)", 1),
    r"\bqty": Macro(r"\left[ #1 \right]", 1),
    r"\Bqty": Macro(r"\left\{ #1 \right\}", 1),
    r"\qq": Macro(r"\quad\text{#1}\quad", 1),
    r"\vb": Macro(r"\mathbf{#1}", 1, starred=True),
    r"\vu": Macro(r"\hat{\mathbf{#1}}", 1, starred=True),
    r"\dd": Macro(r"\mathop{}\!\mathrm{d}^{#1}", 1, default=""),
    r"\grad": Macro(r"\nabla"),
    r"\curl": Macro(r"\nabla\times"),
    r"\laplacian": Macro(r"\nabla^2"),
    **{
        f"\\{name}": Macro(rf"\operatorname{{{name}}}")
        for name in ("tr", "Tr", "rank", "erf", "sech", "csch")
    },
}

# Commands that KaTeX lacks, in terms of those it has. An author's own macros come first.
MATHJAX_MACROS = _LATEX | _PHYSICS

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
_TINT = re.compile(r"(\\(?:text)?color\{[a-zA-Z]+)![\w!]*\}")  # xcolor's, as in red!50
_CHANNEL = r" *(\d{0,3}\.?\d{1,9}) *"
_COLOUR = re.compile(rf"(\\(?:text)?color)\[(rgb|RGB)\]\{{{_CHANNEL},{_CHANNEL},{_CHANNEL}\}}")


def for_katex(tex: str) -> str:
    """Rewrite what MathJax lets pass, and so is common in notes, into what KaTeX demands."""
    tex = _TEXT.sub(lambda text: _SPECIAL_IN_TEXT.sub(_escaped, text[0]), tex)
    tex = _BARE_SCRIPT.sub(r"\1{\2}", tex)
    tex = _COLUMNS.sub(lambda found: found[1] + _plain_columns(found[2]), tex)
    tex = _CODE_POINT.sub(r'{\\char"\1}', tex)
    tex = _DERIVATIVE.sub(_derivative, _SIZED.sub("", tex))
    tex = _TINT.sub(r"\1}", tex)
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
