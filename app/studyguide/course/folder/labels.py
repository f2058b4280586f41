"""Finds the names by which a lecture's parts can be referred to, without rendering it."""

import re
from collections import Counter

from studyguide.course.names import UniqueNames, anchor_of, safe_id
from studyguide.course.vocabulary import THEOREM_PREFIXES

_ID = re.compile(r"""\{[^{}\n]{0,200}?#(\w[\w:.-]*)|(?:\sid|<a name)=["']([\w:.-]+)["']""")
_LABEL = re.compile(
    r"\n\(([\w:. -]+)\)=|:(?:eq)?label:`([^`\n]+)`|(?:[:|] ?|\n {0,9})(?:label|name): *([\w:.-]+)"
    r"|\\label\{([^{}\n]+)\}|\(\\#(eq:[\w:.-]+)\)|\$\$ *\(([\w:.-]+)\)"
)
_CHUNK = re.compile(r"""```\{(\w+)[ ,]+(?:label *= *)?["']?([\w-]+)["']? *[,}]""")
_THEOREM = re.compile(r"::: *\{ *\.(\w+) +#([\w-]+)")
_HEADING = re.compile(r"^#{1,6} +(.{1,500})|^```(?s:.*?)(?:^```|\Z)", re.MULTILINE)
_NOT_WORDS = re.compile(r"\]\([^()]*\)|\{[-.#:][^{}]*\}|<[^<>]*>|\*|\b_+|_+\b")


def find_labels(text: str) -> dict[str, str]:
    """Each name, with its id in the page."""
    labels = {"".join(groups) for groups in _LABEL.findall("\n" + text)}
    ids = {"".join(groups) for groups in _ID.findall(text)}
    found = {label: anchor_of(label) for label in labels} | {id_: safe_id(id_) for id_ in ids}
    # bookdown puts the kind of a theorem, or of a chunk's output, before its name.
    for kind, name in (*_CHUNK.findall(text), *_THEOREM.findall(text)):
        if prefix := THEOREM_PREFIXES.get(kind):
            found[f"{prefix}:{name}"] = anchor_of(f"{prefix}:{name}")
        else:
            for label in (f"fig:{name}", f"tab:{name}"):
                found[label] = anchor_of(label if name in ids else name)
    return found


def find_headings(text: str) -> dict[str, str]:
    """The id of each heading, under the `heading_key` of what other tools would call it."""
    headings: dict[str, str] = {}
    unique, seen = UniqueNames(), Counter[str]()
    for written in filter(None, _HEADING.findall(text)):
        words, own = _NOT_WORDS.sub("", written), _ID.search(written)
        if own and own[1]:
            headings[heading_key(own[1])] = safe_id(own[1])
            continue
        key, anchor = heading_key(words), unique.take(anchor_of(words))
        headings.setdefault(f"{key}{seen[key] or ''}", anchor)
        headings.setdefault(key.lstrip("0123456789"), anchor)  # Pandoc drops a leading number
        seen[key] += 1
    return headings


def heading_key(name: str) -> str:
    """Tools differ in what they make of a heading's punctuation, so only the rest is compared."""
    return "".join(filter(str.isalnum, name.casefold()))
