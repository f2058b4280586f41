"""Evaluates the conditions of Quarto, Sphinx and Liquid.

Each gives True, False, or None if it cannot be evaluated, in which case its passage is private.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from studyguide.course.markdown.attributes import Attributes
from studyguide.course.vocabulary import is_near_miss, words

Truth = bool | None

_UNKNOWN = object()
_TESTS = [f"{when}-{what}" for when in ("when", "unless") for what in ("format", "profile", "meta")]
_HTML = words("html html4 html5 html:js")
_PRESENTATIONS = ("revealjs", "beamer", "pptx", "dashboard")
_OTHER_BUILDERS = words("latex latexpdf pdf epub man texinfo text")
_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_LITERALS = {"true": True, "false": False, "nil": None, "null": None}
_OPERAND = r""""[^"]*"|'[^']*'|[\w.-]+"""
_COMPARISON = re.compile(rf"({_OPERAND})(?:\s*(==|!=|<=|>=|<|>|\scontains\s)\s*({_OPERAND}))?")
_NUMBER = re.compile(r"-?\d{1,15}(?:\.\d+)?")
_LONGEST = 500


@dataclass(frozen=True, slots=True)
class Conditions:
    """The settings that a lecture's conditions may test."""

    page: Mapping[str, object] = field(default_factory=dict)  # its front matter
    project: Mapping[str, object] = field(default_factory=dict)
    profiles: tuple[str, ...] = ()
    readable: bool = True  # whether `page` holds all of the front matter

    @property
    def is_jekyll(self) -> bool:
        settings = ("layout", "permalink", "baseurl", "kramdown", "remote_theme")
        return any(key in self.page or key in self.project for key in settings)

    @property
    def is_presentation(self) -> bool:
        """Whether Quarto makes only slides or a dashboard of it."""
        names = self.outputs().split()
        return bool(names) and all(name.endswith(_PRESENTATIONS) for name in names)

    def outputs(self) -> str:
        """The names of the formats that the lecture is written for, in lower case."""
        named = (self.page.get(key) or self.project.get(key) for key in ("format", "output"))
        names = (" ".join(map(str, one)) if isinstance(one, Mapping) else one for one in named)
        return " ".join(name for name in names if isinstance(name, str)).lower()

    def text(self, path: str) -> str:
        """A setting of the page or else of its project, as it is written."""
        found = (_written_at(settings, path) for settings in (self.page, self.project))
        return next((value for value in found if isinstance(value, str)), "")

    def sphinx_setting(self, name: str) -> Truth:
        found = (_at(self.project, path) for path in (name, f"sphinx.config.{name}"))
        return next((value for value in found if isinstance(value, bool)), None)

    def quarto(self, attributes: Attributes) -> Truth:
        """Whether every `when-` and `unless-` option holds."""
        results: list[Truth] = [None for name in attributes.classes if is_condition(name)]
        for key, value in attributes.options.items():
            if key in _TESTS:
                when, _, what = key.partition("-")
                holds = _any(self._quarto_test(what, one.strip()) for one in value.split(","))
                results.append(holds if when == "when" else _not(holds))
            elif is_condition(key):
                results.append(None)
        return _all(results)

    def _quarto_test(self, what: str, value: str) -> Truth:
        if not value:
            return None
        if what == "meta":
            found = self._setting(value)
            return found is True if found is None or isinstance(found, bool) else None
        active = set(self.profiles) if what == "profile" else self._formats()
        if value in active:
            return True
        return None if any(is_near_miss(value, name) for name in active) else False

    def _formats(self) -> set[str]:
        outputs = self.outputs()
        return {*_HTML, *(["revealjs"] if "revealjs" in outputs and "html" not in outputs else [])}

    def _setting(self, path: str) -> object:
        found = _at(self.page, path)
        if found is None and self.readable and "metadata-files" not in self.page:
            return _at(self.project, path) if self.project else _UNKNOWN
        return _UNKNOWN if found is None else found

    def sphinx(self, expression: str, of_settings: bool = False) -> Truth:
        """The argument of `only`, made of tags, or of `ifconfig`, made of settings."""
        if len(expression) > _LONGEST:
            return None

        def flat(text: str) -> Truth:
            either = re.split(r"\bor\b", text)
            return _any(_all(map(term, re.split(r"\band\b", one))) for one in either)

        def term(text: str) -> Truth:
            *negations, name = text.split() or [""]
            if set(negations) - {"not"}:
                return None
            if name in ("True", "False"):
                holds: Truth = name == "True"
            else:
                holds = self.sphinx_setting(name) if of_settings else _sphinx_tag(name)
            return _not(holds) if len(negations) % 2 else holds

        count = 1
        while count:
            expression, count = re.subn(r"\(([^()]*)\)", lambda it: f" {flat(it[1])} ", expression)
        return flat(expression)

    def liquid(self, expression: str) -> Truth:
        """Liquid has no brackets or precedence: `and` and `or` group from the right."""
        if len(expression) > _LONGEST:
            return None
        *rest, last = re.split(r"\s+(and|or)\s+", expression.strip())
        holds = self._compared(last)
        while rest:
            combine = _all if rest.pop() == "and" else _any
            holds = combine([self._compared(rest.pop()), holds])
        return holds

    def _compared(self, text: str) -> Truth:
        if not (found := _COMPARISON.fullmatch(text)):
            return None
        left, right = self._liquid_value(found[1]), self._liquid_value(found[3] or "nil")
        if _UNKNOWN in (left, right):
            return None
        match (found[2] or "").strip(), left, right:
            case "", _, _:
                return left is not None and left is not False
            case "==" | "!=" as operator, _, _:
                return (left == right) == (operator == "==")
            case "contains", str() | list() as whole, str() as part:
                return part in whole
            case operator, float() as a, float() as b:
                return {"<": a < b, ">": a > b, "<=": a <= b, ">=": a >= b}.get(operator)
        return None

    def _liquid_value(self, text: str) -> object:
        owner, _, path = text.partition(".")
        if text in _LITERALS:
            return _LITERALS[text]
        if text[0] in "\"'" or _NUMBER.fullmatch(text):
            return _typed(text.strip("\"'"))
        if owner == "page" and self.readable:
            found = _at(self.page, path)
            # Jekyll gives every page these, and its `defaults` may give any other.
            supplied = path in ("url", "date", "path", "name") or "defaults" in self.project
            return _UNKNOWN if found is None and supplied else found
        if owner == "site" and self.project:
            found = _at(self.project, path)
            # Jekyll computes `site.time`, `site.posts` and `site.data.x`.
            computed = "." in path or path in ("time", "posts", "pages")
            return _UNKNOWN if found is None and computed else found
        return _UNKNOWN


