"""A variable's name in its other forms: as people spell it, in TeX, and on a phone's key."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau "
    "upsilon phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega"
)
GREEK = dict(zip(_GREEK_NAMES.split(), "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ", strict=True))
ACCENTS = {"hat": "\u0302", "bar": "\u0304", "tilde": "\u0303"}

_SPELT_OUT = {letter: name for name, letter in GREEK.items()}
_ACCENTED = re.compile(rf"({'|'.join(GREEK)}|[^\W\d_])_?({'|'.join(ACCENTS)})(?![^\W\d_])")
_STEM = re.compile(r"(.[^\d_]*)_?(.*)")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class KeypadKey(NamedTuple):
    label: str
    text: str
    """What pressing it types."""


class Symbol(NamedTuple):
    stem: str
    accent: str
    subscript: str

    @classmethod
    def named(cls, name: str) -> "Symbol":
        """`mu_hat_0` is mu, with a hat and the subscript 0. So is `μhat0`."""
        accent = ""
        if accented := _ACCENTED.match(name):
            name, accent = accented[1] + name[accented.end() :], accented[2]
        stem, subscript = _STEM.findall(name)[0]
        return cls(_SPELT_OUT.get(stem, stem), accent, subscript)

    @property
    def tex(self) -> str:
        tex = f"\\{self.stem}" if self.stem in GREEK else _as_word(self.stem)
        if self.accent:
            tex = f"\\{self.accent}{{{tex}}}"
        return f"{tex}_{{{Symbol(self.subscript, '', '').tex}}}" if self.subscript else tex

    @property
    def printed(self) -> str:
        """As near to print as plain text comes: μ̂₀."""
        text = GREEK.get(self.stem, self.stem) + ACCENTS.get(self.accent, "")
        if self.subscript.isdecimal():
            return text + self.subscript.translate(_LOWERED)
        return f"{text}_{self.subscript}" if self.subscript else text

    @property
    def spellings(self) -> set[str]:
        stems = {self.stem, GREEK.get(self.stem, self.stem)}
        if len(self.stem) > 1:
            stems.add(self.stem[0].upper() + self.stem[1:])  # as a phone starts a sentence
        if accent := self.accent:
            forms = (f"{{}}{ACCENTS[accent]}", f"{{}}{accent}", f"{{}}_{accent}", f"{accent}{{}}")
            stems = {form.format(stem) for form in forms for stem in stems}
        endings = {self.subscript, GREEK.get(self.subscript, self.subscript)}
        endings |= {f"_{ending}" for ending in endings if ending}
        # Without its underscore, x_i would take the place of the product of x and i.
        endings = {ending for ending in endings if not (len(ending) == 1 and ending.isalpha())}
        return {unicodedata.normalize("NFD", "".join(pair)) for pair in product(stems, endings)}


def keys(names: Iterable[str], *, equations: bool = False) -> list[KeypadKey]:
    """The row of keys for a phone. It depends on the variables alone, so it gives nothing away."""
    labels = [Symbol.named(name).printed for name in names]
    labels += [*"=" * equations, *"+−×/^()!"]
    return [
        *(KeypadKey(label, label) for label in labels),
        *(KeypadKey(label, f"{label}(") for label in ("√", "ln", "exp")),
    ]


def _as_word(text: str) -> str:
    if not text.isascii():
        return "\\text{" + text.replace("_", r"\_") + "}"
    if text.isdecimal() or (len(text) == 1 and text.isalpha()):
        return text
    return "\\mathrm{" + text.replace("_", r"\_") + "}"
