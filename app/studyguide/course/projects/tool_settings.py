"""Reads another tool's settings file, forgiving near misses and refusing what is unclear."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import yaml

from studyguide.course import limits
from studyguide.course.diagnostics import Report
from studyguide.course.folder.config import line_of
from studyguide.course.folder.drafts import is_near, is_no, is_yes
from studyguide.course.folder.files import SourceError, refuse_conflict


class SettingsError(ValueError):
    """Settings that cannot be relied on to say what is private."""

    def __init__(self, path: str, line: int, message: str) -> None:
        super().__init__(message)
        self.path, self.line = path, line


@dataclass(frozen=True)
class ToolSettings:
    """A file's settings, or one group of them."""

    name: str  # of the file
    source: str
    values: Mapping[str, object]
    report: Report

    def text(self, key: str) -> str:
        value = self.values.get(key)
        return value.strip() if isinstance(value, str) else ""

    def find(self, key: str) -> list[object]:
        """The value under `key` and under each misspelling of it, which is reported."""
        return [value for written, value in self.values.items() if self._means(written, key)]

    def group(self, key: str) -> "ToolSettings":
        """The settings below `key`, and below each misspelling of it."""
        if not isinstance(self.values.get(key) or {}, dict):
            raise self.error(key, f"“{key}” should have indented settings below it.")
        values: Mapping[str, object] = {}
        for written, value in self.values.items():
            if isinstance(value, dict) and self._means(written, key):
                values = merged(values, value)
        return replace(self, values=values)

    def groups(self) -> list["ToolSettings"]:
        """These settings and each group in them, for finding one that is wrongly indented."""
        inner = (value for value in self.values.values() if isinstance(value, dict))
        return [self, *(replace(self, values=values) for values in inner)]

    def entries(self, key: str) -> list[object]:
        """The items of a list, where a single value counts as a list of one."""
        lists = (value if isinstance(value, list) else [value] for value in self.find(key))
        return [entry for entries in lists for entry in entries if entry != ""]

    def names(self, key: str) -> list[str]:
        entries = self.entries(key)
        names = [entry.strip() for entry in entries if isinstance(entry, str)]
        if len(names) < len(entries):
            raise self.error(key, f"“{key}” should be a list of names.")
        return names

    def as_front_matter(self) -> str:
        """Its single values, a line each."""
        return "\n".join(f"{key}: {self.text(key)}" for key in self.values if self.text(key))

    def over(self, base: "ToolSettings") -> "ToolSettings":
        return replace(self, values=merged(base.values, self.values))

    def warn(self, word: str, message: str) -> None:
        self.report.warn(line_of(word, self.source), message)

    def error(self, word: str, message: str) -> SettingsError:
        return SettingsError(self.report.path, line_of(word, self.source), message)

    def _means(self, written: str, key: str) -> bool:
        # `draft` is a setting of its own, and so is no misspelling of `drafts`, if it is a flag.
        is_flag = written == "draft" and (is_yes(self.text(written)) or is_no(self.text(written)))
        is_slip = written != key and not is_flag and is_near(written, key)
        if is_slip:
            self.warn(written, f"“{written}” is taken to mean “{key}”. Correct its spelling.")
        return is_slip or written == key


def merged(base: Mapping[str, object], over: Mapping[str, object]) -> dict[str, object]:
    """Groups are merged and lists joined; any other value in `over` wins."""
    return {**base, **{key: _joined(base.get(key), value) for key, value in over.items()}}


def _joined(old: object, new: object) -> object:
    if isinstance(old, dict) and isinstance(new, dict):
        return merged(old, new)
    if old and (isinstance(old, list) or isinstance(new, list)):
        return [one for each in (old, new) for one in (each if isinstance(each, list) else [each])]
    return old if old and new == "" else new


def parse(name: str, text: str) -> object:
    """TOML, or else YAML, of which JSON is a part. Raises SourceError."""
    refuse_conflict(text)
    if not text.strip():
        raise SourceError("The file is empty. If it is meant to be, put a comment in it.")
    try:
        return tomllib.loads(text) if name.endswith(".toml") else _Yaml(text).read()
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        advice = "Put a value in quotes if it holds a colon or starts with a symbol."
        raise SourceError(f"This is not valid YAML: {error.problem}. {advice}", line) from None
    except (yaml.YAMLError, tomllib.TOMLDecodeError, RecursionError) as error:
        place = re.search(r"at line (\d+)", str(error))
        message = f"This cannot be read: {str(error).splitlines()[0]}."
        raise SourceError(message, int(place[1]) if place else 1) from None


class _Yaml:
    """Builds text, lists and mappings from YAML's events.

    `yaml.load` would lose the first of a repeated key, and the name in an unquoted `!exam.qmd`.
    It also puts no bound on nesting, or on what aliases expand to.
    """

    def __init__(self, text: str) -> None:
        self._events: Iterator[yaml.Event] = yaml.parse(text, yaml.CBaseLoader)
        self._anchors: dict[str | None, tuple[object, int]] = {}  # each value, and its size
        self._size = 0

    def read(self) -> object:
        whole: object = {}
        for event in self._events:
            if isinstance(event, yaml.NodeEvent):
                document = self._value(event, 0)
                whole = _joined(whole, document) if document else whole
        return whole

    def _value(self, event: yaml.NodeEvent, depth: int) -> object:
        before = self._size
        value: object
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise SourceError(f"Put “*{event.anchor}” in quotes.")
            value, size = self._anchors[event.anchor]
        elif isinstance(event, yaml.ScalarEvent):
            is_mark = event.tag is not None and event.tag.startswith("!")
            value = f"{event.tag} {event.value}".strip() if is_mark else event.value
            size = len(event.value) + 1
        else:
            items = self._items(depth + 1)
            value, size = _mapping(items) if isinstance(event, yaml.MappingStartEvent) else items, 1
        self._size += size
        if self._size > limits.FILE_BYTES:
            raise SourceError(f"Settings may expand to {limits.FILE_BYTES:,} characters.")
        if event.anchor and not isinstance(event, yaml.AliasEvent):
            self._anchors[event.anchor] = value, self._size - before
        return value

    def _items(self, depth: int) -> list[object]:
        if depth > limits.SETTINGS_NESTING:
            raise SourceError(f"Settings may be nested up to {limits.SETTINGS_NESTING} deep.")
        items = []
        while isinstance(event := next(self._events), yaml.NodeEvent):
            items.append(self._value(event, depth))
        return items


def _mapping(items: list[object]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in zip(map(str, items[::2]), items[1::2], strict=True):
        found[key] = _joined(found.get(key), value)
    inherited = found.pop("<<", [])
    for base in inherited if isinstance(inherited, list) else [inherited]:
        found = base | found if isinstance(base, dict) else found
    return found
