"""The settings at the top of a lecture, in YAML or TOML."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field

import yaml

from studyguide.course import limits
from studyguide.course.folder.drafts import (
    DraftMark,
    displaced_mark,
    displaced_settings,
    front_matter_mark,
    is_no,
)
from studyguide.course.folder.files import SourceError, refuse_conflict
from studyguide.course.folder.release import ReleaseMark, release_marks

_KEY = r"[\"']?[\w.-]+(?: [\w.-]+){0,3}[\"']?"  # Obsidian has keys such as "date created"
_OPENING = re.compile(
    r"\s*^(---|\+\+\+)[ \t]*\n"
    rf"(?=\s*(?:(?:#|<{{7}}).*\n\s*)*(?:{_KEY}[ \t]*[:=]|(?i:draft)[ \t]*$)|---)",
    re.MULTILINE,
)
_CLOSING = re.compile(r"^(?:---|\.\.\.|\+\+\+)[ \t]*$\n?", re.MULTILINE)
_SETTING = re.compile(r"^([\w-]+)[ \t]*[:=][ \t]*(.*)", re.MULTILINE)
_PANDOC_TITLE = re.compile(r"% +(\S.*)\n%.*\n")
_REMOVED_BY = {"echo": "remove_code_source", "output": "remove_code_outputs"}


@dataclass(frozen=True, slots=True)
class FrontMatter:
    body: str
    body_line: int = 1
    settings: Mapping[str, object] = field(default_factory=dict)
    fault: tuple[int, str] | None = None
    source: str = ""  # the text above the body

    def text(self, key: str) -> str:
        value = self.settings.get(key)
        return " ".join(str(value).split()) if isinstance(value, str | int | float) else ""

    @property
    def draft(self) -> bool:
        return self.draft_mark is not None

    @property
    def draft_mark(self) -> DraftMark | None:
        """What makes the file a draft, if anything does, with its line in the file."""
        if mark := front_matter_mark(self.source, is_broken=self.fault is not None):
            return mark._replace(line=mark.line + 1)
        if self._is_tagged_draft:
            line = self.source.count("\n", 0, self.source.lower().find("tags")) + 1
            warning = "The tag “draft” makes this a draft. To publish it, add “draft: false”."
            return DraftMark(line, "tags", "tags: draft", warning)
        if mark := displaced_mark(self.body):
            return mark._replace(line=mark.line + self.body_line)
        if self.fault and not self.body.strip():  # it may be cut short, above its `draft`
            return DraftMark(1, "", "", "The file is only broken front matter, so it is a draft.")
        return None

    @property
    def _is_tagged_draft(self) -> bool:
        tags = self.settings.get("tags")
        names = tags if isinstance(tags, list) else self.text("tags").split(",")
        is_tagged = any(
            isinstance(one, str) and one.strip("# ").lower() == "draft" for one in names
        )
        return is_tagged and not is_no(self.text("draft"))

    @property
    def release_marks(self) -> list[ReleaseMark]:
        marks = list(release_marks(self.source, 1, is_displaced=False))
        for line, text in displaced_settings(self.body):
            marks += release_marks(text, self.body_line + line, is_displaced=True)
        return marks

    def chunk_option(self, name: str, otherwise: bool) -> bool:
        """Whether an option of Quarto's and knitr's, such as `echo`, is on for every chunk."""
        knitr, formats = self.settings.get("knitr"), self.settings.get("format")
        chunks = knitr.get("opts_chunk") if isinstance(knitr, dict) else None
        outputs = formats.values() if isinstance(formats, dict) else ()
        holders = [one for one in (self.settings, *outputs) if isinstance(one, dict)]
        groups = (chunks, *holders, *(holder.get("execute") for holder in holders))
        values = (group.get(name) for group in groups if isinstance(group, dict))
        said = [not is_no(value) for value in values if isinstance(value, str)]
        return (all(said) if said else otherwise) and not self._removes(name)

    def _removes(self, option: str) -> bool:
        """Whether MyST-NB is told to remove what this option shows, by a page or by Sphinx."""
        key, sphinx = _REMOVED_BY.get(option), self.settings.get("sphinx")
        config = sphinx.get("config") if isinstance(sphinx, dict) else None
        places = ((self.settings.get("mystnb"), key), (config, f"nb_{key}"))
        values = (group.get(name) for group, name in places if isinstance(group, dict))
        return any(value and not is_no(str(value)) for value in values)


def read_front_matter(text: str) -> FrontMatter:
    opening = _OPENING.match(text, 0, limits.FRONT_MATTER_CHARACTERS)
    if not opening:
        title = _PANDOC_TITLE.match(text)
        return FrontMatter(text, settings={"title": title[1]} if title else {})
    line = text.count("\n", 0, opening.end())
    closing = _CLOSING.search(text, opening.end())
    stop = closing.start() if closing else (text + "\n\n").index("\n\n", opening.end())
    source, end = text[opening.end() : stop], closing.end() if closing else stop
    settings, fault = _settings(source, is_toml=opening[1] == "+++")
    if not closing:
        fault = 0, f"The front matter has no closing {opening[1]}."
    if fault:
        # Read what can be read, above all `echo: false`.
        pairs = _SETTING.findall(source)
        settings = {key: value.partition(" #")[0].strip("\"' ") for key, value in pairs}
        settings["execute"] = dict(re.findall(r"\b(echo|include): *(\w+)", source))
        fault = line + fault[0], fault[1]
    settings = {str(key).lower(): value for key, value in settings.items()}
    return FrontMatter(text[end:], text.count("\n", 0, end) + 1, settings, fault, text[:end])


def _settings(source: str, is_toml: bool) -> tuple[dict[str, object], tuple[int, str] | None]:
    if len(source) > limits.FRONT_MATTER_CHARACTERS:
        return {}, (0, f"Front matter may be up to {limits.FRONT_MATTER_CHARACTERS:,} characters.")
    try:
        refuse_conflict(source)
        # The base loader leaves every value as text, so `title: 1.10` stays as it is.
        settings = tomllib.loads(source) if is_toml else yaml.load(source, yaml.CBaseLoader)
    except SourceError as error:
        return {}, (error.line, str(error))
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 0
        advice = "Put a value in quotes if it holds a colon or starts with a symbol."
        return {}, (line, f"The front matter is not valid YAML: {error.problem}. {advice}")
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        return {}, (0, f"The front matter cannot be read: {str(error).splitlines()[0]}.")
    if isinstance(settings, dict) or not settings:
        return settings or {}, None
    return {}, (1, "Write each setting as “name: value”, with a space after the colon.")
