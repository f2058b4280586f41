"""Rewrites the commands that only KaTeX knows, for the MathJax in Anki."""

import re

from studyguide.course.maths.definitions import Macro
from studyguide.course.maths.expansion import Expander

# Each of MathJax's spellings, with the names that KaTeX also has for it.
_SYNONYMS = {
    r"\mathbb{R}": "R reals Reals",
    r"\mathbb{N}": "N natnums",
    r"\mathbb{Z}": "Z",
    r"\mathbb{C}": "Complex cnums",
    r"\boldsymbol": "bm",
    r"\mathbf": "bold",
    r"\textit": "emph",
    r"\textrm": "textmd",
    r"\operatorname*": "operatornamewithlimits",
    r"\operatorname*{arg\,max}": "argmax",
    r"\operatorname*{arg\,min}": "argmin",
    r"\operatorname*{plim}": "plim",
    r"\leftarrow": "larr",
    r"\rightarrow": "rarr",
    r"\leftrightarrow": "harr lrarr",
    r"\uparrow": "uarr",
    r"\downarrow": "darr",
    r"\Leftarrow": "Larr lArr",
    r"\Rightarrow": "Rarr rArr",
    r"\Leftrightarrow": "Harr hArr Lrarr lrArr",
    r"\Uparrow": "Uarr uArr",
    r"\Downarrow": "Darr dArr",
    r"\langle": "lang",
    r"\rangle": "rang",
    r"[\![": "llbracket",
    r"]\!]": "rrbracket",
    r"\{\!|": "lBrace",
    r"|\!\}": "rBrace",
    r"\in": "isin",
    r"\not\ni": "notni",
    r"\subset": "sub",
    r"\subseteq": "sube",
    r"\supseteq": "supe",
    r"\emptyset": "empty",
    r"\exists": "exist",
    r"\infty": "infin",
    r"\pm": "plusmn",
    r"\cdot": "sdot",
    r"\bullet": "bull",
    r"\dagger": "dag",
    r"\ddagger": "ddag Dagger",
    r"\aleph": "alef alefsym",
    r"\Re": "real",
    r"\Im": "image",
    r"\wp": "weierp",
    r"\vartheta": "thetasym",
    r"\S": "sect",
    r"\clubsuit": "clubs",
    r"\diamondsuit": "diamonds",
    r"\heartsuit": "hearts",
    r"\spadesuit": "spades",
    r"\ldots": "mathellipsis dotsx",
    r"\vdots": "varvdots",
    r"\mathrel{:}": "ratio vcentcolon",
    r"{}^\circ": "degree",
    r"\text{£}": "pounds mathsterling",
    r"\text{©}": "copyright textcopyright",
    r"\text{®}": "textregistered",
    r"\text{¶}": "P",
    r"\text{Å}": "AA",
    r"\text{å}": "aa",
    r"\text{‘}": "lq",
    r"\text{KaTeX}": "KaTeX",
    "'": "rq",
    r"\mathrel{↤}": "mapsfrom",
    r"\mathrel{⊷}": "imageof",
    r"\mathrel{⊶}": "origof",
    r"\mathbin{⦵}": "minuso",
    r"\mathop{∯}": "oiint",
    r"\mathop{∰}": "oiiint",
    r"\check": "widecheck v",
    r"\breve": "u",
    r"\mathring": "r",
    r"\underline": "underbar underlinesegment",
    r"\overline": "overlinesegment",
    r"\overset{\frown}": "overgroup",
    r"\underset{\smile}": "undergroup",
    r"\underset{\sim}": "utilde",
    r"\overset{\Longrightarrow}": "Overrightarrow",
    r"\overset{\leftharpoonup}": "overleftharpoon",
    r"\overset{\rightharpoonup}": "overrightharpoon",
    r"\xrightleftharpoons": "xrightequilibrium xrightleftarrows",
    r"\xleftrightharpoons": "xleftequilibrium",
    r"\enclose{horizontalstrike}": "sout",
    r"\enclose{circle}": "textcircled",
    r"\enclose{actuarial}": "angl",
    r"\enclose{actuarial}{n}": "angln",
    r"\enclose{phasorangle}": "phase",
    r"\small": "footnotesize",
    r"\Tiny": "sixptsize",
    r"\:": "medspace",
    r"\;": "thickspace",
    r"\enspace": "enskip",
    "": "allowbreak nobreak relax",
}
_CAPITALS = {
    "Alpha": "A",
    "Beta": "B",
    "Epsilon": "E",
    "Zeta": "Z",
    "Eta": "H",
    "Iota": "I",
    "Kappa": "K",
    "Mu": "M",
    "Nu": "N",
    "Omicron": "O",
    "Rho": "P",
    "Tau": "T",
    "Chi": "X",
}
_OPERATORS = ("arcctg", "arctg", "ch", "cosec", "cotg", "ctg", "cth", "sh", "tg", "th")
_COLOURS = ("blue", "gray", "green", "orange", "pink", "purple", "red")
_SIGNS = {"equals": "=", "minus": "-", "approx": r"\approx", "sim": r"\sim"}
_COLONS = {"colon": ":", "coloncolon": "::"}

_BODIES = {
    **{name: body for body, names in _SYNONYMS.items() for name in names.split()},
    **{name: rf"\mathrm{{{letter}}}" for name, letter in _CAPITALS.items()},
    **{name: rf"\operatorname{{{name}}}" for name in _OPERATORS},
    **{name: rf"\textcolor{{{name}}}" for name in _COLOURS},
    **{a + b: rf"\mathrel{{{_COLONS[a]}{_SIGNS[b]}}}" for a in _COLONS for b in _SIGNS},
    **{b + a: rf"\mathrel{{{_SIGNS[b]}{_COLONS[a]}}}" for a in _COLONS for b in _SIGNS},
    "coloncolon": r"\mathrel{::}",
}
_MACROS = {f"\\{name}": Macro(body) for name, body in _BODIES.items()}

_TEXT = re.compile(r"\\text(?:rm|bf|it|tt|sf|normal)?\{[^{}$]*\}")
_ESCAPED_IN_TEXT = re.compile(r"\\([%_&# ])")


def for_mathjax(tex: str) -> str:
    tex = Expander().expand(tex, _MACROS).replace("{darray}", "{array}")
    # Anki turns off commands inside \text, so the backslash of `\%` would show.
    return _TEXT.sub(lambda text: _ESCAPED_IN_TEXT.sub(r"\1", text[0]), tex)
