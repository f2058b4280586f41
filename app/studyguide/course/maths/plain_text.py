"""TeX as one line of ordinary text, for search snippets."""

import re
from html.entities import html5

FORMULA = re.compile(r"\\\((.*?)\\\)|\\\[(.*?)\\\]", re.DOTALL)
_DOLLARED = re.compile(r"(?<!\\)\$(?=\S)([^$]+)(?<=\S)\$(?!\d)")
GROUP = r"\{((?:[^{}]|\{[^{}]*\})*)\}"
# HTML's entities already name most of TeX's symbols; these are the ones that differ.
SYMBOLS = {
    "mid": " | ",
    "vert": "|",
    "cdot": "·",
    "infty": "∞",
    "neq": "≠",
    "to": "→",
    "dots": "…",
    "ldots": "…",
    "cdots": "…",
    "quad": " ",
    "qquad": " ",
    "sqrt": "√",
    "partial": "∂",
}
ACCENTS = {
    **dict.fromkeys(("hat", "widehat"), "\N{COMBINING CIRCUMFLEX ACCENT}"),
    **dict.fromkeys(("bar", "overline"), "\N{COMBINING MACRON}"),
    **dict.fromkeys(("tilde", "widetilde"), "\N{COMBINING TILDE}"),
}
_ACCENT = re.compile(rf"\\({'|'.join(ACCENTS)})(?![a-zA-Z]) ?(?:{GROUP}|(\\[a-zA-Z]+|\w))")
WORDS = {"log", "ln", "exp", "max", "min", "arg", "sin", "cos", "lim", "Pr"}


def plain_maths(text: str) -> str:
    return FORMULA.sub(lambda found: _plain(found[1] or found[2] or ""), text)


def plain_title(text: str) -> str:
    """For a name that is not Markdown, but may have formulas between dollar signs."""
    return plain_maths(_DOLLARED.sub(r"\\(\1\\)", text))


def _plain(tex: str) -> str:
    tex = re.sub(r"\\(?:begin|end|label|tag)\{[^{}]*\}|\\\\(?:\[\w*\])?|\\[,;:! ]|[&~]", " ", tex)
    for _ in range(2):  # fractions within fractions
        tex = re.sub(rf"\\[dt]?frac{GROUP}{GROUP}", lambda f: f"{_one(f[1])}/{_one(f[2])}", tex)
    tex = re.sub(rf"\\[dt]?binom{GROUP}{GROUP}", r"C(\1, \2)", tex)
    tex = _ACCENT.sub(lambda found: f"{{{found[2] or found[3]}}}{ACCENTS[found[1]]}", tex)
    tex = re.sub(rf"([_^]){GROUP}", lambda script: script[1] + _one(script[2]), tex)
    tex = re.sub(r"\\([A-Za-z]+|.)|[{}]", lambda command: _symbol(command[1] or ""), tex)
    return " ".join(tex.split())


def _one(group: str) -> str:
    """Bracketed, unless it already reads as one thing."""
    return group if re.fullmatch(r"[\d.]+|(\\[a-z]+|\w)'?(\([^()]*\))?", group) else f"({group})"


def _symbol(name: str) -> str:
    if name in WORDS:
        return f" {name} "
    if not name.isalpha():
        return name
    return SYMBOLS.get(name) or html5.get(f"{name};", "")
