"""Reading each kind of line in a chart's declaration."""

import re

from studyguide.explorers.declared.declaration import DeclaredPreset, Marker, Shade
from studyguide.explorers.declared.series.base import Series
from studyguide.explorers.declared.variables import Axis, DeclaredSlider, NamedValue
from studyguide.explorers.view import Span
from studyguide.expressions import ExpressionError, evaluate, parse
from studyguide.expressions.syntax import NAME

_LARGEST = 1e15
_MAX_STEPS = 100_000

_LABEL = re.compile(r'["“]([^"“”]*)["”]')
_COLUMN = re.compile(rf"\bcolumn ?\((?: ?{_LABEL.pattern} ?,?){{1,3}}\)")
_RANGE = r"from (?P<start>.+?) to (?P<end>.+?)"
_SLIDER = re.compile(
    rf"(?P<name>{NAME}) ?= ?(?P<default>.+?) {_RANGE}"
    r"(?: step (?P<step>.+?)| (?P<log>log))?(?: typed (?P<least>.+?) to (?P<most>.+))?"
)
_AXIS = re.compile(rf"(?P<name>{NAME}) {_RANGE}")
_VALUE = re.compile(rf"({NAME}) ?=(.*)")
_KEYWORD = re.compile(r"\b(?:from|to|step|typed)\b")


def variable(text: str, line: int) -> DeclaredSlider | Axis | NamedValue:
    """Read a line without a key: a slider, an axis, or a named value."""
    text, label = _labelled(text)
    keywords = _KEYWORD.findall(_masked(text))
    # Counting the keywords first keeps the patterns from backtracking through a long line.
    if len(keywords) <= 5 and (found := _SLIDER.fullmatch(text)):
        return _slider(found, label, line)
    if keywords == ["from", "to"] and (found := _AXIS.fullmatch(text)):
        name = found["name"]
        return Axis(name, label or name, parse(found["start"]), parse(found["end"]), line)
    if "from" not in keywords and (found := _VALUE.fullmatch(text)):
        return NamedValue(found[1], parse(found[2]), line)
    raise ExpressionError(
        "Write a slider as “n = 10 from 1 to 50 step 1”, the horizontal axis as “x from 0 to 1”, "
        "and a named value as “sd = sqrt(n)”."
    )


def series(kind: type[Series], count: str, text: str, line: int) -> Series:
    source, label = _labelled(text)
    return kind.read(source, label, int(count) if count else None, line)


def mark(text: str, line: int) -> Marker:
    source, label = _labelled(text)
    return Marker(label or source, parse(source), line)


def shade(text: str, line: int) -> Shade:
    text, label = _labelled(text)
    found = re.fullmatch(_RANGE, text.removesuffix(" under") if label else text)
    if not found or (label and not text.endswith(" under")):
        raise ExpressionError(
            "Write the shaded part as “shade: from low to high”. "
            'To choose the series, add: under "Its label".'
        )
    return Shade(parse(found["start"]), parse(found["end"]), label, line)


def seed(text: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", digits := _labelled(text)[0]):
        raise ExpressionError("A seed is a whole number of up to nine digits, as in “seed: 7”.")
    return int(digits)


def vertical(text: str) -> tuple[str, Span | None]:
    text, label = _labelled(text)
    if not text:
        return label, None
    if not (found := re.fullmatch(_RANGE, text)):
        raise ExpressionError('Write the vertical axis as: vertical: from 0 to 1 "Its title".')
    return label, _span(found["start"], found["end"])


def preset(text: str, line: int) -> DeclaredPreset:
    text, label = _labelled(text)
    pairs = [pair.split("=") for pair in re.sub(" ?= ?", "=", text).replace(",", " ").split()]
    if not label or not pairs or any(len(pair) != 2 for pair in pairs):
        raise ExpressionError('Write a preset as: preset: n=4 p=0.2 "Its label".')
    return DeclaredPreset(label, {name: evaluate(value) for name, value in pairs}, line)


def _labelled(text: str) -> tuple[str, str]:
    """The text without its quoted label, and the label."""
    label = ""
    if found := _LABEL.search(_masked(text)):
        text, label = text[: found.start()] + text[found.end() :], text[slice(*found.span(1))]
    code = _masked(text).partition("#")[0]
    if re.search('["“”]', code):
        raise ExpressionError("A line takes one label, inside one pair of double quotes.")
    return text[: len(code)].strip(), label.strip()


def _masked(text: str) -> str:
    """The text with each `column("file", "name")` blanked out, as its quotes are not a label's."""
    return _COLUMN.sub(lambda found: "_" * len(found[0]), text)


def _span(start: str, end: str) -> Span:
    low, high = evaluate(start), evaluate(end)
    if low >= high:
        raise ExpressionError(f"A range must go upwards, and {start} to {end} does not.")
    if max(-low, high) > _LARGEST or high - low < 1 / _LARGEST:
        raise ExpressionError("A range must lie within ±1e15, and be at least 1e-15 long.")
    return low, high


def _slider(found: re.Match[str], label: str, line: int) -> DeclaredSlider:
    name, default = found["name"], evaluate(found["default"])
    start, end = span = _span(found["start"], found["end"])
    typed = _span(found["least"], found["most"]) if found["least"] else span
    step = evaluate(found["step"]) if found["step"] else None
    if name.startswith("_"):
        raise ExpressionError("A slider's name can't begin with an underscore.")
    if not start <= default <= end:
        raise ExpressionError(f"{name} starts at {found['default']}, which is outside its range.")
    if typed[0] > start or typed[1] < end:
        raise ExpressionError("The typed range must include the whole of the slider's range.")
    if step is not None and not (end - start) / _MAX_STEPS <= step <= end - start:
        raise ExpressionError(f"The step must divide the range into 1 to {_MAX_STEPS:,} parts.")
    if found["log"] and start <= 0:
        raise ExpressionError("A log slider must start above 0.")
    return DeclaredSlider(name, label or name, default, span, typed, step, bool(found["log"]), line)
