"""What a code fence says about itself, in its opening line and in option lines below that."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace

import yaml

from studyguide.course import limits
from studyguide.course.markdown.attributes import read_attributes
from studyguide.course.vocabulary import CALLOUTS, is_near_miss

# Quarto's `#| key: value`, and MyST's `:key: value` or YAML between dashes.
_QUARTO_OPTIONS = re.compile(r"\s*(?:(?:#|//|%%|--) ?\|.*\n?)+")
_MYST_OPTIONS = re.compile(
    r"\s*(?:---\n(?:.*\n)*?---[ \t]*(?:\n|\Z)|(?:[ \t]*:[\w-]+:(?: .*)?(?:\n|\Z))+)"
)
# One that hides its chunk, but lacks its colon or is not at the top.
_STRAY_OPTION = re.compile(r"^#\|[ \t]*(echo|include)\W+(false)", re.MULTILINE | re.IGNORECASE)
_OPTION = re.compile(r"(?<![\w.-])([\w.-]+)[ \t]*[:=][ \t]*(.*)")
_DIRECTIVE = re.compile(r"\{([\w:-]+)\}[ \t]*(.*)")
_CODE_DIRECTIVES = ("code", "code-block", "code-cell", "sourcecode")
_PROSE_DIRECTIVES = frozenset(CALLOUTS) | {
    *("figure", "image", "table", "list-table", "glossary", "epigraph", "only", "ifconfig"),
    *("tab-set", "grid", "grid-item", "grid-item-card", "div", "container", "rubric"),
    *("asis", "block", "block2", "video", "audio", "iframe", "youtube"),
}
_TAG_LIST = re.compile(r"\btags[ \t]*[:=][ \t]*(\[[^\[\]]*|(?:\n[#| \t]*- .*)+)")
_COLLAPSED = re.compile(r"hide[-_](?:cell|input)")
_CLASS = re.compile(r"(?<![^\s{,])\.([\w-]+)")
_QUOTED = re.compile(r"\"[^\"]*\"|'[^']*'")
_PUNCTUATION = re.compile(r"""(?<==)( *(?:"(?:\\.|[^"\\])*+"|'[^']*+'))|[{},]""")  # outside quotes
_YES = ("true", "t", "yes", "1", "fenced")
_DRAWS = re.compile(
    r"\b(?:\w{0,9}plot\w*|hist|curve|pie|contour|image|persp|pairs|qqnorm|heatmap|imshow|scatter)\("
    r"|\b(?:plt|sns|px)\.\w+\(|\bgeom_\w+\("
)
_IN_PROSE = ("fig-cap", "fig-alt", "fig-subcap", "tbl-cap", "caption", "alt")
_NAME = re.compile(r"\w[^=()]*")
_INCLUDED = re.compile(
    r"""(?:knitr::)?include_(graphics|url|app)\(\s*(?:(?:path|url) *= *)?["']([^"'\n]+)["']"""
    r"(?:,[^()]*)?\s*\)"
)


@dataclass(frozen=True, slots=True)
class Chunk:
    language: str  # or the name of a directive
    argument: str
    classes: list[str]
    options: dict[str, str]
    code: str
    runs: bool  # whether its own tool would run it
    marks: list[str]  # its classes and its directive, but not a chunk's label

    @property
    def is_collapsed(self) -> bool:
        return bool(_COLLAPSED.search(" ".join([*self.options.values(), *self.classes])))

    @property
    def label(self) -> str:
        """Quarto's option, or the word that follows the language in knitr."""
        return self.options.get("label") or "".join(filter(_NAME.fullmatch, self.classes[:1]))

    @property
    def is_cell(self) -> bool:
        """Whether its own tool would run it, as MyST does a `code-cell` in any language."""
        return self.runs or "code-cell" in self.marks

    @property
    def caption(self) -> str:
        return self._words("fig-cap", "fig.cap", "tbl-cap", "caption", "fig-subcap")

    @property
    def description(self) -> str:
        """What its plot shows, for those who cannot see it."""
        return self._words("fig-alt", "fig.alt", "alt")

    @property
    def float_label(self) -> str:
        """The label by which its figure or table is numbered and referred to."""
        label = self.options.get("name") or self.label
        return label if self.caption or label.startswith(("fig-", "tbl-")) else ""

    @property
    def seems_to_draw(self) -> bool:
        is_figure = any(name[:4] in ("fig-", "fig.") for name in (self.label, *self.options))
        return is_figure or _DRAWS.search(self.code) is not None

    @property
    def writes_prose(self) -> bool:
        return "asis" in (self.options.get("results"), self.options.get("output"))

    def has_tag(self, tag: str) -> bool:
        written = re.findall(r"[\w-]+", self.options.get("tags", "").replace("_", "-"))
        return any(is_near_miss(name, tag) for name in written)

    def without_tag(self, tag: str) -> "Chunk":
        written = re.findall(r"[\w-]+", self.options.get("tags", ""))
        kept = " ".join(name for name in written if name.replace("_", "-") != tag)
        return replace(self, options=self.options | {"tags": kept})

    def _words(self, *options: str) -> str:
        """The first of these that is given as text, and not as code that would make it."""
        text = next(filter(None, map(self.options.get, options)), "")
        return "" if re.match(r"!expr|[\w.]+\(", text) else text

    @property
    def pictures(self) -> list[tuple[str, str]]:
        """The "graphics" and web pages that it shows, if showing them is all that it does."""
        is_all = self._has_output and not _INCLUDED.sub("", self.code).strip()
        return _INCLUDED.findall(self.code) if is_all else []

    @property
    def child(self) -> str:
        """The document that knitr would put in its place."""
        return self.options.get("child", "") if self._has_output else ""

    @property
    def _has_output(self) -> bool:
        return self.runs and self.allows("eval")

    def allows(self, option: str, otherwise: bool = True) -> bool:
        # Only a plain yes will do: `echo=show_answers` is code, which is never run.
        said = self.options.get(option, "").lower().rstrip(",")
        return said in _YES if said else otherwise


