"""Reads the macros that a script gives to MathJax or KaTeX, without running it."""

import re
from collections.abc import Mapping

from studyguide.course import limits
from studyguide.course.maths.definitions import Macro

# A string of JavaScript or Python, which may be raw.
_STRING = r"""(?:r|String\.raw)?(?:"(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+'|`[^`]*+`)"""
_GAP = r"(?:\s|//.*+|#.*+|/\*(?:[^*]|\*(?!/))*+(?:\*/)?)*+"
_OPENING = re.compile(r"""\b[mM]acros["']?\]?\s{0,9}[:=]\s{0,9}\{""")
_ENTRY = re.compile(
    rf"(?P<name>{_STRING}|\w++)\s*+:\s*+(?P<list>\[\s*+)?"
    rf"(?P<body>{_STRING}(?:\s*+\+\s*+{_STRING})*+)"
    rf"""(?(list)(?:\s*+,\s*+["']?(?P<count>\d)["']?(?:\s*+,\s*+(?P<default>{_STRING}))?)?[\s,]*+\])"""
)
_BETWEEN = re.compile(rf"{_GAP},?{_GAP}")
_ESCAPE = re.compile(r"\\(?:u([0-9a-cA-C][0-9a-fA-F]{3})|(.))")


def macros_in_script(script: str) -> dict[str, Macro]:
    """Those in each `macros: {…}` of the script."""
    written: dict[str, object] = {}
    position = 0
    while opening := _OPENING.search(script, position):
        position = _past_gap(script, opening.end())
        while entry := _ENTRY.match(script, position):
            position = _past_gap(script, entry.end())
            default = [_value(entry["default"])] if entry["default"] else []
            name = entry["name"] if entry["name"].isidentifier() else _value(entry["name"])
            written[name] = [_value(entry["body"]), entry["count"] or "", *default]
    return macros_in_settings(written)


def macros_in_settings(written: Mapping[str, object]) -> dict[str, Macro]:
    """Each meaning is TeX, MathJax's `[TeX, count, default]`, or MyST's `{macro: TeX}`."""
    macros: dict[str, Macro] = {}
    for name, meaning in list(written.items())[: limits.MACROS]:
        meaning = meaning.get("macro") if isinstance(meaning, dict) else meaning
        parts: list[object] = meaning if isinstance(meaning, list) else [meaning]
        body, count, default, *_ = [*parts, None, None, None]
        if isinstance(body, str):
            used = max(re.findall(r"(?<!\\)#([1-9])(?![0-9a-fA-F]{2})", body), default="0")
            arguments = int(str(count) if re.fullmatch(r"\d", str(count)) else used)
            optional = default if isinstance(default, str) else None
            macros["\\" + str(name).removeprefix("\\")] = Macro(body, arguments, optional)
    return macros


def _past_gap(script: str, position: int) -> int:
    gap = _BETWEEN.match(script, position)
    return gap.end() if gap else position


def _value(strings: str) -> str:
    def text(string: str) -> str:
        if string[0] in "rS":
            return string.removeprefix("String.raw").removeprefix("r")[1:-1]
        return _ESCAPE.sub(lambda one: one[2] or chr(int(one[1], 16)), string[1:-1])

    return "".join(map(text, re.findall(_STRING, strings)))
