"""Rewriting TeX, superscripts and a phone's symbols as the plain text that the parser reads."""

import re
import unicodedata
from itertools import groupby

from studyguide.expressions.algebra.symbols import ACCENTS, GREEK
from studyguide.expressions.notation import UnclearError, plain

MAX_LENGTH = 500
MAX_NESTING = 20
TOO_DEEP = f"Brackets and powers can nest at most {MAX_NESTING} deep."

_PIECE = re.compile(r"\\[A-Za-z]+|\\.|.")
_IGNORED = re.compile(
    r"\\(?:(?:left|right)\.?|[bB]igg?[lr]?|displaystyle)(?![A-Za-z])|\\[\\!()\[\]]|[$&`]"
)
_SUBSCRIPT_LAST = re.compile(r"(²|\^\w|\^\{[^{}]*\})(_(?:MLE?|MAP|\w|\{(?:[^{}]|\{\w*\})*\}))")
_VULGAR_FRACTION = re.compile(r"(?:(?<![\d.,])(\d+) )?(\d+)⁄(\d+)")
_SYMBOLS = str.maketrans(
    {"√": "sqrt", "∣": "|", "ˆ": "^", "\u0305": ACCENTS["bar"], "∶": "/", "ß": "β"}
)
_FONTS = ("text", "textrm", "mathrm", "mathit", "mathbf", "mathbb", "mathcal", "operatorname")
_TEMPLATES = (
    {f"{size}frac": "({}/{})" for size in ("", "d", "t")}
    | {f"{size}binom": " choose({}, {})" for size in ("", "d", "t")}
    | {"sqrt": "sqrt({})"}
)
_WORDS = (
    GREEK
    | {f"var{name}": GREEK[name] for name in ("epsilon", "theta", "phi", "rho", "sigma")}
    | dict.fromkeys((",", ";", ":", " ", "quad", "qquad"), " ")
    | dict.fromkeys(("vert", "lvert", "rvert", "mid"), "|")
    | dict.fromkeys(("implies", "iff", "Rightarrow", "Leftrightarrow", "therefore", "to"), "⇒")
    | {"cdot": "*", "times": "*", "ast": "*", "div": "/", "{": "(", "}": ")", "%": "%"}
    | {"choose": " choose ", "partial": "∂", "ell": "l", "approx": "≈", "prime": "'"}
    | {"lfloor": " floor(", "rfloor": ")", "lceil": " ceil(", "rceil": ")"}
    | {name: name for name in ("ln", "log", "exp", "sin", "cos", "tan", "tanh", "min", "max")}
)
_ACCENTS = ACCENTS | {"widehat": ACCENTS["hat"], "overline": ACCENTS["bar"]}


def plain_formula(typed: str) -> str:
    if len(typed) > MAX_LENGTH:
        raise UnclearError(f"A formula can be up to {MAX_LENGTH} characters long.")
    text = _SUBSCRIPT_LAST.sub(r"\2\1", _IGNORED.sub("", " ".join(typed.split())))
    text = _Tex(text.replace("{,}", ",")).rest()
    text = "".join(_on_the_line(kind, "".join(run)) for kind, run in groupby(text, _script))
    # `plain` spells π out between spaces, which would part it from a subscript.
    text = "π".join(plain(f"#{part}#")[1:-1] for part in text.translate(_SYMBOLS).split("π"))
    text = _VULGAR_FRACTION.sub(_bracketed_fraction, text)
    return unicodedata.normalize("NFD", text).strip()


def _script(character: str) -> str:
    return unicodedata.decomposition(character).partition(" ")[0]


def _on_the_line(script: str, run: str) -> str:
    """xⁿ⁻¹ has a power and x₁ a subscript, which Unicode's normal forms would lose."""
    if script == "<super>":
        return f"^{unicodedata.normalize('NFKC', _grouped(run))} "
    return f"_{run}" if script == "<sub>" else run


def _bracketed_fraction(found: re.Match[str]) -> str:
    whole, top, bottom = found.groups()
    return f"({whole}+{top}/{bottom})" if whole else f"({top}/{bottom})"


def _grouped(text: str) -> str:
    return text if len(text) == 1 or text.isdigit() else f"({text})"


class _Tex:
    """Expands the commands of simple TeX. Text that has none passes through."""

    def __init__(self, text: str) -> None:
        self.waiting: list[str] = _PIECE.findall(text)[::-1]
        self.nesting = 0

    def rest(self, closer: str | None = None) -> str:
        parts = []
        while self.waiting and self.waiting[-1] != closer:
            parts.append(self.piece())
        if closer and not self.take(closer):
            raise UnclearError(f"A closing “{closer}” is missing.")
        return "".join(parts)

    def piece(self) -> str:
        self.nesting += 1
        if self.nesting > MAX_NESTING:
            raise UnclearError(TOO_DEEP)
        text = self.waiting.pop()
        if text == "{":
            text = f"({self.rest('}')})"
        elif text == "_" and self.take("{"):
            text = f"_{self.rest('}').replace(' ', '')} "
        elif text.startswith("\\") and len(text) > 1:
            text = self.command(text[1:])
        self.nesting -= 1
        return text

    def command(self, name: str) -> str:
        if name in _WORDS:
            return _WORDS[name]
        if name in _FONTS:
            return self.argument(name)
        if name in _ACCENTS:
            stem, bar, subscript = self.argument(name).partition("_")
            return stem + _ACCENTS[name] + bar + subscript
        if name == "sqrt" and self.take("["):
            degree = _grouped(self.rest("]"))
            return f"({_grouped(self.argument(name))}^(1/{degree}))"
        if name not in _TEMPLATES:
            raise UnclearError(f"The command \\{name} can't be used here.")
        arguments = [self.argument(name) for _ in range(_TEMPLATES[name].count("{}"))]
        return _TEMPLATES[name].format(*(map(_grouped, arguments) if "frac" in name else arguments))

    def argument(self, command: str) -> str:
        self.take(" ")
        if not self.waiting:
            raise UnclearError(f"Something is missing after \\{command}.")
        if self.take("("):
            return self.round_brackets()
        return (self.rest("}") if self.take("{") else self.piece()).strip()

    def round_brackets(self) -> str:
        """The argument in `\\sqrt(x + 1)`, which is not TeX but has one meaning."""
        text = self.rest(")")
        while text.count("(") > text.count(")"):
            text += ")" + self.rest(")")
        return text

    def take(self, piece: str) -> bool:
        return self.waiting[-1:] == [piece] and bool(self.waiting.pop())
