"""Pandoc's `{.class #id key="value"}`, which also reads HTML attributes and chunk options."""

import re
from dataclasses import dataclass, field

# Braces around at least one class, id or option; `{1, 2}` in a heading is just text.
BRACED = r"\{:?[ \t]*(?=[.#]\w|-[ }]|[\w-]+=)(?:\"[^\"\n]*\"|[^{}\"\n])*+\}"
BRACKETED = r"\[((?:[^\[\]]++|\[[^\[\]]*+\])*+)\]"
SPAN = re.compile(rf"{BRACKETED}({BRACED})")
_TRAILING = re.compile(rf"{BRACED}$")
_ITEM = re.compile(
    r"""(?P<key>[\w:-][\w:.-]*+)\s*+=\s*
          (?:"(?P<double>(?:\\.|[^"\\])*)"|['“‘](?P<single>(?<=')[^']*|(?<=“)[^“”]*|(?<=‘)[^‘’]*)['”’]
            |(?P<bare>[^\s"']*))
      | (?P<word>[^\s,]+)""",
    re.VERBOSE,
)


@dataclass
class Attributes:
    classes: list[str] = field(default_factory=list)  # bare words too
    id: str = ""
    options: dict[str, str] = field(default_factory=dict)


def read_attributes(text: str) -> Attributes:
    attributes = Attributes()
    for item in _ITEM.finditer(text.strip().removeprefix("{").removesuffix("}").lstrip(":")):
        if item["key"]:
            quoted = (item["double"] or "").replace('\\"', '"') or item["single"]
            key, value = item["key"], quoted or (item["bare"] or "").rstrip(",")
            if key in attributes.options and key.startswith(("when-", "unless-")):
                value = f"{attributes.options[key]},{value}"  # Quarto tests each
            attributes.options[key] = value
        elif item["word"].startswith("#"):
            attributes.id = item["word"][1:]
        else:
            attributes.classes.append(item["word"].removeprefix("."))
    attributes.id = attributes.id or attributes.options.pop("id", "")
    attributes.classes += attributes.options.pop("class", "").split()
    return attributes


def split_attributes(text: str) -> tuple[str, Attributes]:
    """`text` without the attributes that end it, and those attributes."""
    text = text.strip()
    found = _TRAILING.search(text, max(0, len(text) - 1000))
    if not found or (text[: found.start()].endswith(("]", ")")) and _owned(text[: found.start()])):
        return text, Attributes()
    return text[: found.start()].rstrip(), read_attributes(found[0])


def _owned(before: str) -> bool:
    """Whether attributes after this belong to a span or a link, not to the whole line."""
    return before.endswith("]") or before.rpartition("(")[0].endswith("]")
