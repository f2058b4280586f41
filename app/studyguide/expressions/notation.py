"""Rewrite arithmetic as people type it into the expression language."""

import re
import unicodedata
from decimal import Decimal

from studyguide.expressions.numerals import meanings

_SUPERSCRIPT = re.compile("[⁺⁻]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_VULGAR_FRACTION = re.compile("[¼-¾⅐-⅞]")
_SYMBOLS = str.maketrans(
    dict.fromkeys("−–—‐‒", "-")
    | dict.fromkeys("×·⋅∙•∗✕", "*")
    | dict(zip("÷∕[{]}’٫٪", "//(())'.%", strict=True))
    | {"π": " pi "}
)

NUMERAL = r"[.,]?\d(?:[.,' ]?\d)*\.?"
_TOKEN = r"""
    (?P<fraction> (?:\d+\ )? \d+⁄\d+ | \d+\ \d\d?/\d+ (?![.,]?\d) )
  | (?P<n>\d+) \ ?(?:C|choose)\ ? (?P<k>\d+)
  | (?P<numeral>{numeral}) (?: \ ?e\ ? (?P<exponent>[-+]?\d{{1,3}}) (?![.,]?\d) )?
  | (?P<times> \*(?!\*) | x(?![a-z]) )
  | (?P<name> log\ ?(?:2|10)(?=\ ?\() | [a-z_]+ )
  | \*\* | \S
"""
_FLAGS = re.VERBOSE | re.IGNORECASE
_ANYWHERE = re.compile(_TOKEN.format(numeral=NUMERAL), _FLAGS)
# Between the brackets of choose(10,3), a comma parts the arguments.
_IN_A_LIST = re.compile(_TOKEN.format(numeral=NUMERAL.replace(",", "")), _FLAGS)
_ONE_ARGUMENT = ("sqrt", "exp", "log", "ln", "log2", "log10", "abs")
_CONSTANTS = ("pi", "e")
_ALIASES = {"c": "choose", "ncr": "choose", "comb": "choose"}


class UnclearError(ValueError):
    """Text with no certain meaning. Each of `suggestions` is a clear way to type one."""

    def __init__(self, message: str, *suggestions: str) -> None:
        super().__init__(message)
        self.suggestions = suggestions


def plain(typed: str) -> str:
    """ASCII wherever there is an equivalent, with single spaces."""
    # Normalising first would run 10⁴ together as 104, and 1½ as 11⁄2.
    text = _VULGAR_FRACTION.sub(r" \g<0>", _SUPERSCRIPT.sub(r"^\g<0> ", typed))
    text = unicodedata.normalize("NFKC", text).translate(_SYMBOLS)
    visible = (character for character in text if unicodedata.category(character) != "Cf")
    text = re.sub(rf"√ ?({NUMERAL})", r"sqrt(\1)", "".join(visible)).replace("√", "sqrt")
    return " ".join(text.split())


def arithmetic(text: str) -> list[str]:
    """The tokens of `plain` text, with every number and multiplication written out."""
    tokens: list[str] = []
    callers: list[str] = []  # for each open bracket, the token before it
    position = 0
    while found := (_IN_A_LIST if _takes_a_list(callers) else _ANYWHERE).search(text, position):
        position = found.end()
        if found[0] == "%":
            _take_percentage(tokens, found)
            continue
        if found["numeral"] and "," in found[0] and callers[-1:] == ["log"]:
            options = (found[0].replace(",", mark) for mark in (".", ", "))
            raise _either("Is that a decimal comma, or does a base follow it?", found, *options)
        token = _token(found)
        if tokens and _implies_product(tokens[-1], token, text[position:]):
            tokens.append("*")
        if token == "(":
            callers.append(tokens[-1] if tokens else "")
        elif token == ")":
            del callers[-1:]
        tokens.append(token)
    return tokens


def _token(found: re.Match[str]) -> str:
    if found["fraction"]:
        *whole, top, bottom = (int(part) for part in re.findall(r"\d+", found[0]))
        return f"({whole[0]}+{top}/{bottom})" if whole else f"({top}/{bottom})"
    if found["n"]:
        return f"(choose({int(found['n'])},{int(found['k'])}))"
    if numeral := found["numeral"]:
        return _written(_number(numeral, found).scaleb(int(found["exponent"] or 0)))
    if found["name"]:
        name = found[0].lower().replace(" ", "")
        return _ALIASES.get(name, name)
    return "*" if found["times"] else "^" if found[0] == "**" else found[0]


def _number(numeral: str, found: re.Match[str]) -> Decimal:
    numbers = meanings(numeral)
    if not numbers:
        raise UnclearError(f"“{numeral}” could not be read as one number.")
    if len(numbers) > 1 and not found["exponent"]:  # 1,054e-3 has a decimal comma
        question = f"Does the comma in “{numeral}” mark thousands or decimals?"
        raise _either(question, found, *map(str, numbers))
    return numbers[-1]


def _take_percentage(tokens: list[str], sign: re.Match[str]) -> None:
    """Apply a % sign to the last number, or to the whole after an exponent, as in 9.5×10^-2%."""
    if not tokens or sign.string[: sign.start()].rstrip().endswith("%"):
        raise UnclearError("A % sign goes after a number.")
    if not _is_number(tokens[-1]) or "".join(tokens[-3:-1]).endswith(("^", "^-", "^+")):
        tokens += ["/", "100"]
    elif tokens[-2:-1] == ["/"] and sign.string.count("%") == 1:
        whole, rest = sign.string[: sign.start()].strip(), sign.string[sign.end() :]
        part = "".join([*tokens[:-1], _written(Decimal(tokens[-1]).scaleb(-2))])
        question = "Is the whole fraction a percentage, or only its last number?"
        raise UnclearError(question, f"({whole})%{rest}", part + rest)
    else:
        tokens[-1] = _written(Decimal(tokens[-1]).scaleb(-2))


def _implies_product(previous: str, token: str, rest: str) -> bool:
    """Whether a × is implied between two tokens, as in 4(0.2)(0.8), 2pi and 3e^-2.

    None is implied between two bare numbers, or in an unfinished 1e, so those are errors.
    """
    ends_a_factor = _is_number(previous) or previous[-1] in ")!" or previous in _CONSTANTS
    if not ends_a_factor or (token == "e" and not rest.lstrip().startswith("^")):
        return False
    return token[0] == "(" or token[0].isalpha() or (_is_number(token) and previous[-1] in ")!")


def _takes_a_list(callers: list[str]) -> bool:
    return bool(callers) and callers[-1].isidentifier() and callers[-1] not in _ONE_ARGUMENT


def _is_number(token: str) -> bool:
    return token[0] in "0123456789"


def _written(number: Decimal) -> str:
    return f"{number:f}" if abs(number.adjusted()) < 12 else f"{number:e}"


def _either(question: str, found: re.Match[str], *options: str) -> UnclearError:
    text = found.string
    return UnclearError(
        question, *(text[: found.start()] + option + text[found.end() :] for option in options)
    )