def read_chunk(info: str, body: str) -> Chunk:
    info, whole = info.strip(), body
    directive = _DIRECTIVE.fullmatch(info)
    argument = directive[2] if directive else ""
    attributes = read_attributes(_PUNCTUATION.sub(lambda found: found[1] or " ", info))
    language, *classes = attributes.classes or [""]
    options = attributes.options | ({"label": attributes.id} if attributes.id else {})
    if "fig.cap" in options:  # a string of R's
        options["fig.cap"] = options["fig.cap"].replace("\\\\", "\\")
    cell_mark = [language] * (language == "code-cell")
    if language in _CODE_DIRECTIVES:
        language = argument
    if directive:
        found, body = take_options(body)
        options |= found
    if lines := _QUARTO_OPTIONS.match(body):
        for line in re.split(r"\n|,(?=\s*[\w.]+\s*=)", lines[0]):
            options |= _options(line)
        options |= _tags(lines[0]) | _prose_options(lines[0])
        body = body[lines.end() :] if info.startswith("{") else body
    runs = bool(re.match(r"\{\s*\w", info)) and not argument
    if runs:
        options = dict(_STRAY_OPTION.findall(whole)) | options
    marks = _CLASS.findall(_QUOTED.sub("", info)) + [name for name in classes if name == "hidden"]
    marks += cell_mark + [language] * (runs or bool(directive) or language == "hidden")
    options |= _tags(info)
    return Chunk(language.lower(), argument, classes, options, body.strip("\n"), runs, marks)


def holds_prose(info: str) -> bool:
    """Whether the fence that opens with `info` holds Markdown rather than code."""
    name = read_chunk(info, "").language
    if not info.lstrip().startswith("{"):
        return name.startswith("ad-")  # Obsidian's older callouts
    return name in _PROSE_DIRECTIVES or name.startswith(("prf:", "exercise-", "solution-"))


def take_options(body: str) -> tuple[dict[str, str], str]:
    """The options that open a MyST directive, and its body with blank lines in their place."""
    lines = _MYST_OPTIONS.match(body)
    if not lines:
        return {}, body
    options = _options(lines[0]) | _tags(lines[0])
    return options, "\n" * lines[0].count("\n") + body[lines.end() :]


def _prose_options(written: str) -> dict[str, str]:
    """Captions and the like, which may be quoted, listed or spread over several lines."""
    text = re.sub(r"(?m)^[ \t]*(?:#|//|%%|--) ?\| ?", "", written)
    if len(text) <= limits.FRONT_MATTER_CHARACTERS and any(f"{key}:" in text for key in _IN_PROSE):
        with suppress(yaml.YAMLError, RecursionError, AttributeError, TypeError):
            pairs = yaml.load(text, yaml.CBaseLoader).items()
            said = {key: [value] if isinstance(value, str) else value for key, value in pairs}
            return {
                key: " ".join(" ".join(parts).split())
                for key, parts in said.items()
                if key in _IN_PROSE and f"{key}: !" not in text
            }
    return {}


def _tags(written: str) -> dict[str, str]:
    """A list of tags, which may run over several lines."""
    found = _TAG_LIST.search(written)
    return {"tags": found[1].replace("#|", " ")} if found else {}


def _options(lines: str) -> dict[str, str]:
    pairs = _OPTION.findall(lines)
    return {key: value.partition(" #")[0].strip().strip("\"'") for key, value in pairs}