def is_condition(name: str) -> bool:
    """Whether this option is one of Quarto's conditions, however it is spelt."""
    return name.lower().startswith(("when-", "when_", "unless")) or any(
        is_near_miss(name, test) for test in _TESTS
    )


def _sphinx_tag(name: str) -> Truth:
    """Any tag but a builder's may be set on the command line."""
    builder = name.removeprefix("builder_").removeprefix("format_")
    return True if builder == "html" else False if builder in _OTHER_BUILDERS else None


def _at(settings: object, path: str) -> object:
    return _typed(_written_at(settings, path))


def _written_at(settings: object, path: str) -> object:
    for key in path.split("."):
        if not isinstance(settings, Mapping):
            return None
        settings = settings.get(key, settings.get(key.lower()))
    return settings


def _typed(value: object) -> object:
    """Settings are read as text, so that `title: 1.10` stays as it is."""
    if isinstance(value, bool) or not isinstance(value, str | int):
        return value
    text = str(value)
    if text in ("", "~", "null"):
        return None
    return float(text) if _NUMBER.fullmatch(text) else _BOOLEANS.get(text.lower(), text)


def _not(truth: Truth) -> Truth:
    return None if truth is None else not truth


def _all(truths: Iterable[Truth]) -> Truth:
    found = set(truths)
    return False if False in found else None if None in found else True


def _any(truths: Iterable[Truth]) -> Truth:
    return _not(_all(map(_not, truths)))
