"""Finds where a Markdown cell shows another cell's output: MyST's embeds, and `glue`."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from nbformat import NotebookNode

from studyguide.course.markdown.chunks import read_chunk, take_options
from studyguide.course.notebooks.bundles import Images, cell_outputs
from studyguide.course.outputs import Outputs

_EMBED = re.compile(
    r"^!\[(?P<words>[^\[\]\n]*)\]\(#(?P<image>[\w:.-]+)\)[ \t]*$"
    r"|^(?P<fence>`{3,}+|:{3,}+)\{(?:embed|figure|glue(?::\w*)?)\} +#?(?P<name>[\w:.-]+)[ \t]*\n"
    r"(?P<body>(?:.*\n){0,40}?)(?P=fence)[ \t]*$",
    re.MULTILINE,
)
_ROLE = re.compile(r"\{glue(?::\w*)?\}`([\w.-]+)(?::([,+]?(?:\.\d)?[dfeg%]))?`")


class Embeds:
    """An author who embeds a removed cell means its output to be seen, and only there."""

    def __init__(self, cells: Iterable[NotebookNode], images: Images) -> None:
        self._images = images
        self._named = dict(pair for cell in cells for pair in _named_outputs(cell))

    def split(self, text: str) -> Iterator[tuple[str, Outputs | None]]:
        """Each stretch of prose with None, and each embed as a chunk's options and outputs."""
        text, position = _ROLE.sub(self._value, text), 0
        for found in _EMBED.finditer(text):
            if stored := self._named.get(found["image"] or found["name"]):
                yield text[position : found.start()], None
                options, caption = take_options(found["body"] or "")
                said = {
                    "name": options.get("name") or options.get("label"),
                    "caption": " ".join(caption.split()),
                    "alt": found["words"] or options.get("alt"),
                }
                lines = "".join(option_line(key, value) for key, value in said.items() if value)
                yield lines, cell_outputs(stored, self._images)
                position = found.end()
        yield text[position:], None

    def _value(self, role: re.Match[str]) -> str:
        outputs = cell_outputs(self._named.get(role[1], []), self._images)
        if [one.kind for one in outputs] != ["text"]:
            return role[0]
        text = re.sub(r"^np\.\w+\((.*)\)$", r"\1", outputs[0].body).strip("'")
        with suppress(ValueError):
            text = format(float(text), role[2].replace("d", ".0f")) if role[2] else text
        return re.sub(r"([\\`*_$<\[@{])", r"\\\1", " ".join(text.split()))


def option_line(key: str, value: object) -> str:
    is_plain = isinstance(value, str) and re.fullmatch(r"\w[\w:.-]*\w", value)
    return f"#| {key}: {value if is_plain else json.dumps(value, ensure_ascii=False)}\n"


def _named_outputs(cell: NotebookNode) -> Iterator[tuple[str, list[NotebookNode]]]:
    stored = cell.get("outputs", [])
    if stored and (
        label := read_chunk("{python}", cell.source).label or cell.metadata.get("label")
    ):
        yield label, stored
    for output in stored:
        if glued := output.get("metadata", {}).get("scrapbook"):
            prefix = glued.get("mime_prefix", "")
            data = {kind.removeprefix(prefix): value for kind, value in output.data.items()}
            yield glued.get("name", ""), [NotebookNode(output, data=data)]  # type: ignore[no-untyped-call]
