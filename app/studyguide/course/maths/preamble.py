"""Gathers macros from where other tools keep them: in settings, and in the files those name."""

import posixpath
import re
from collections.abc import Callable, Collection, Iterator
from html import unescape

from studyguide.course import limits
from studyguide.course.maths.definitions import Macro, Macros, take_definitions
from studyguide.course.maths.scripts import macros_in_script, macros_in_settings
from studyguide.course.maths.tex import without_comments

# Pandoc's, Quarto's and R Markdown's names for what goes into every page.
_HEADERS = (
    *("include-in-header", "include-before-body", "include-after-body"),
    *("in_header", "before_body", "after_body"),
)
_TEXTS = ("header-includes", "include-before", "preamble")
_TABLES = ("math", "macros", "Macros", "mathjax-macros")
_TEX_FILES = (".tex", ".sty")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_INCLUDE = re.compile(
    r"""(?:\\(?:input|include|usepackage)\{|\{\{< *include +|\{\{#include +|\{include\} +"""
    r"""|\bchild *[=:] *|\{%-? *include +|--8<-- +)["']?([\w./-]+)"""
)
# A line of the file that mdbook-katex takes.
_PAIR = re.compile(r"^(\\[a-zA-Z]+):(.+)", re.MULTILINE)


class Preamble:
    """Later definitions win. `read` gives the text of a file, or "" if it has none to give."""

    def __init__(self, read: Callable[[str], str], macros: Macros | None = None) -> None:
        self.macros: dict[str, Macro] = dict(macros or {})
        self.faults: list[str] = []  # of the definitions written in settings themselves
        self._read = read
        self._seen: set[str] = set()

    def add_settings(self, settings: object) -> None:
        """What is meant for the web comes last, since a PDF's macros may need packages."""
        headers = list(settings_named(settings, _HEADERS))
        files = [*texts_in(headers), *texts_in(list(settings_named(headers, ["file"])))]
        for name in filter(_is_tex, files):
            self.add_file(name)
        inline = [*settings_named(settings, _TEXTS), *settings_named(headers, ["text"])]
        text = "\n".join(dict.fromkeys(texts_in(inline)))[: limits.FILE_BYTES]
        self.faults += self.add_text(text)
        for name in files:
            self.add_file(name)
        for table in settings_named(settings, _TABLES):
            if isinstance(table, dict):
                self.macros |= macros_in_settings(table)

    def add_file(self, name: str) -> None:
        if name in self._seen or len(self._seen) >= limits.INCLUDES:
            return
        self._seen.add(name)
        text = self._read(name)
        if name.endswith(".txt"):
            self.macros |= macros_in_settings(dict(_PAIR.findall(text)))
        elif name.endswith(".html"):
            text = unescape(text)
        self.add_text(without_comments(text + "\n") if _is_tex(name) else text, name)

    def add_text(self, text: str, name: str = "") -> list[str]:
        """TeX, Markdown, HTML or a script, with what it includes. Returns its faults."""
        text = _COMMENT.sub("", text)
        for included in _INCLUDE.findall(text):
            has_suffix = bool(posixpath.splitext(included)[1])
            for suffix in [""] if has_suffix else _TEX_FILES:
                self.add_file(posixpath.join(posixpath.dirname(name), included + suffix))
        _, faults = take_definitions(text, self.macros)
        self.macros |= macros_in_script(text)
        return [message for _, message in faults]


def settings_named(settings: object, keys: Collection[str]) -> Iterator[object]:
    """The value of each of these keys, at any depth."""
    waiting = [settings]
    for holder in waiting:
        if len(waiting) > limits.FILE_BYTES // 10:
            return  # YAML's aliases can make a small text vast
        if isinstance(holder, list):
            waiting += holder
        elif isinstance(holder, dict):
            yield from (value for key, value in holder.items() if key in keys)
            waiting += holder.values()


def texts_in(values: list[object]) -> list[str]:
    """The texts among values that may each be one, or a list of them."""
    lists = (value if isinstance(value, list) else [value] for value in values)
    return [item for items in lists for item in items if isinstance(item, str) and item]


def _is_tex(name: str) -> bool:
    return name.endswith(_TEX_FILES)
