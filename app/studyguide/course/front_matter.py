"""The settings at the top of a lecture, in YAML or TOML."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field

import yaml

from studyguide.course import limits

_KEY = r"[\"']?[\w.-]+(?: [\w.-]+){0,3}[\"']?"  # Obsidian has keys such as "date created"
_OPENING = re.compile(
    rf"\s*^(---|\+\+\+)[ \t]*\n(?=\s*(?:#.*\n\s*)*{_KEY}[ \t]*[:=]|---)", re.MULTILINE
)
_CLOSING = re.compile(r"^(?:---|\.\.\.|\+\+\+)[ \t]*$\n?", re.MULTILINE)
_SETTING = re.compile(r"^([\w-]+)[ \t]*[:=][ \t]*(.*)", re.MULTILINE)
_PANDOC_TITLE = re.compile(r"% +(\S.*)\n%.*\n")
_NO = ("false", "no", "off", "n", "0")


@dataclass(frozen=True, slots=True)
class FrontMatter:
    body: str
    body_line: int = 1
    settings: Mapping[str, object] = field(default_factory=dict)
    fault: tuple[int, str] | None = None

    def text(self, key: str) -> str:
        value = self.settings.get(key)
        return " ".join(str(value).split()) if isinstance(value, str | int | float) else ""

    @property
    def draft(self) -> bool:
        # A setting that is there but unclear keeps the lecture back.
        withheld = any(self.text(key).lower() in _NO for key in ("published", "publish"))
        return withheld or self.text("draft").lower() not in ("", *_NO)

    def echo(self, otherwise: bool) -> bool:
        """Whether code chunks show unless they say otherwise."""
        knitr, formats = self.settings.get("knitr"), self.settings.get("format")
        chunks = knitr.get("opts_chunk") if isinstance(knitr, dict) else None
        outputs = formats.values() if isinstance(formats, dict) else ()
        holders = [one for one in (self.settings, *outputs) if isinstance(one, dict)]
        groups = (chunks, *holders, *(holder.get("execute") for holder in holders))
        said = [
            value.lower() not in _NO
            for group in groups
            if isinstance(group, dict)
            for value in (group.get("echo"), group.get("include"))
            if isinstance(value, str)
        ]
        return all(said) if said else otherwise

    @property
    def preamble(self) -> str:
        """TeX that may define macros: Pandoc's `header-includes` and MyST's `math`."""
        header, maths = self.settings.get("header-includes"), self.settings.get("math")
        lines = header if isinstance(header, list) else [header]
        tex = [line for line in lines if isinstance(line, str)]
        for name, body in maths.items() if isinstance(maths, dict) else ():
            if isinstance(body, str):
                count = max(re.findall(r"#(\d)", body), default=0)
                tex.append(rf"\newcommand{{{name}}}[{count}]{{{body}}}")
        return "\n".join(dict.fromkeys(tex))[: limits.FILE_BYTES]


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
        # Read what can be read, above all `draft: true`.
        pairs = _SETTING.findall(source)
        settings = {key: value.partition(" #")[0].strip("\"' ") for key, value in pairs}
        settings["execute"] = dict(re.findall(r"\b(echo|include): *(\w+)", source))
        fault = line + fault[0], fault[1]
    settings = {str(key).lower(): value for key, value in settings.items()}
    return FrontMatter(text[end:], text.count("\n", 0, end) + 1, settings, fault)


def read_settings_file(text: str) -> FrontMatter:
    """A whole file of YAML, which may have the dashes of front matter or not."""
    return read_front_matter(f"---\n{_CLOSING.sub('', text)}\n---\n")


def _settings(source: str, is_toml: bool) -> tuple[dict[str, object], tuple[int, str] | None]:
    if len(source) > limits.FRONT_MATTER_CHARACTERS:
        return {}, (0, f"Front matter may be up to {limits.FRONT_MATTER_CHARACTERS:,} characters.")
    try:
        # The base loader leaves every value as text, so `title: 1.10` stays as it is.
        settings = tomllib.loads(source) if is_toml else yaml.load(source, yaml.CBaseLoader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 0
        advice = "Put a value in quotes if it holds a colon or starts with a symbol."
        return {}, (line, f"The front matter is not valid YAML: {error.problem}. {advice}")
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        return {}, (0, f"The front matter cannot be read: {str(error).splitlines()[0]}.")
    if isinstance(settings, dict) or not settings:
        return settings or {}, None
    return {}, (1, "Write each setting as “name: value”, with a space after the colon.")
