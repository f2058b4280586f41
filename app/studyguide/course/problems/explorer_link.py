"""An explorer with a problem's numbers in it, as `Explore:` and `Sliders:` name one."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from studyguide.course.problems.written import Fields
from studyguide.expressions import ExpressionError, Named, evaluate, parse

_SETTING = re.compile(r"(\w+)=(\S+)")


@dataclass(frozen=True, slots=True)
class ExplorerLink:
    name: str
    parameters: tuple[tuple[str, str], ...]  # each an expression or a word
    offset: int

    @classmethod
    def read(cls, fields: Fields, label: str) -> "ExplorerLink":
        field = fields[label]
        name, *words = re.sub(r",\s+", ",", field.text).split() or [""]
        settings = [match for word in words if (match := _SETTING.fullmatch(word))]
        if len(settings) < len(words):
            message = f"Write “{label}: name parameter=value …”, with no spaces inside a value."
            fields.fault(field.offset, message)
        return cls(name, tuple((match[1], match[2]) for match in settings), field.offset)

    def settings(self, values: Mapping[str, Named]) -> dict[str, str]:
        return {name: _setting(text, values) for name, text in self.parameters}


def _setting(text: str, values: Mapping[str, Named]) -> str:
    """An expression's value. Anything quoted, or that is no expression here, is a word."""
    try:
        is_word = text[0] in "\"'" or not parse(text).names <= values.keys()
    except ExpressionError:
        is_word = True
    return text.strip("\"'") if is_word else f"{evaluate(text, values):.15g}"
